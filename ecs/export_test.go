package ecs

// ShareAll hands even the smallest job to the pool, so that tests meet real concurrency.
func (w *World) ShareAll() { w.pool.ShareAll = true }

// Tables returns the number of tables, empty or not.
func (w *World) Tables() int { return len(w.store.Ordered) }

// AdvanceVersion has later writes stamped apart from earlier ones, as running a system does.
func (w *World) AdvanceVersion() { w.store.Version++ }

// Asleep reports whether a system's requirements will go untested until something wakes it.
func (w *World) Asleep(name string) bool {
	s := w.system(name)
	for other := range w.awakeIn(s.phase) {
		if other == s {
			return false
		}
	}
	return true
}
