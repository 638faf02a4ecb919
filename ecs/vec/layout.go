package vec

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"
)

type number interface{ float32 | float64 | int32 }

// kind is the number type that a row is made of.
type kind int

const (
	kindFloat32 kind = iota
	kindFloat64
	kindInt32
)

// pair stands for two row types that are used together, or for one twice.
type pair[D, S any] struct{}

// checkedPair records that a pair's types have one layout. It never changes once it is in checkedPairs.
type checkedPair struct {
	pair any // a nil *pair[D, S]
	kind kind
	next *checkedPair
}

// checkedPairs is a hash table that is read without a lock. A sync.Map would take longer than adding a short chunk.
var checkedPairs [256]atomic.Pointer[checkedPair]

// kindOf returns what D and S are made of. It panics unless they have the same number of fields of one kind, which is
// what makes it safe to call [field] on them.
func kindOf[D, S any]() kind {
	var key any = (*pair[D, S])(nil)
	// An interface's first word is the address of its type. It only picks the bucket, so no result depends on that.
	bucket := &checkedPairs[*(*uint64)(unsafe.Pointer(&key))*0x9e3779b97f4a7c15>>56]
	for p := bucket.Load(); p != nil; p = p.next {
		if _, found := p.pair.(*pair[D, S]); found {
			return p.kind
		}
	}
	p := &checkedPair{pair: key, kind: commonKind(reflect.TypeFor[D](), reflect.TypeFor[S]())}
	for {
		// Goroutines that meet a pair at once may each add it, which does no harm.
		if p.next = bucket.Load(); bucket.CompareAndSwap(p.next, p) {
			return p.kind
		}
	}
}

func commonKind(dst, src reflect.Type) kind {
	d, s := layoutOf(dst), layoutOf(src)
	if d != s {
		panic(fmt.Sprintf("vec: %v is %d × %v, but %v is %d × %v: give both the same number of fields, of one type",
			dst, d.fields, d.number, src, s.fields, s.number))
	}
	if a, b := fieldNames(dst), fieldNames(src); !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
		panic(fmt.Sprintf("vec: %v has the fields %v, but %v has %v: fields pair by position, so declare them in one order", dst, a, src, b))
	}
	switch d.number {
	case reflect.Float32:
		return kindFloat32
	case reflect.Float64:
		return kindFloat64
	}
	return kindInt32
}

// fieldNames returns the paths of the fields in a struct and in the structs that it holds.
func fieldNames(t reflect.Type) (names []string) {
	if t.Kind() != reflect.Struct {
		return []string{""}
	}
	for f := range t.Fields() {
		for _, inner := range fieldNames(f.Type) {
			names = append(names, strings.TrimSuffix(f.Name+"."+inner, "."))
		}
	}
	return names
}

type layout struct {
	number reflect.Kind
	fields int
}

func layoutOf(row reflect.Type) (l layout) {
	refuse := func(fault string) {
		panic(fmt.Sprintf("vec: %v %s: use a type made only of float32, only of float64 or only of int32", row, fault))
	}
	filled := 0
	var visit func(t reflect.Type, copies int)
	visit = func(t reflect.Type, copies int) {
		switch k := t.Kind(); {
		case t.Size() == 0:
		case k == reflect.Array:
			visit(t.Elem(), copies*t.Len())
		case k == reflect.Struct:
			for f := range t.Fields() {
				if f.Name == "_" && f.Type.Size() > 0 {
					refuse("has a blank field")
				}
				visit(f.Type, copies)
			}
		case k != reflect.Float32 && k != reflect.Float64 && k != reflect.Int32:
			refuse(fmt.Sprint("holds ", k))
		case l.fields > 0 && k != l.number:
			refuse(fmt.Sprintf("mixes %v and %v", l.number, k))
		default:
			l = layout{k, l.fields + copies}
			filled += copies * int(t.Size())
		}
	}
	visit(row, 1)
	if l.fields == 0 {
		refuse("holds no number")
	}
	if filled != int(row.Size()) {
		refuse("has padding, which comes of a field of size zero")
	}
	return l
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func start[T any](column []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(column)) }

func fieldCount[N number, T any]() int { return int(unsafe.Sizeof(*new(T)) / unsafe.Sizeof(N(0))) }

// field returns one of the numbers that a row is made of. f must be less than [fieldCount].
func field[N number, T any](row *T, f int) *N {
	return (*N)(unsafe.Add(unsafe.Pointer(row), uintptr(f)*unsafe.Sizeof(N(0))))
}

// whole converts an argument for a column of T, which is made of int32.
func whole[T any](name string, x float64) int32 {
	if x < math.MinInt32 || x > math.MaxInt32 || x != math.Trunc(x) {
		panic(fmt.Sprintf("vec: %v is made of int32, but the %s is %v: give a whole number that fits an int32",
			reflect.TypeFor[T](), name, x))
	}
	return int32(x)
}
