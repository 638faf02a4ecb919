//go:build !purego

package cpu

// Go runs on no arm64 processor that lacks NEON.
func init() { NEON = true }
