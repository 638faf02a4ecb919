package ecs

import (
	"fmt"

	"github.com/borough/borough/internal/engine/storage"
)

// Grain cuts the chunks of a job from [Setup.Parallel] to at most the given number of rows, and returns the job. For
// [Setup.ParallelTrees] it counts roots. It suits few entities that each take long: the chunks are always
// spread over the workers, unless there is only one.
//
// Every block that the job visits counts as changed for each write handle in its query. Grain panics on another kind of
// job, and unless rows is at least 1.
func (j *Job) Grain(rows int) *Job {
	j.system.world.mustBeBetweenTicks("Grain")
	if j.query == nil {
		panicMisuse(j.system.prefix() + "Grain was called on a job with no query: call it on one from Parallel or ParallelTrees")
	}
	if rows < 1 {
		panicMisuse(fmt.Sprintf("%sGrain(%d) cannot be kept: give at least 1", j.system.prefix(), rows))
	}
	j.grain, j.meter.Heavy = min(rows, storage.BlockRows), true
	return j
}

// piece is one chunk of a job that has a grain.
type piece struct {
	table      *storage.Table
	first, end int
}

// cutPieces lists the job's chunks. Workers will share blocks, so the change filter is read, and the blocks are stamped,
// here and not by them.
func (x *execution) cutPieces(runs *storage.Runs) int {
	j := x.job
	x.pieces = x.pieces[:0]
	for i := range j.query.filter.Matches {
		m := &j.query.filter.Matches[i]
		if !m.Possible() {
			continue
		}
		for block := range m.Blocks(0, storage.Blocks(m.Table.Len())) {
			had := len(x.pieces)
			for runs.Start(m, block, j.system.since); runs.Next(); {
				for first := runs.First; first < runs.End; first += j.grain {
					x.pieces = append(x.pieces, piece{m.Table, first, min(runs.End, first+j.grain)})
				}
			}
			if len(x.pieces) > had {
				j.stampWrites(m.Table, block)
			}
		}
	}
	return len(x.pieces)
}

func (j *Job) stampWrites(table *storage.Table, block int) {
	for _, t := range j.query.access.types {
		if c := t.Column(table.ID); c != nil && j.query.access.level(t) == writeAccess {
			c.Versions[block] = j.system.version
			if t.Role == storage.Buffer {
				c.Loans[block] = j.system.version
			}
		}
	}
}

func (x *execution) runPieces(ws *workerState, first, end int) {
	j, c := x.job, &ws.chunk
	ws.enterJob(j, parallelMode, &j.query.access)
	c.version = &j.system.version
	c.open(j.query)
	for unit := first; unit < end; unit++ {
		p := x.pieces[unit]
		c.enter(p.table)
		c.first, c.end = p.first, p.end
		ws.beginCallback(orderOf(x.sequence, unit), c.first)
		j.onChunk(c)
		ws.endCallback()
	}
	c.enter(nil)
}
