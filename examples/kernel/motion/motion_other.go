//go:build !amd64 || purego

package motion

func advance(pos []Position, vel []Velocity) { portable(pos, vel) }
