//go:build !purego

package motion

import "golang.org/x/sys/cpu"

// step is the number of rows that the kernel takes at a time.
const step = 8

func advance(pos []Position, vel []Velocity) {
	done := 0
	if cpu.X86.HasAVX2 && len(pos) >= step {
		done = len(pos) &^ (step - 1)
		advanceAVX2(&pos[0], &vel[0], done)
	}
	portable(pos[done:], vel[done:])
}

// advanceAVX2 needs a positive multiple of step rows, at any alignment: a chunk can start on any row.
//
//go:noescape
func advanceAVX2(pos *Position, vel *Velocity, rows int)
