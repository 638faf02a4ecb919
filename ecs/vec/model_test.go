package vec_test

import (
	"math"
	"math/big"
	"slices"
)

// A model is one call's arguments as flat numbers. Its methods follow the documentation in the plainest way, and share no
// code with the package.
type model[N number] struct {
	fields         int
	column, source []N
	lo, hi, centre []N
	factor, radius N
}

func oneNaN[N number](x N) N {
	if math.IsNaN(float64(x)) {
		return fromBits[N](math.MaxUint64)
	}
	return x
}

func (m model[N]) mapped(f func(i int, x N) N) []N {
	out := make([]N, len(m.column))
	for i, x := range m.column {
		out[i] = f(i, x)
	}
	return out
}

func (m model[N]) add() []N {
	return m.mapped(func(i int, x N) N { return oneNaN(x + m.source[i]) })
}

func (m model[N]) addScaled() []N {
	products := m.mapped(func(i int, _ N) N { return m.source[i] * m.factor })
	return m.mapped(func(i int, x N) N { return oneNaN(x + products[i]) })
}

func (m model[N]) scale() []N {
	return m.mapped(func(_ int, x N) N { return oneNaN(x * m.factor) })
}

func (m model[N]) clamp() []N {
	return m.mapped(func(i int, x N) N {
		switch f := i % m.fields; {
		case x < m.lo[f]:
			return m.lo[f]
		case x > m.hi[f]:
			return m.hi[f]
		}
		return x
	})
}

// minMax returns lo and then hi.
func (m model[N]) minMax() []N {
	least, greatest := math.Inf(-1), math.Inf(1)
	if isInteger[N]() {
		least, greatest = math.MinInt32, math.MaxInt32
	}
	lo, hi := slices.Repeat([]N{N(greatest)}, m.fields), slices.Repeat([]N{N(least)}, m.fields)
	for i, x := range m.column {
		if x == 0 {
			x = fromBits[N](0)
		}
		if f := i % m.fields; !math.IsNaN(float64(x)) {
			lo[f], hi[f] = min(lo[f], x), max(hi[f], x)
		}
	}
	return append(lo, hi...)
}

// sum returns nil if a total overflows.
func (m model[N]) sum() []N {
	lanes := m.fields
	if 96%(m.fields*sizeOf[N]()) == 0 {
		lanes = 96 / sizeOf[N]()
	}
	running, totals, exact := make([]N, lanes), make([]N, m.fields), make([]float64, m.fields)
	for i, x := range m.column {
		running[i%lanes] += x
		exact[i%m.fields] += float64(x)
	}
	for i, x := range running {
		totals[i%m.fields] = oneNaN(totals[i%m.fields] + x)
	}
	if isInteger[N]() && (slices.Min(exact) < math.MinInt32 || slices.Max(exact) > math.MaxInt32) {
		return nil
	}
	return totals
}

func (m model[N]) rowsWhere(holds func(row []N) bool) (rows []int) {
	for i := range len(m.column) / m.fields {
		if holds(m.column[i*m.fields:][:m.fields]) {
			rows = append(rows, i)
		}
	}
	return rows
}

func (m model[N]) inBox() []int {
	return m.rowsWhere(func(row []N) bool {
		inside := true
		for f, x := range row {
			inside = inside && m.lo[f] <= x && x <= m.hi[f]
		}
		return inside
	})
}

func (m model[N]) inRadius() []int {
	return m.rowsWhere(func(row []N) bool {
		if m.radius < 0 {
			return false
		}
		if isInteger[N]() {
			square := func(x int64) *big.Int { return new(big.Int).Mul(big.NewInt(x), big.NewInt(x)) }
			squared := new(big.Int)
			for f, x := range row {
				squared.Add(squared, square(int64(x)-int64(m.centre[f])))
			}
			return squared.Cmp(square(int64(m.radius))) <= 0
		}
		var squared N
		for f, x := range row {
			if math.IsInf(float64(m.centre[f]), 0) {
				return false
			}
			squared += N((x - m.centre[f]) * (x - m.centre[f])) //nolint:unconvert // It forbids fusing.
		}
		return squared <= m.radius*m.radius
	})
}
