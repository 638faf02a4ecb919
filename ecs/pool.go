package ecs

import (
	"container/heap"
	"slices"
	"sort"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// pool interns the values of one shared type. Its state is a singleton, the list of values by index, which is present only
// while it has one. The rest is worked out again after a load or a restore, so a new value always takes the lowest free index.
type pool[T any] struct {
	store     *storage.Store
	typ, list *storage.Type
	values    *[]T

	// counts is as long as values, and holds the uses of each. Free may also list indexes past its end.
	counts  []uint32
	free    freeIndexes
	indexes map[string]uint32
	zero    T
	zeroKey []byte
	scratch storage.Writer
}

type freeIndexes struct{ sort.IntSlice }

func (f *freeIndexes) Push(index any) {
	i, _ := index.(int)
	f.IntSlice = append(f.IntSlice, i)
}

func (f *freeIndexes) Pop() any {
	f.IntSlice = f.IntSlice[:f.Len()-1]
	return nil
}

func (p *pool[T]) install(w *World) {
	t := p.typ
	p.list = storage.Describe[[]T](storage.Singleton)
	var options []TypeOption
	for _, alias := range t.Aliases {
		options = append(options, Alias(alias+" values"))
	}
	if t.Transient {
		options = append(options, Local())
		p.list.CopyValue = func(dst, src unsafe.Pointer) { *(*[]T)(dst) = slices.Clone(*(*[]T)(src)) }
	} else if t.Item.Encode != nil {
		p.list.Encode = func(list unsafe.Pointer, out *storage.Writer) {
			values := *(*[]T)(list)
			t.Item.EncodeList(unsafe.Pointer(unsafe.SliceData(values)), len(values), out)
		}
		p.list.Decode = func(list unsafe.Pointer, in *storage.Reader) error {
			values, n, err := t.Item.DecodeList(in)
			*(*[]T)(list) = unsafe.Slice((*T)(values), n)
			return err
		}
	}
	w.install(p.list, nil, t.Module, t.Name+" values", options)
	p.values, p.indexes = (*[]T)(p.list.Single), map[string]uint32{}
	p.zeroKey = slices.Clone(p.key(&p.zero))
}

func (p *pool[T]) at(index uint32) *T {
	if int(index) < len(*p.values) {
		return &(*p.values)[index]
	}
	return &p.zero
}

func (p *pool[T]) Value(index uint32) unsafe.Pointer { return unsafe.Pointer(p.at(index)) }

// key returns a value's content, which is valid until the next call.
func (p *pool[T]) key(value *T) []byte {
	item, out := p.typ.Item, p.scratch.Buffer()
	if *out = (*out)[:0]; item.Encode != nil {
		item.Encode(unsafe.Pointer(value), &p.scratch)
	} else {
		*out = item.Shape.AppendContent(*out, unsafe.Pointer(value), 1)
	}
	return *out
}

func (p *pool[T]) Intern(value unsafe.Pointer) uint32 {
	key := p.key((*T)(value))
	if string(key) == string(p.zeroKey) {
		return 0
	}
	index, known := p.indexes[string(key)]
	if !known {
		index = p.takeIndex()
		p.indexes[string(key)] = index
		item, stored := p.typ.Item, unsafe.Pointer(p.at(index))
		if item.Assign(stored, value, 1); item.CopiedByCodec() {
			p.store.Unshare(item, stored, 1, nil)
		}
	}
	p.counts[index]++
	return index
}

func (p *pool[T]) takeIndex() uint32 {
	if p.free.Len() > 0 && p.free.IntSlice[0] < len(p.counts) {
		defer heap.Pop(&p.free)
		return uint32(p.free.IntSlice[0])
	}
	p.free.IntSlice = p.free.IntSlice[:0]
	index := max(1, len(p.counts))
	for len(p.counts) <= index {
		*p.values, p.counts = append(*p.values, p.zero), append(p.counts, 0)
	}
	p.list.Present = true
	return uint32(index)
}

func (p *pool[T]) Retain(index uint32) {
	if index != 0 {
		p.counts[index]++
	}
}

func (p *pool[T]) Release(index uint32) {
	if index == 0 {
		return
	}
	if p.counts[index]--; p.counts[index] == 0 {
		delete(p.indexes, string(p.key(p.at(index))))
		p.vacate(index)
		p.trim()
	}
}

func (p *pool[T]) vacate(index uint32) {
	*p.at(index) = p.zero
	heap.Push(&p.free, int(index))
}

// trim drops the unused indexes at the end.
func (p *pool[T]) trim() {
	n := len(p.counts)
	for n > 0 && p.counts[n-1] == 0 {
		n--
	}
	p.counts, *p.values = p.counts[:n], (*p.values)[:n]
	if n == 0 {
		*p.values, p.list.Present = nil, false
	}
}

func (p *pool[T]) Uses() []uint32 { return p.counts }

// Restored visits no row, unless a codec that loses something has made values equal.
func (p *pool[T]) Restored(uses []uint32) {
	first := p.indexValues()
	distinct := len(uses) == len(*p.values)
	for index := 1; index < len(uses) && distinct; index++ {
		distinct = uses[index] == 0 || first[index] == uint32(index)
	}
	if !distinct {
		p.Recount()
		return
	}
	p.counts = append(p.counts[:0], uses...)
	p.freeUnused()
}

// Recount also points each row at the first value like its own, or at the zero value: a migration may have made values equal,
// and a save may hold any index.
func (p *pool[T]) Recount() {
	first := p.indexValues()
	p.counts = append(p.counts[:0], make([]uint32, len(*p.values))...)
	p.store.ForgetRevisions() // the rows are written without a stamp
	for id, c := range p.typ.Columns {
		if c == nil {
			continue
		}
		rows := unsafe.Slice((*uint32)(c.Data), p.store.Tables[id].Len())
		for i, index := range rows {
			if rows[i] = 0; uint(index) < uint(len(first)) {
				rows[i] = first[index]
			}
			p.Retain(rows[i])
		}
	}
	p.freeUnused()
}

// indexValues fills indexes, and returns for each index the first that has the same value.
func (p *pool[T]) indexValues() (first []uint32) {
	clear(p.indexes)
	first = make([]uint32, max(1, len(*p.values)))
	for index := 1; index < len(first); index++ {
		if key := string(p.key(p.at(uint32(index)))); key != string(p.zeroKey) {
			if p.indexes[key] == 0 {
				p.indexes[key] = uint32(index)
			}
			first[index] = p.indexes[key]
		}
	}
	return first
}

func (p *pool[T]) freeUnused() {
	p.free.IntSlice = p.free.IntSlice[:0]
	for key, index := range p.indexes {
		if p.counts[index] == 0 {
			delete(p.indexes, key)
		}
	}
	for index, uses := range p.counts {
		if index == 0 {
			*p.at(0) = p.zero
		} else if uses == 0 {
			p.vacate(uint32(index))
		}
	}
	p.trim()
}
