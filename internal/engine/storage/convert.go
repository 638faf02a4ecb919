package storage

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/borough/borough/internal/parallel"
)

// Migrate gives a staged type the layout of another, and carries its values over by field name. It fails, naming the
// field, if the change could lose a value.
func (s *Store) Migrate(t, like *Type, workers int) error {
	convert := func(_, _ unsafe.Pointer) {}
	if !t.Transient && !like.Transient {
		var err error
		if convert, err = converter(t.Shape, like.Shape, t.Name); err != nil {
			return err
		}
	}
	return s.changeLayout(t, like, workers, func(dst, src unsafe.Pointer, _ *Reader) error {
		convert(dst, src)
		return nil
	})
}

// DecodeKept gives a staged type from [KeptBytes] the layout of one that decodes itself, and decodes every value.
func (s *Store) DecodeKept(t, like *Type, version uint32, workers int) error {
	return s.changeLayout(t, like, workers, func(dst, src unsafe.Pointer, r *Reader) error {
		text := *(*string)(src)
		return like.decode(dst, r, unsafe.Slice(unsafe.StringData(text), len(text)), version)
	})
}

// decode fills in a zero value, and fails unless the decoder reads exactly the bytes given.
func (t *Type) decode(p unsafe.Pointer, r *Reader, in []byte, version uint32) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: Decode panicked on a value written by version %d: %v", t.Name, version, cause)
		}
	}()
	r.Reset(in, version)
	switch err := t.Decode(p, r); {
	case r.Overrun():
		return fmt.Errorf("%s: Decode read past the %d bytes of a value written by version %d", t.Name, len(in), version)
	case err != nil:
		return fmt.Errorf("%s: %w", t.Name, err)
	case r.Left() > 0:
		return fmt.Errorf("%s: Decode left %d of the %d bytes of a value written by version %d unread",
			t.Name, r.Left(), len(in), version)
	}
	return nil
}

// changeLayout gives t the layout of like, with each value made from the old one.
func (s *Store) changeLayout(t, like *Type, workers int, convert func(dst, src unsafe.Pointer, r *Reader) error) error {
	old := t.Twin()
	old.Single = t.Single
	old.spills.takeOver(&t.spills)
	t.spills.takeOver(&spills{})
	t.Row, t.Value, t.Shape, t.Inline, t.Transient = like.Row, like.Value, like.Shape, like.Inline, like.Transient
	if t.Role == Singleton {
		t.Single = t.Value.Make(1)
		return convert(t.Single, old.Single, &Reader{})
	}
	convertRow := func(dst, src unsafe.Pointer, r *Reader) error {
		if t.Role != Buffer {
			return convert(dst, src, r)
		}
		from, n := old.Values(src)
		list := (*List)(dst)
		t.Reserve(list, n)
		list.Len = uint32(n)
		for i := range n {
			if err := convert(t.Value.At(t.Elements(list), i), old.Value.At(from, i), r); err != nil {
				return err
			}
		}
		return nil
	}
	for id, c := range t.Columns {
		if c == nil {
			continue
		}
		table, from := s.Tables[id], c.Data
		c.Memory, c.Data = t.Row, t.Row.Make(cap(table.Entities))
		err := eachInParallel(Blocks(table.Len()), workers, func(block int) error {
			var r Reader
			for row := block * BlockRows; row < min(table.Len(), (block+1)*BlockRows); row++ {
				if !c.Has(uint32(row)) {
					continue
				}
				if err := convertRow(c.Row(uint32(row)), old.Row.At(from, row), &r); err != nil {
					return fmt.Errorf("entity %dv%d: %w", table.Entities[row].Index, table.Entities[row].Gen, err)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachInParallel calls do for every number below n, and returns the error of the lowest that failed.
func eachInParallel(n, workers int, do func(int) error) error {
	errs := make([]error, n)
	parallel.Batches(workers, n, 1, func(_ int, batches iter.Seq2[int, int]) {
		for i := range batches {
			errs[i] = do(i)
		}
	})
	return cmp.Or(errs...)
}

// conversion fills in the zero value at dst from the one at src, which it may take memory from.
type conversion = func(dst, src unsafe.Pointer)

var errLossy = errors.New("which cannot hold every saved value: " +
	"restore it, or add the new field under another name and fill it in a migration")

func converter(from, to *Shape, path string) (conversion, error) {
	sequence := from.Kind == reflect.Array || from.Kind == reflect.Slice
	switch {
	case from.Entity && to.Entity:
		return func(dst, src unsafe.Pointer) { *(*Entity)(dst) = *(*Entity)(src) }, nil
	case from.Entity || to.Entity:
	case from.Kind == reflect.Struct && to.Kind == reflect.Struct:
		return structConverter(from, to, path)
	case sequence && to.Kind == reflect.Slice, from.Kind == reflect.Array && to.Kind == from.Kind && to.Len >= from.Len:
		return sequenceConverter(from, to, path)
	case from.Kind == reflect.String && to.Kind == reflect.String:
		return func(dst, src unsafe.Pointer) { *(*string)(dst) = *(*string)(src) }, nil
	case !sequence && from.Kind == to.Kind:
		return func(dst, src unsafe.Pointer) { copy(to.bytes(dst, 1), from.bytes(src, 1)) }, nil
	case widens(from, to):
		return numberConverter(from, to), nil
	}
	return nil, fmt.Errorf("%s was saved as %s and is now %s, %w", path, from.outline(), to.outline(), errLossy)
}

func (s *Shape) outline() string {
	switch {
	case s.Entity:
		return "an entity"
	case s.Kind == reflect.Array:
		return fmt.Sprintf("an array of %d", s.Len)
	case s.Kind == reflect.Slice || s.Kind == reflect.Struct:
		return "a " + s.Kind.String()
	}
	return s.Go.String()
}

// structConverter matches each field to the saved one of its name, or else to one that its "was" tag names.
func structConverter(from, to *Shape, path string) (conversion, error) {
	saved := func(name string) int {
		return slices.IndexFunc(from.Fields, func(f Field) bool { return f.Name == strings.TrimSpace(name) })
	}
	sources, renamed := make([]int, len(to.Fields)), map[int]bool{}
	for i, f := range to.Fields {
		sources[i] = saved(f.Name)
		for name := range strings.SplitSeq(f.Tag.Get("was"), ",") {
			if sources[i] < 0 {
				sources[i] = saved(name)
				renamed[sources[i]] = true
			}
		}
	}
	type step struct {
		convert  conversion
		dst, src uintptr
	}
	var steps []step
	for i, f := range to.Fields {
		// A field that has taken over the old name of another is new.
		if sources[i] < 0 || renamed[sources[i]] && from.Fields[sources[i]].Name == f.Name {
			continue
		}
		source := from.Fields[sources[i]]
		convert, err := converter(source.Shape, f.Shape, path+"."+f.Name)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step{convert, f.Offset, source.Offset})
	}
	return func(dst, src unsafe.Pointer) {
		for _, s := range steps {
			s.convert(unsafe.Add(dst, s.dst), unsafe.Add(src, s.src))
		}
	}, nil
}

func sequenceConverter(from, to *Shape, path string) (conversion, error) {
	convert, err := converter(from.Elem, to.Elem, path+"[]")
	return func(dst, src unsafe.Pointer) {
		first, n := from.elements(src)
		if to.Kind == reflect.Slice && n > 0 {
			header := (*sliceHeader)(dst)
			*header = sliceHeader{to.Elem.allocate(n), n, n}
			dst = header.data
		}
		for i := range n {
			convert(to.Elem.at(dst, i), from.Elem.at(first, i))
		}
	}, err
}

type numberClass uint8

const (
	notNumber numberClass = iota
	unsigned
	signed
	floating
	complexNumber
)

// number returns a shape's class, and how many binary digits of magnitude it holds exactly. Each class holds the
// values of those before it, given the digits.
func (s *Shape) number() (class numberClass, digits int) {
	switch k := s.Kind; {
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return unsigned, 8 * int(s.Size)
	case k >= reflect.Int && k <= reflect.Int64:
		return signed, 8*int(s.Size) - 1
	case k == reflect.Float32:
		return floating, 24
	case k == reflect.Float64:
		return floating, 53
	case k == reflect.Complex64:
		return complexNumber, 24
	case k == reflect.Complex128:
		return complexNumber, 53
	}
	return notNumber, 0
}

func widens(from, to *Shape) bool {
	a, aDigits := from.number()
	b, bDigits := to.number()
	return a != notNumber && a <= b && aDigits <= bDigits && (a == complexNumber) == (b == complexNumber)
}

func numberConverter(from, to *Shape) conversion {
	class, _ := from.number()
	if target, _ := to.number(); target > signed {
		return func(dst, src unsafe.Pointer) {
			reflect.NewAt(to.Go, dst).Elem().Set(reflect.NewAt(from.Go, src).Elem().Convert(to.Go))
		}
	}
	return func(dst, src unsafe.Pointer) {
		wide, narrow := to.bytes(dst, 1), from.bytes(src, 1)
		copy(wide, narrow)
		if class == signed && int8(narrow[len(narrow)-1]) < 0 {
			for i := len(narrow); i < len(wide); i++ {
				wide[i] = 0xff
			}
		}
	}
}
