package lists

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// grid is cells that are known only by their centres. Their size and shape are worked out from the steps between neighbours,
// so they may be squares, rectangles or hexagons, at any angle, and any may be left out.
type grid struct {
	centres []town.Point
	index   *geom.Index
	// steps lead from a cell to those around it, one of each opposite pair. The first two are the shortest.
	steps [4]offset
	// loose holds, for a centre that is out of line with the others, how far its cell reaches. It is 0 for the rest.
	loose []int64
	// reach is the furthest that any cell reaches from its centre.
	reach int64
}

// offset is the way from one point to another, in centimetres.
type offset struct{ x, y int64 }

func between(p, q town.Point) offset { return offset{int64(q.X - p.X), int64(q.Y - p.Y)} }

func (a offset) dot(b offset) int64   { return a.x*b.x + a.y*b.y }
func (a offset) cross(b offset) int64 { return a.x*b.y - a.y*b.x }
func (a offset) length() int64        { return geom.Sqrt(a.dot(a)) }

func (a offset) plus(times int64, b offset) offset { return offset{a.x + times*b.x, a.y + times*b.y} }

func abs(n int64) int64 { return max(n, -n) }

// newGrid needs two or more centres, all different and within some hundred kilometres.
func newGrid(centres []town.Point) *grid {
	g := &grid{centres: centres, index: geom.IndexPoints(centres), loose: make([]int64, len(centres))}
	nearest := g.neighbours(geom.Anywhere, func(offset) bool { return true })
	u := usualStep(nearest)
	v := offset{-u.y, u.x}
	across := g.neighbours(9*u.dot(u), func(o offset) bool { return 2*abs(u.cross(o)) > u.dot(u) })
	if len(across) > 0 {
		found := usualStep(across)
		found = found.plus(-nearestWhole(found.dot(u), u.dot(u)), u)
		// A few squares with an empty row between them are not taken for long cells.
		if found.dot(found) < 3*u.dot(u) || len(across) >= 16 && 2*len(across) > len(centres) {
			v = found
		}
	}
	g.steps = [4]offset{u, v, u.plus(1, v), u.plus(-1, v)}
	g.reach = max(g.steps[2].length(), g.steps[3].length()) * 6 / 10

	area, inLine := max(abs(u.cross(v)), 1), 0
	whole := func(n int64) bool { return 5*abs(n-nearestWhole(n, area)*area) < area }
	for i, o := range nearest {
		// Small errors in the steps add up over many cells, so a centre far from the others cannot be judged.
		if near := o.dot(o) < 25*u.dot(u); !near || whole(o.cross(u)) && whole(o.cross(v)) {
			inLine++
		} else {
			g.loose[i] = o.length()
		}
	}
	for i, o := range nearest {
		if 3*inLine < 2*len(centres) {
			g.loose[i] = max(o.length(), 2*u.length())
		}
	}
	g.reach = max(g.reach, slices.Max(g.loose))
	return g
}

func nearestWhole(n, d int64) int64 {
	if n < 0 {
		return -nearestWhole(-n, d)
	}
	return (n + d/2) / d
}

// neighbours returns the shortest accepted offset from each centre that has one to another.
func (g *grid) neighbours(limit2 int64, accept func(offset) bool) (found []offset) {
	for i, at := range g.centres {
		other, _ := g.index.NearestBy(at, limit2, func(k int) int64 {
			if o := between(at, g.centres[k]); k != i && accept(o) {
				return o.dot(o)
			}
			return -1
		})
		if other >= 0 {
			found = append(found, between(at, g.centres[other]))
		}
	}
	return found
}

// usualStep returns the mean of the offsets that are like one of the shortest, which evens out rounded coordinates.
func usualStep(offsets []offset) offset {
	sorted := slices.Clone(offsets)
	slices.SortStableFunc(sorted, func(a, b offset) int { return cmp.Compare(a.dot(a), b.dot(b)) })
	model := sorted[len(sorted)/10]
	var sum offset
	var n int64
	for _, o := range offsets {
		for _, sign := range [...]int64{1, -1} {
			if miss := model.plus(-sign, o); 16*miss.dot(miss) <= model.dot(model) {
				sum, n = sum.plus(sign, o), n+1
			}
		}
	}
	return offset{nearestWhole(sum.x, n), nearestWhole(sum.y, n)}
}

// cellAt returns the cell that holds a point, or -1.
func (g *grid) cellAt(p town.Point) int {
	cell, distance2 := g.index.NearestBy(p, g.reach*g.reach, func(i int) int64 { return geom.Distance2(p, g.centres[i]) })
	if cell < 0 {
		return -1
	}
	if reach := g.loose[cell]; reach > 0 {
		if distance2 > reach*reach {
			return -1
		}
		return cell
	}
	centre := g.centres[cell]
	for _, step := range g.steps {
		along := between(centre, p).dot(step)
		if 2*abs(along) <= step.dot(step) {
			continue
		}
		// The point is in the next cell. If that one is listed, it is further away only because centres are inexact.
		if along < 0 {
			step = offset{-step.x, -step.y}
		}
		next := town.Point{X: centre.X + int32(step.x), Y: centre.Y + int32(step.y)}
		if 16*geom.Distance2(next, g.centres[g.index.Nearest(next, nil)]) > step.dot(step) {
			return -1
		}
	}
	return cell
}

// onEdge reports whether a point in a cell is so near its edge that another way of drawing the cell could leave it out.
func (g *grid) onEdge(cell int, p town.Point) bool {
	return g.loose[cell] == 0 && slices.ContainsFunc(g.steps[:], func(step offset) bool {
		return 100*abs(between(g.centres[cell], p).dot(step)) > 48*step.dot(step)
	})
}

// bounds returns a box around a cell.
func (g *grid) bounds(cell int) geom.Box {
	return geom.At(g.centres[cell]).Grow(int32(cmp.Or(g.loose[cell], max(g.steps[2].length(), g.steps[3].length())/2)))
}

// ground returns the area of a cell, in square metres.
func (g *grid) ground() int64 { return abs(g.steps[0].cross(g.steps[1])) / 10_000 }

func (g *grid) String() string {
	u, v := g.steps[0], g.steps[1]
	metres := func(o offset) string { return wording.Number((o.length() + 50) / 100) }
	switch {
	case !slices.Contains(g.loose, 0):
		return "points on no regular grid, each with the buildings around it to which it is the nearest"
	case 4*abs(u.dot(v)) > u.dot(u):
		return fmt.Sprintf("hexagons %s m across", metres(u))
	}
	return fmt.Sprintf("cells of %s by %s m", metres(u), metres(v))
}
