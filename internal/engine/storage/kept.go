package storage

import (
	"errors"
	"reflect"
	"unsafe"
)

// reflected is the memory of a type that is known only at run time.
type reflected struct{ elem reflect.Type }

func (r reflected) Make(n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(r.elem), n, n).UnsafePointer()
}

func (r reflected) Copy(dst, src unsafe.Pointer, n int) {
	if n == 1 {
		reflect.NewAt(r.elem, dst).Elem().Set(reflect.NewAt(r.elem, src).Elem())
	} else if n > 1 {
		reflect.Copy(reflect.SliceAt(r.elem, dst, n), reflect.SliceAt(r.elem, src, n))
	}
}

func (r reflected) Clear(p unsafe.Pointer, n int) {
	if n == 1 {
		reflect.NewAt(r.elem, p).Elem().SetZero()
	} else if n > 1 {
		reflect.SliceAt(r.elem, p, n).Clear()
	}
}

// KeptType returns a type to hold plain values that a save describes and the program does not.
func KeptType(role Role, goType reflect.Type) *Type {
	row := reflect.StructOf([]reflect.StructField{
		{Name: "List", Type: reflect.TypeFor[List]()},
		{Name: "Inline", Type: reflect.ArrayOf(PointerInline, goType)},
	})
	t := NewType(role, goType, reflected{goType}, reflected{row})
	t.Kept = true
	return t
}

// KeptBytes returns a type to hold what an unknown type's encoder wrote, as a string. It hashes and saves as the
// unknown type would.
func KeptBytes(role Role) *Type {
	t := Describe[string](role)
	t.Kept = true
	t.Encode = func(p unsafe.Pointer, w *Writer) { w.out = append(w.out, *(*string)(p)...) }
	return t
}

// fixed reports whether the shape has no string or slice. A kept type agrees with its original in this, whatever
// blank fields that had, so a hash may depend on it.
func (s *Shape) fixed() bool {
	return s.EachTail(func(Tail) error { return errors.ErrUnsupported }) == nil
}

// Twin returns a type with the description of t, no values and no store.
func (t *Type) Twin() *Type {
	var links *Links
	if t.Links != nil {
		links = &Links{Cascade: t.Links.Cascade, Acyclic: t.Links.Acyclic}
	}
	return &Type{
		Row: t.Row, Value: t.Value, Shape: t.Shape, Inline: t.Inline, Encode: t.Encode, Decode: t.Decode,
		Name: t.Name, Module: t.Module, Role: t.Role, InPlace: t.InPlace, Transient: t.Transient,
		Kept: t.Kept, KeptVersion: t.KeptVersion, Local: t.Local, Links: links, CopyValue: t.CopyValue, undecided: t.undecided,
	}
}

// Include adds a type to the store, where neither its name nor its Go type will find it.
func (s *Store) Include(t *Type) *Type {
	if t.Role == Singleton {
		t.Single = t.Value.Make(1)
	}
	t.ID, t.alone = len(s.Types), s.recipes.extended(t)
	s.Types = append(s.Types, t)
	if t.classify(); t.Links != nil {
		s.addRelation(t)
	}
	return t
}

// InUse reports whether the store has any value of the type.
func (s *Store) InUse(t *Type) bool {
	if t.Role == Singleton || t.InPlace {
		return t.Present || t.Count > 0
	}
	for id, c := range t.Columns {
		if c != nil && s.Tables[id].Len() > 0 {
			return true
		}
	}
	return false
}

// Holders returns the number of entities that have the type.
func (s *Store) Holders(t *Type) int {
	n := t.Count
	for id, c := range t.Columns {
		if c != nil && !t.InPlace {
			n += s.Tables[id].Len()
		}
	}
	return n
}

// Storable returns an error if the store has a value that is not [Type.Storable].
func (s *Store) Storable() error {
	for _, t := range s.Types {
		if t.Shape.Opaque && s.InUse(t) {
			if err := t.Storable(); err != nil {
				return err
			}
		}
	}
	return nil
}

// VersionOf returns the version of its module in which a type's values are written.
func (s *Store) VersionOf(t *Type) uint32 {
	if m := s.Modules[t.Module]; m != nil && !t.Kept {
		return m.Version
	}
	return t.KeptVersion
}

// copyHeader gives s the state of src that lies outside its index, tables and types.
func (s *Store) copyHeader(src *Store) {
	s.Tick, s.Version = src.Tick, src.Version
	s.Structure++
	for _, c := range s.Clocks {
		*c = Clock{}
	}
	for name, c := range src.Clocks {
		*s.Clock(name) = *c
	}
	for name, m := range s.Modules {
		if m.Kept && src.Modules[name] != m {
			delete(s.Modules, name)
		}
	}
	for name, m := range src.Modules {
		if m.Kept && s.Modules[name] == nil {
			s.Modules[name] = m
		}
	}
}
