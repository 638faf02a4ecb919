package ecs

import (
	"cmp"
	"iter"
	"slices"
)

// collector gathers what a system's jobs put in it. It is emptied before each Update of the system, and what a job has
// put in becomes visible, in playback order, when the job ends.
type collector interface {
	empty()
	merge()
	// release empties it, and gives up its memory.
	release()
}

func mergeAll(collectors []collector) {
	for _, c := range collectors {
		c.merge()
	}
}

// perWorkerItems keeps the items that each worker has added, in runs that can be put in playback order.
type perWorkerItems[T any] struct {
	world   *World
	system  *system
	owner   collector
	workers []workerItems[T]
	runs    []run
}

type workerItems[T any] struct {
	items []T
	runs  []run
	_     [64]byte
}

type run struct {
	order              order
	worker, first, end int
}

func (g *perWorkerItems[T]) init(s *Setup, owner collector) {
	g.world, g.system = s.scope()
	g.owner, g.workers = owner, make([]workerItems[T], len(g.world.workers))
	g.system.collectors = append(g.system.collectors, owner)
}

// open returns the calling worker's items, and whether it has just begun a run. The caller of a new run must add an item to
// it.
func (g *perWorkerItems[T]) open(in Context) (mine *workerItems[T], fresh bool) {
	c := in.context()
	if c.system != g.system {
		panicMisuse("a collector was filled outside the system that made it: pass the context of one of its jobs")
	}
	c.mustHaveDeclaredCollector(g.owner)
	if c.mode == updateMode && len(g.world.graph.queued) > 0 {
		g.world.awaitOwn(g.system)
	}
	mine = &g.workers[c.worker.index]
	if at := c.worker.callback.order; len(mine.runs) == 0 || mine.runs[len(mine.runs)-1].order != at {
		mine.runs = append(mine.runs, run{order: at, worker: c.worker.index, first: len(mine.items)})
		return mine, true
	}
	return mine, false
}

// checkAccess panics unless the caller may read the merged items. In Update it first waits for the system's jobs.
func (g *perWorkerItems[T]) checkAccess(in Context) {
	c := in.context()
	if c.system != g.system {
		c.mustShareScope(g.world, g.system, "a collector")
	}
	c.mustHaveDeclaredCollector(g.owner)
	if c.mode == updateMode {
		g.world.awaitOwn(g.system)
	}
}

// drain passes the items to take in playback order, and then discards them.
func (g *perWorkerItems[T]) drain(take func([]T)) {
	g.runs = g.runs[:0]
	for i := range g.workers {
		mine := &g.workers[i]
		end := len(mine.items)
		for r := len(mine.runs) - 1; r >= 0; r-- {
			mine.runs[r].end, end = end, mine.runs[r].first
		}
		g.runs = append(g.runs, mine.runs...)
	}
	if len(g.runs) == 0 {
		return
	}
	slices.SortFunc(g.runs, func(a, b run) int { return cmp.Compare(a.order, b.order) })
	for _, r := range g.runs {
		take(g.workers[r.worker].items[r.first:r.end])
	}
	g.discard()
}

func (g *perWorkerItems[T]) discard() {
	for i := range g.workers {
		mine := &g.workers[i]
		clear(mine.items)
		mine.items, mine.runs = mine.items[:0], mine.runs[:0]
	}
}

// List collects values from a system's jobs. It is emptied each time the system runs. What a job adds appears when the
// job ends, in the order of table and row, or of index, whichever workers added it.
type List[T any] struct {
	perWorkerItems[T]
	merged []T
}

// NewList returns a list that belongs to the system.
func NewList[T any](s *Setup) *List[T] {
	l := &List[T]{}
	l.init(s, l)
	return l
}

// Add appends a value. It panics outside the list's system.
func (l *List[T]) Add(in Context, value T) {
	mine, _ := l.open(in)
	mine.items = append(mine.items, value)
}

// Items returns the values, which a single job may reorder or change. The slice is valid until more are merged.
func (l *List[T]) Items(in Context) []T {
	l.checkAccess(in)
	return l.merged
}

// Len returns the number of values.
func (l *List[T]) Len(in Context) int { return len(l.Items(in)) }

func (l *List[T]) merge() { l.drain(func(items []T) { l.merged = append(l.merged, items...) }) }

func (l *List[T]) release() {
	clear(l.workers)
	l.merged = nil
}

func (l *List[T]) empty() {
	l.discard()
	clear(l.merged)
	l.merged = l.merged[:0]
}

// Map collects values by key, as a [List] collects them in order. A key keeps its first value.
type Map[K comparable, V any] struct {
	perWorkerItems[entry[K, V]]
	merged []entry[K, V]
	index  map[K]int
}

type entry[K, V any] struct {
	key   K
	value V
}

// NewMap returns a map that belongs to the system.
func NewMap[K comparable, V any](s *Setup) *Map[K, V] {
	m := &Map[K, V]{index: map[K]int{}}
	m.init(s, m)
	return m
}

// Put offers a value for a key. It panics outside the map's system.
func (m *Map[K, V]) Put(in Context, key K, value V) {
	mine, _ := m.open(in)
	mine.items = append(mine.items, entry[K, V]{key, value})
}

// Get returns a key's value, or the zero value and false.
func (m *Map[K, V]) Get(in Context, key K) (value V, ok bool) {
	m.checkAccess(in)
	if i, ok := m.index[key]; ok {
		return m.merged[i].value, true
	}
	return value, false
}

// Has reports whether a key has a value.
func (m *Map[K, V]) Has(in Context, key K) bool {
	_, ok := m.Get(in, key)
	return ok
}

// Len returns the number of keys.
func (m *Map[K, V]) Len(in Context) int {
	m.checkAccess(in)
	return len(m.merged)
}

// All returns the keys and values, in the order in which the keys were first put.
func (m *Map[K, V]) All(in Context) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		m.checkAccess(in)
		for _, e := range m.merged {
			if !yield(e.key, e.value) {
				return
			}
		}
	}
}

func (m *Map[K, V]) merge() {
	m.drain(func(entries []entry[K, V]) {
		for _, e := range entries {
			if _, taken := m.index[e.key]; !taken {
				m.index[e.key] = len(m.merged)
				m.merged = append(m.merged, e)
			}
		}
	})
}

func (m *Map[K, V]) release() {
	clear(m.workers)
	m.merged, m.index = nil, map[K]int{}
}

func (m *Map[K, V]) empty() {
	m.discard()
	clear(m.index)
	clear(m.merged)
	m.merged = m.merged[:0]
}

// Number is a type that a [Sum] can add up.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Sum adds up numbers, as a [List] collects them. The order of addition is fixed, so even a sum of floats does not
// depend on the workers.
type Sum[T Number] struct {
	perWorkerItems[T]
	total T
}

// NewSum returns a sum that belongs to the system.
func NewSum[T Number](s *Setup) *Sum[T] {
	sum := &Sum[T]{}
	sum.init(s, sum)
	return sum
}

// Add adds n. It panics outside the sum's system.
func (s *Sum[T]) Add(in Context, n T) {
	if mine, fresh := s.open(in); fresh {
		mine.items = append(mine.items, n)
	} else {
		mine.items[len(mine.items)-1] += n
	}
}

// Total returns the sum.
func (s *Sum[T]) Total(in Context) T {
	s.checkAccess(in)
	return s.total
}

func (s *Sum[T]) merge() { s.drain(func(part []T) { s.total += part[0] }) }

func (s *Sum[T]) release() {
	clear(s.workers)
	s.total = 0
}

func (s *Sum[T]) empty() {
	s.discard()
	s.total = 0
}
