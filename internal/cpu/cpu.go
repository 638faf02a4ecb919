// Package cpu says which vector instructions the project's assembly may use. Under the build tag purego it may use none.
package cpu

// These are set before main starts. Only tests change them, to compare a kernel with its portable twin.
//
// On amd64, GODEBUG=cpu.avx2=off and cpu.avx512f=off turn them off, as they do for Go's own assembly.
var (
	// AVX2 implies FMA, which came with it.
	AVX2 bool
	// AVX512 implies AVX2. It is false on Intel's processors before Ice Lake, which lower their clock to run it.
	AVX512 bool
	NEON   bool
)
