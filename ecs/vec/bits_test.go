package vec_test

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/borough/borough/ecs/vec"
)

// A trial is a call whose outcome is known.
type trial struct {
	name           string
	column, source []byte
	// call is given copies of the two, and returns its result's bytes if it has one.
	call func(column, source []byte) []byte
	// after is what the column must then hold.
	after, result []byte
}

// drawModel cycles through columns with no extremes, a few and many, since one NaN hides the rest of a sum.
func drawModel[N number](fields, rows int) model[N] {
	r, percent := rand.NewPCG(uint64(fields), uint64(rows)), []int{0, 0, 1, 30, 100}[rows%5]
	m := model[N]{
		fields: fields, column: draw[N](r, rows*fields, percent), source: draw[N](r, rows*fields, percent),
		lo: draw[N](r, fields, percent), hi: draw[N](r, fields, percent), centre: draw[N](r, fields, percent),
		factor: draw[N](r, 1, percent)[0], radius: draw[N](r, 1, percent)[0],
	}
	for f := range fields {
		// A box that was narrow in every one of many fields would hold nothing.
		if math.IsNaN(float64(m.lo[f])) || math.IsNaN(float64(m.hi[f])) || f >= 2 && r.Uint64()%4 > 0 {
			m.lo[f], m.hi[f] = -990, 990
		}
		m.lo[f], m.hi[f] = min(m.lo[f], m.hi[f]), max(m.lo[f], m.hi[f])
	}
	if percent < 30 {
		m.radius = max(m.radius, -m.radius) * N(1+fields/3)
	} else if math.IsInf(float64(m.radius*m.radius), 1) {
		m.radius *= m.radius
	}
	return m
}

// trials returns a trial of each function, on rows of type T.
func trials[T any, N number](rows int) []trial {
	m := drawModel[N](sizeOf[T]()/sizeOf[N](), rows)
	lo, hi, centre, factor := as[T](m.lo)[0], as[T](m.hi)[0], as[T](m.centre)[0], float64(m.factor)
	column, source := as[byte](m.column), as[byte](m.source)
	changes := func(name string, want []N, call func(column, source []T)) trial {
		return trial{name, column, source, func(c, s []byte) []byte { call(as[T](c), as[T](s)); return nil }, as[byte](want), nil}
	}
	gives := func(name string, want []byte, call func(column []T) []byte) trial {
		return trial{name, column, source, func(c, _ []byte) []byte { return call(as[T](c)) }, column, want}
	}
	twice := m
	twice.source = m.column
	return []trial{
		changes("Add", m.add(), vec.Add[T, T]),
		changes("AddScaled", m.addScaled(), func(c, s []T) { vec.AddScaled(c, s, factor) }),
		changes("AddScaled to itself", twice.addScaled(), func(c, _ []T) { vec.AddScaled(c, c, factor) }),
		changes("Scale", m.scale(), func(c, _ []T) { vec.Scale(c, factor) }),
		changes("Clamp", m.clamp(), func(c, _ []T) { vec.Clamp(c, lo, hi) }),
		gives("MinMax", as[byte](m.minMax()), func(c []T) []byte {
			least, greatest := vec.MinMax(c)
			return as[byte]([]T{least, greatest})
		}),
		gives("Sum", as[byte](m.sum()), func(c []T) (total []byte) {
			panicOf(func() { total = as[byte]([]T{vec.Sum(c)}) })
			return total
		}),
		gives("AppendInBox", as[byte](append([]int{-1}, m.inBox()...)), func(c []T) []byte {
			return as[byte](vec.AppendInBox([]int{-1}, c, lo, hi))
		}),
		gives("AppendInRadius", as[byte](append([]int{-1}, m.inRadius()...)), func(c []T) []byte {
			return as[byte](vec.AppendInRadius([]int{-1}, c, centre, float64(m.radius)))
		}),
	}
}

// shapes has rows that divide a block and rows that do not. A digest covers every outcome of its shape's trials, and
// holds on every processor and in every release.
var shapes = []struct {
	name   string
	align  int
	trials func(rows int) []trial
	digest uint64
}{
	{"float32", 4, trials[float32, float32], 0xe31fdb893f4226a2},
	{"2×float32", 4, trials[[2]float32, float32], 0x0e9ddf8cff6d0515},
	{"3×float32", 4, trials[[3]float32, float32], 0x9f30304a42417ff6},
	{"4×float32", 4, trials[[4]float32, float32], 0xd2d72495986a52d5},
	{"5×float32", 4, trials[[5]float32, float32], 0xfbe6b0410d06d257},
	{"24×float32", 4, trials[[24]float32, float32], 0xf14c12eff7f37d38},
	{"float64", 8, trials[float64, float64], 0x161adf13aa8a66bf},
	{"2×float64", 8, trials[position, float64], 0xb5d209d7150f4cc4},
	{"3×float64", 8, trials[[3]float64, float64], 0x9b6e73bc35f7f5d1},
	{"4×float64", 8, trials[[4]float64, float64], 0x548a57c659124fb2},
	{"6×float64", 8, trials[[2][3]float64, float64], 0x8e0dc675f068fb9f},
	{"13×float64", 8, trials[[13]float64, float64], 0x06321a83206a7f2b},
	{"int32", 4, trials[int32, int32], 0x8d49a33b6b9db8cb},
	{"2×int32", 4, trials[point, int32], 0xfd15e137d2fb6c0c},
	{"3×int32", 4, trials[[3]int32, int32], 0xf27fca7b101065fc},
	{"4×int32", 4, trials[[4]int32, int32], 0x691e8c37a14c1160},
	{"7×int32", 4, trials[[7]int32, int32], 0xce328b1bf67f5296},
	{"8×int32", 4, trials[[8]int32, int32], 0x08f41d872bddd2dd},
}

// lengths has every short one, those around a full chunk, and those around a search's batch of single float32s.
func lengths() (all []int) {
	for _, span := range [][2]int{{0, 260}, {1019, 1029}, {1535, 1537}, {1560, 1561}} {
		for n := span[0]; n <= span[1]; n++ {
			all = append(all, n)
		}
	}
	return all
}

// cacheLine is also the size of the widest vector.
const cacheLine = 64

// guard is what lies around a column. As any kind of number it is large enough to spoil a sum or a bound.
var guard = bytes.Repeat([]byte{0x5a}, 4*cacheLine)

// place copies data into arena, offset bytes past the start of a cache line, between guards.
func place(arena, data []byte, offset int) (placed []byte, guardsIntact func() bool) {
	arena = arena[int(-uintptr(unsafe.Pointer(&arena[0]))%cacheLine)+offset:]
	placed, after := arena[len(guard):][:len(data)], arena[len(guard)+len(data):]
	copy(arena, guard)
	copy(placed, data)
	copy(after, guard)
	return placed, func() bool { return bytes.HasPrefix(arena, guard) && bytes.HasPrefix(after, guard) }
}

// run returns what is wrong with the outcome of a call on copies of the trial's columns, or "".
func (tr trial) run(column, source []byte) string {
	switch result := tr.call(column, source); {
	case !bytes.Equal(result, tr.result):
		return fmt.Sprintf("the result is\n%x, want\n%x", result, tr.result)
	case !bytes.Equal(column, tr.after):
		return fmt.Sprintf("the column is\n%x, want\n%x", column, tr.after)
	case !bytes.Equal(source, tr.source):
		return "the source has changed"
	}
	return ""
}

// With -short each length is tried at one alignment, which differs from length to length.
func TestEveryPathGivesTheSameBitsAtEveryLengthAndAlignment(t *testing.T) {
	columns, sources := make([]byte, 1<<18), make([]byte, 1<<18)
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			var all [][]trial
			digest := fnv.New64a()
			for _, rows := range lengths() {
				all = append(all, shape.trials(rows))
				for _, tr := range all[len(all)-1] {
					digest.Write(slices.Concat(tr.after, tr.result))
				}
			}
			if digest.Sum64() != shape.digest {
				t.Errorf("the digest is %#016x, want %#016x", digest.Sum64(), shape.digest)
			}
			onEachPath(t, func(t *testing.T) {
				for i, rows := range lengths() {
					for offset := 0; offset < cacheLine; offset += shape.align {
						if testing.Short() && offset != rows*shape.align%cacheLine {
							continue
						}
						for _, tr := range all[i] {
							column, columnIntact := place(columns, tr.column, offset)
							source, sourceIntact := place(sources, tr.source, (3*offset+rows/3*shape.align)%cacheLine)
							if fault := tr.run(column, source); fault != "" {
								t.Fatalf("%s of %d rows at offset %d: %s", tr.name, rows, offset, fault)
							}
							if !columnIntact() || !sourceIntact() {
								t.Fatalf("%s of %d rows at offset %d wrote outside its column", tr.name, rows, offset)
							}
						}
					}
				}
			})
		})
	}
}
