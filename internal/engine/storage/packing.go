package storage

import (
	"slices"
	"unsafe"
)

// Packing lays the values of some plain components side by side, as one record for each entity.
type Packing struct {
	Fields []PackedField
	// Size is a multiple of 8, and so is each offset.
	Size uintptr
	// Entities is set if a value can hold one.
	Entities bool
}

// PackedField is one value in a record.
type PackedField struct {
	Type         *Type
	Offset, Size uintptr
}

// Packable reports whether the type's values can be in a record: it is a component, and copying its bytes copies it all.
func (t *Type) Packable() bool { return t.Role == Component && !t.Shape.Pointers }

// With returns the packing that has a value of t at its end as well.
func (p Packing) With(t *Type) Packing {
	p.Fields = append(slices.Clip(p.Fields), PackedField{t, p.Size, t.Value.Size})
	p.Size += (t.Value.Size + 7) &^ 7
	p.Entities = p.Entities || t.Shape.Entities
	return p
}

// Record returns the address of record i, which must exist.
func (p *Packing) Record(records unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(records, uintptr(i)*p.Size)
}

// EachPlaceholder shows the visitor the placeholders in n records.
func (p *Packing) EachPlaceholder(records unsafe.Pointer, n int, v EntityVisitor) {
	for i := 0; i < n && p.Entities; i++ {
		for _, f := range p.Fields {
			if shape := f.Type.Shape; shape.Entities {
				shape.EachPlaceholder(unsafe.Add(p.Record(records, i), f.Offset), 1, v)
			}
		}
	}
}

// Unpack writes a record's values to a row that has their types.
func (s *Store) Unpack(p *Packing, record unsafe.Pointer, table, row uint32) {
	for i := range p.Fields {
		f := &p.Fields[i]
		CopyPlain(f.Type.Columns[table].Write(row, s.Version), unsafe.Add(record, f.Offset), f.Size)
	}
}

// unpackRows writes n records to new rows, column by column.
func (p *Packing) unpackRows(records unsafe.Pointer, t *Table, first, n int) {
	for _, f := range p.Fields {
		to, from := f.Type.Columns[t.ID].Row(uint32(first)), unsafe.Add(records, f.Offset)
		switch f.Size {
		case 0:
		case 4:
			gather(unsafe.Slice((*uint32)(to), n), from, p.Size)
		case 8:
			gather(unsafe.Slice((*uint64)(to), n), from, p.Size)
		case 16:
			gather(unsafe.Slice((*twoWords)(to), n), from, p.Size)
		default:
			for i := range n {
				CopyPlain(unsafe.Add(to, uintptr(i)*f.Size), p.Record(from, i), f.Size)
			}
		}
	}
}

func gather[T any](to []T, from unsafe.Pointer, stride uintptr) {
	for i := range to {
		to[i] = *(*T)(unsafe.Add(from, uintptr(i)*stride))
	}
}

// CopyPlain copies a value that has no pointer.
func CopyPlain(dst, src unsafe.Pointer, size uintptr) {
	inlined(func() {
		if IsSmall(size) {
			CopySmall(dst, src, size)
		} else {
			copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
		}
	})
}

// IsSmall reports whether a value has 8 to 16 bytes, and so is two words that may overlap.
func IsSmall(size uintptr) bool { return size-8 <= 8 }

// CopySmall is [CopyPlain] for a value that [IsSmall].
func CopySmall(dst, src unsafe.Pointer, size uintptr) {
	*(*uint64)(dst), *(*uint64)(unsafe.Add(dst, size-8)) = *(*uint64)(src), *(*uint64)(unsafe.Add(src, size-8))
}
