package ecs

import (
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Value is a type together with a value, for Spawn, Add and Instantiate, which make one move for all that they are given:
//
//	cmd.Spawn(pos.Of(p), vel.Of(v), enemy)
//
// That allocates nothing, unless the call is made through the interface [Target]. There, use [Type.Spawn].
type Value[T any] struct {
	h     *handle
	value T
}

// Of returns the type with a value.
func (t Type[T]) Of(value T) Value[T] { return valueOf(t.h, value) }

func valueOf[T any](h *handle, value T) Value[T] {
	escape(value)
	return Value[T]{h, value}
}

func (v Value[T]) component() (*handle, access) { return v.h, givenValue }

func (v Value[T]) stage(c *Commands) (unsafe.Pointer, int) {
	t := v.h.typ.Recorded()
	if unsafe.Sizeof(v.value) == 0 {
		return unsafe.Pointer(&c.none), 1
	}
	p := c.valuesOf(t).Extend(&t.Value, 1)
	put(t, p, v.value)
	return p, 1
}

func (v Value[T]) stagePart(c *Commands) {
	c.world.mustOwn(v.h.world)
	c.parts = append(c.parts, storage.Part{})
	part := &c.parts[len(c.parts)-1]
	part.Type = v.h.typ
	part.Value, part.N = v.stage(c)
}

// BufferValue is to buffers what [Value] is to components.
type BufferValue[T any] struct {
	h      *handle
	values []T
}

// Of returns the type with a buffer that holds the values.
func (b BufferType[T]) Of(values ...T) BufferValue[T] {
	if len(values) > 0 {
		escape(values[0])
	}
	return BufferValue[T]{b.h, values}
}

func (v BufferValue[T]) component() (*handle, access) { return v.h, givenValue }

func (v BufferValue[T]) stage(c *Commands) (unsafe.Pointer, int) {
	_, p := stage(c, v.h.typ, v.values)
	return p, len(v.values)
}

// The compiler moves to the heap whatever a method is called on through an interface, which would cost an allocation for each
// Value. So the functions that take components hide them from it. That is safe because they keep nothing of a component but
// its handle, which is on the heap, and a copy of its value, whose pointers escape has already sent there.

//go:nosplit
//go:norace
//go:nocheckptr
func hidden(components []Component) []Component {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(components)))
	return unsafe.Slice(*(**Component)(unsafe.Pointer(&address)), len(components))
}

var never struct {
	happens bool
	sink    any
}

// escape makes the compiler keep on the heap all that a value points to.
func escape[T any](value T) {
	if never.happens {
		never.sink = value
	}
}

// stageParts copies the components into c, and returns them as parts. Those stay valid until c is reset, since a vector that
// grows leaves its old memory as it was.
func (c *Commands) stageParts(components []Component, removing bool) []storage.Part {
	first := len(c.parts)
	for _, component := range components {
		h, level := component.component()
		if h == nil {
			panicMisuse("a handle is unset: take it from the Setup or the World first")
		}
		c.world.mustOwn(h.world)
		// A whole part would be built on the stack and copied, which stalls the processor.
		c.parts = append(c.parts, storage.Part{})
		part := &c.parts[len(c.parts)-1]
		part.Type = h.typ
		switch {
		case removing:
		case level == givenValue:
			part.Value, part.N = component.stage(c)
		case h.typ.Links != nil:
			panicNoTarget(h.typ)
		}
	}
	return c.parts[first:]
}

func panicNoTarget(t *storage.Type) {
	panicMisuse("the relation " + t.Name + " was given without a target: pass the result of its To method")
}
