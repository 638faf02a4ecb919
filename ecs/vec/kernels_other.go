//go:build !(amd64 || arm64) || purego

package vec

import "unsafe"

// These let the package compile without assembly, where [hasVectors] is false and nothing calls them.

const noKernels = "vec: this build has no vector kernels"

func addVectors(kind, unsafe.Pointer, unsafe.Pointer, int)                   { panic(noKernels) }
func addScaledVectors(kind, unsafe.Pointer, unsafe.Pointer, int, uint64)     { panic(noKernels) }
func scaleVectors(kind, unsafe.Pointer, int, uint64)                         { panic(noKernels) }
func clampBlocks(kind, unsafe.Pointer, int, *block, *block)                  { panic(noKernels) }
func minMaxBlocks(kind, unsafe.Pointer, int, uint64, uint64, *block, *block) { panic(noKernels) }
func sumBlocks(kind, unsafe.Pointer, int, unsafe.Pointer)                    { panic(noKernels) }
func markBlocks(kind, unsafe.Pointer, int, *block, *block, *byte)            { panic(noKernels) }
