//go:build !purego

package kernels

import "github.com/borough/borough/internal/cpu"

func firstAtMost(values []uint32, limit uint32) int {
	skipped := 0
	if cpu.AVX2 {
		skipped = skipAboveAVX2(values, limit)
	}
	return skipped + firstAtMostPortable(values[skipped:], limit)
}

// skipAboveAVX2 returns the index of the first value that is at most limit, or where fewer than 8 are left unread.
//
//go:noescape
func skipAboveAVX2(values []uint32, limit uint32) int
