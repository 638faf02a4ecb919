package work

import "github.com/borough/borough/ecs"

// Workplaces counts slots for each level of education, 0 to 4.
type Workplaces [5]int

// Split shares a workplace's slots among the levels of education. The five always sum to maxWorkers.
//
// The slots centre on a level that rises with complexity and building level, and fall away over two levels to each side.
func Split(maxWorkers int, complexity Complexity, buildingLevel int) Workplaces {
	centre := 4*int(complexity) + buildingLevel - 1
	sixteenths := func(level int) int { return max(0, 8-max(centre-4*level, 4*level-centre)) }

	var slots Workplaces
	weight, given := sixteenths(-1), 0
	for level := range slots {
		if weight += sixteenths(level); level == len(slots)-1 {
			weight = 16
		}
		slots[level] = (maxWorkers*weight+15)/16 - given
		given += slots[level]
	}
	return slots
}

// Slots returns the workplace's [Split].
func (w Workplace) Slots() Workplaces { return Split(int(w.MaxWorkers), w.Complexity, int(w.Level)) }

// Less returns the slots that the employees leave. A level with too many of them comes out negative.
func (w Workplaces) Less(employees []Employee) Workplaces {
	for _, e := range employees {
		if int(e.Level) < len(w) {
			w[e.Level]--
		}
	}
	return w
}

// FreeWorkplaces holds a workplace's free slots for each level of education. The bytes saturate at 255, so they say
// where there is work; for how much, use [Workplaces.Less].
type FreeWorkplaces [5]uint8

// NewFreeWorkplaces clamps each count to 0-255.
func NewFreeWorkplaces(slots Workplaces) FreeWorkplaces {
	var f FreeWorkplaces
	for level, n := range slots {
		f[level] = uint8(min(max(n, 0), 255))
	}
	return f
}

// Refresh recounts from a workplace's employees.
func (f *FreeWorkplaces) Refresh(employees []Employee, maxWorkers int, complexity Complexity, buildingLevel int) {
	*f = NewFreeWorkplaces(Split(maxWorkers, complexity, buildingLevel).Less(employees))
}

// Count returns the sum over the levels.
func (f FreeWorkplaces) Count() int {
	n := 0
	for _, free := range f {
		n += int(free)
	}
	return n
}

// Free returns one level's count, or 0 for a level outside 0-4.
func (f FreeWorkplaces) Free(level int) int {
	if level < 0 || level >= len(f) {
		return 0
	}
	return int(f[level])
}

// LowestFree returns the lowest level with a free slot, or 5 if there is none.
func (f FreeWorkplaces) LowestFree() int {
	level := 0
	for level < len(f) && f[level] == 0 {
		level++
	}
	return level
}

// BestFor returns the highest level at or below the given one that has a free slot, or -1 if there is none.
func (f FreeWorkplaces) BestFor(level int) int {
	level = min(max(level, -1), len(f)-1)
	for level >= 0 && f[level] == 0 {
		level--
	}
	return level
}

// Encode writes the five bytes, lowest level first.
func (f FreeWorkplaces) Encode(w *ecs.Writer) {
	for _, free := range f {
		w.Uint8(free)
	}
}

// Decode reads what Encode wrote.
func (f *FreeWorkplaces) Decode(r *ecs.Reader) error {
	for level := range f {
		f[level] = r.Uint8()
	}
	return nil
}
