// Package gravity draws places by a gravity model: each in proportion to its pull, and to a decay with its distance.
package gravity

import (
	"cmp"
	"slices"
	"sort"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// Place is somewhere that can be drawn.
type Place struct {
	Entity ecs.Entity
	// ID orders places that are near each other.
	ID   town.ID
	At   town.Point
	Pull int32
	// Shut says that it is never drawn. It still takes part, so that shutting it changes only the draws that would have given it.
	Shut bool

	cell int32
}

// Field is places on a grid, with the sums of their pull. A draw takes the logarithm of their number, whatever the decay. The
// zero value is empty, and any number of goroutines may draw while none changes it.
type Field struct {
	places []Place
	// upTo[i] is the pull of places[:i]. The places of a cell begin at first[cell], row after row.
	upTo  []int64
	first []int32
	// below[row*(columns+1)+column] is the pull of all cells in earlier rows and earlier columns.
	below         []int64
	origin        town.Point
	side          int64
	rows, columns int
}

// Add adds a place. Build must follow before a draw.
func (f *Field) Add(p Place) {
	if p.Pull > 0 {
		f.places = append(f.places, p)
	}
}

// Len returns the number of places.
func (f *Field) Len() int { return len(f.places) }

// Build arranges the places.
func (f *Field) Build() {
	const leastSide, mostCells = 100_00, 256 // centimetres; along a side
	if len(f.places) == 0 {
		return
	}
	box := geom.Empty()
	for i := range f.places {
		box = box.Add(f.places[i].At)
	}
	// The cells keep their bounds when a place is added, so that most draws give what they did.
	width, height := int64(box.Max.X)-int64(box.Min.X), int64(box.Max.Y)-int64(box.Min.Y)
	for f.side = leastSide; max(width, height)/f.side >= mostCells; {
		f.side *= 2
	}
	floor := func(v int32) int32 { return v - int32((int64(v)%f.side+f.side)%f.side) }
	f.origin = town.Point{X: floor(box.Min.X), Y: floor(box.Min.Y)}
	f.columns, f.rows = int(width/f.side)+2, int(height/f.side)+2
	for i := range f.places {
		p := &f.places[i]
		p.cell = int32((int64(p.At.Y)-int64(f.origin.Y))/f.side)*int32(f.columns) + int32((int64(p.At.X)-int64(f.origin.X))/f.side)
	}
	slices.SortFunc(f.places, func(a, b Place) int {
		if a.cell != b.cell {
			return int(a.cell - b.cell)
		}
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Pull, b.Pull))
	})
	f.upTo, f.first = make([]int64, len(f.places)+1), make([]int32, f.rows*f.columns+1)
	for i := range f.places {
		f.upTo[i+1] = f.upTo[i] + int64(f.places[i].Pull)
		f.first[f.places[i].cell+1]++
	}
	for cell := range f.rows * f.columns {
		f.first[cell+1] += f.first[cell]
	}
	f.below = make([]int64, (f.rows+1)*(f.columns+1))
	for row := range f.rows {
		above, own, starts := f.below[row*(f.columns+1):], f.below[(row+1)*(f.columns+1):], f.first[row*f.columns:]
		for column := range f.columns + 1 {
			own[column] = above[column] + f.upTo[starts[column]] - f.upTo[starts[0]]
		}
	}
}

// Decay says how a place's pull falls with distance. It is whole within Near, keeps a percentage at each doubling of that, in a straight
// line between, and ends at Furthest. Both are centimetres.
type Decay struct{ Near, Furthest, Keeps int64 }

// cells is a block of the grid, from its first row and column up to its ends.
type cells struct{ row, endRow, column, endColumn int }

func (f *Field) around(p town.Point, radius int64) cells {
	span := func(at, origin int32, count int) (first, end int) {
		offset := int64(at) - int64(origin)
		return int(min(max(0, offset-radius)/f.side, int64(count))), int(min(max(0, offset+radius+f.side)/f.side, int64(count)))
	}
	var c cells
	c.row, c.endRow = span(p.Y, f.origin.Y, f.rows)
	c.column, c.endColumn = span(p.X, f.origin.X, f.columns)
	return c
}

func (f *Field) pull(c cells) int64 {
	top, bottom := f.below[c.endRow*(f.columns+1):], f.below[c.row*(f.columns+1):]
	return top[c.endColumn] - top[c.column] - bottom[c.endColumn] + bottom[c.column]
}

// Draw returns a place as seen from a point, and never one at that point, or nil if none is within reach.
//
// It draws one of a nest of squares, then a place in that by its pull alone, and keeps it with the chance that makes the whole exact.
func (f *Field) Draw(from town.Point, d Decay, r *ecs.Random) *Place {
	const rings, tries, whole = 12, 200, 1 << 24
	if len(f.places) == 0 {
		return nil
	}
	// A place that lies in no square before the kth has at most the share most[k] of its pull.
	var squares [rings]cells
	var most [rings + 1]int64
	var upTo [rings]int64
	count, sum := 0, int64(0)
	for radius, share := d.Near, int64(whole); count < rings && radius/2 < d.Furthest; radius, count = 2*radius, count+1 {
		squares[count], most[count] = f.around(from, min(radius, d.Furthest)), share
		if count > 0 {
			share = max(1, share*d.Keeps/100)
		}
	}
	for k := range count {
		sum += (most[k] - most[k+1]) * f.pull(squares[k])
		upTo[k] = sum
	}
	for try := 0; sum > 0 && try < tries; try++ {
		k, _ := slices.BinarySearch(upTo[:count], int64(r.IntN(int(sum)))+1)
		p := f.within(squares[k], r)
		distance, keep := from.Distance(p.At), int64(r.IntN(whole))
		if p.Shut || distance == 0 || distance > d.Furthest {
			continue
		}
		row, column := int(p.cell)/f.columns, int(p.cell)%f.columns
		k = slices.IndexFunc(squares[:], func(c cells) bool {
			return row >= c.row && row < c.endRow && column >= c.column && column < c.endColumn
		})
		if keep*most[k] < d.share(distance, whole)*whole {
			return p
		}
	}
	return nil
}

// share returns what is left of a whole at a distance.
func (d Decay) share(distance, whole int64) int64 {
	radius := d.Near
	for ; distance > 2*radius; radius *= 2 {
		whole = max(1, whole*d.Keeps/100)
	}
	return whole - whole*(100-d.Keeps)/100*max(0, distance-radius)/radius
}

// within draws a place of some cells, which must hold one, by its pull.
func (f *Field) within(c cells, r *ecs.Random) *Place {
	nth := int64(r.IntN(int(f.pull(c))))
	row := c.row + sort.Search(c.endRow-c.row, func(i int) bool { return f.pull(cells{c.row, c.row + i + 1, c.column, c.endColumn}) > nth })
	nth -= f.pull(cells{c.row, row, c.column, c.endColumn})
	first, end := f.first[row*f.columns+c.column], f.first[row*f.columns+c.endColumn]
	i, _ := slices.BinarySearch(f.upTo[first+1:end+1], f.upTo[first]+nth+1)
	return &f.places[int(first)+i]
}
