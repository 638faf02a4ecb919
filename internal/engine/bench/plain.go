package bench

import "slices"

// The plain sides do the least that the work could take: they keep no handles, and so check and update none.

func plainColumns(n int) ([]Position, []Velocity) {
	pos, vel := make([]Position, n), make([]Velocity, n)
	plainFill(pos, vel)
	return pos, vel
}

func plainFill(pos []Position, vel []Velocity) {
	for i := range pos {
		pos[i], vel[i] = PositionOf(i), VelocityOf(i)
	}
}

func plainCase(pos []Position, run func()) Case {
	return Case{Run: run, Sum: func() float64 { return SumX(pos) }}
}

// PlainMoving is the bare loop.
func PlainMoving(n int) Case {
	pos, vel := plainColumns(n)
	return plainCase(pos, func() { Move(pos, vel) })
}

// plainPastHoles tests a flag on each row.
func plainPastHoles(percent int) Side {
	return func(n int) Case {
		pos, vel := plainColumns(n)
		hole := make([]bool, n)
		for _, i := range Shuffled(n)[:n*percent/100] {
			hole[i] = true
		}
		return plainCase(pos, func() {
			for i := range pos {
				if !hole[i] {
					pos[i].X += vel[i].X
					pos[i].Y += vel[i].Y
				}
			}
		})
	}
}

func plainShuffledReads(n int) Case {
	pos, _ := plainColumns(n)
	order, total := Shuffled(n), 0.0
	return Case{Sum: func() float64 { return total }, Run: func() {
		sum := 0.0
		for _, i := range order {
			sum += pos[i].X
		}
		total = sum
	}}
}

func plainCreateAndDestroy(n int) Case {
	var pos []Position
	var vel []Velocity
	return Case{Sum: func() float64 { return SumX(pos) }, Run: func() {
		for i := range n {
			pos, vel = append(pos, PositionOf(i)), append(vel, VelocityOf(i))
		}
		for i := range n {
			row := min(i, n-1-i)
			pos, vel = swapRemove(pos, row), swapRemove(vel, row)
		}
	}}
}

func swapRemove[T any](s []T, i int) []T {
	s[i] = s[len(s)-1]
	return s[:len(s)-1]
}

func plainCreateInBatch(n int) Case {
	pos, vel := plainColumns(n)
	c := plainCase(pos, func() { plainFill(pos, vel) })
	c.Reset = func() { clear(pos); clear(vel) }
	return c
}

// plainTable is a position and some more columns.
type plainTable [][]Position

func (t plainTable) push(i int) {
	for c := range t {
		t[c] = append(t[c], PositionOf(i))
	}
}

// moveTo moves a row to a table, which may be nil, and fills the columns that only that one has.
func (t plainTable) moveTo(to plainTable, row int) {
	for c := range t {
		if c < len(to) {
			to[c] = append(to[c], t[c][row])
		}
		t[c] = swapRemove(t[c], row)
	}
	to[min(len(t), len(to)):].push(row)
}

func (t plainTable) filled(n int) plainTable {
	for i := range n {
		t.push(i)
	}
	return t
}

// emptyInto moves the rows in the order in which they were made.
func (t plainTable) emptyInto(to plainTable) {
	for i, n := 0, len(t[0]); i < n; i++ {
		t.moveTo(to, min(i, n-1-i))
	}
}

// plainAddAndRemove moves each row to a table with more columns, and back.
func plainAddAndRemove(columns, added int) Side {
	return func(n int) Case {
		narrow, wide := make(plainTable, columns).filled(n), make(plainTable, columns+added)
		return Case{Sum: func() float64 { return SumX(narrow[0]) }, Run: func() {
			narrow.emptyInto(wide)
			wide.emptyInto(narrow)
		}}
	}
}

func plainCreateFour(n int) Case {
	t := make(plainTable, 4)
	return Case{Run: func() { t.filled(n).emptyInto(nil) }, Sum: func() float64 { return SumX(t.filled(n)[0]) }}
}

func plainCreateInNew(n int) Case {
	t := make(plainTable, 2)
	return Case{Run: func() { t.filled(n) }, Reset: func() { clear(t) }, Sum: func() float64 { return SumX(t[0]) }}
}

func plainAddAndRemoveAll(n int) Case {
	pos, vel := plainColumns(n)
	return plainCase(pos, func() {
		for i := range vel {
			vel[i] = VelocityOf(1)
		}
		clear(vel)
	})
}

func plainTagging(n int) Case {
	pos, _ := plainColumns(n)
	tagged, chosen := make([]bool, n), Shuffled(n)[:n/10]
	return plainCase(pos, func() {
		for _, to := range []bool{true, false} {
			for _, i := range chosen {
				tagged[i] = to
			}
		}
	})
}

// plainCopying copies the columns to new memory, which neither a save nor a load could beat.
func plainCopying(n int) Case {
	pos, vel := Scattered(n)
	return Case{Run: func() { pos, vel = slices.Clone(pos), slices.Clone(vel) }, Sum: func() float64 { return SumX(pos) }}
}
