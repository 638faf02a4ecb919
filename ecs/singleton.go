package ecs

import "github.com/borough/borough/internal/engine/storage"

// SingletonType is a handle to a singleton that gives no access to its value. It is a [Condition], which holds when the
// singleton is present.
type SingletonType[T any] struct{ h *handle }

// SingletonOf returns a handle to the singleton T that declares no access.
func SingletonOf[T any](s Scope) SingletonType[T] {
	return SingletonType[T]{take[T](s, storage.Singleton, noAccess)}
}

// Exists reports whether the world has a value.
func (s SingletonType[T]) Exists() bool { return s.h.typ.Present }

func (s SingletonType[T]) holds() bool { return s.Exists() }

func (s SingletonType[T]) rouses(system int) { s.h.world.alarm.Wait(&s.h.typ.Gained, system) }

func (s SingletonType[T]) owner() *World {
	if s.h == nil {
		return nil
	}
	return s.h.world
}

// Set gives the world the value, in place of any that it has.
func (s SingletonType[T]) Set(to Target, value T) {
	change(to, opSetSingleton, s.h, Entity{}, nil, value)
}

// Remove takes the value away, if there is one.
func (s SingletonType[T]) Remove(to Target) { change[T](to, opRemoveSingleton, s.h, Entity{}, nil) }

func (s SingletonType[T]) value() *T {
	if !s.Exists() {
		return nil
	}
	return (*T)(s.h.typ.Single)
}

// ReadSingleton is a handle that reads a singleton.
type ReadSingleton[T any] struct{ SingletonType[T] }

// ReadsSingleton is [Reads] for the singleton T.
func ReadsSingleton[T any](s Scope) ReadSingleton[T] {
	return ReadSingleton[T]{SingletonType[T]{take[T](s, storage.Singleton, readAccess)}}
}

// Get returns the value, which must not be changed, or nil if there is none.
func (r ReadSingleton[T]) Get(in Context) *T {
	c := in.context()
	c.checkAccess(r.h, readAccess)
	if c.world.checked {
		c.watch(r.h.typ, r.h.typ.Single, 1)
	}
	return r.value()
}

// WriteSingleton is a handle that reads and writes a singleton.
type WriteSingleton[T any] struct{ ReadSingleton[T] }

// WritesSingleton is [Writes] for the singleton T.
func WritesSingleton[T any](s Scope) WriteSingleton[T] {
	return WriteSingleton[T]{ReadSingleton[T]{SingletonType[T]{take[T](s, storage.Singleton, writeAccess)}}}
}

// Edit returns the value, to be changed, or nil if there is none.
func (w WriteSingleton[T]) Edit(in Exclusive) *T {
	in.context().checkAccess(w.h, writeAccess)
	return w.value()
}
