//go:build (amd64 || arm64) && !purego

package vec

import "unsafe"

// Each kernel needs a positive number of whole vectors or blocks, at any alignment. A uint64 is made by [filledWith].

//go:noescape
func addVectors(k kind, dst, src unsafe.Pointer, bytes int)

//go:noescape
func addScaledVectors(k kind, dst, src unsafe.Pointer, bytes int, factor uint64)

//go:noescape
func scaleVectors(k kind, column unsafe.Pointer, bytes int, factor uint64)

//go:noescape
func clampBlocks(k kind, column unsafe.Pointer, blocks int, lo, hi *block)

// minMaxBlocks stores each lane's bounds. A lane of NaNs has greatest in lo, and least in hi.
//
//go:noescape
func minMaxBlocks(k kind, column unsafe.Pointer, blocks int, least, greatest uint64, lo, hi *block)

// sumBlocks stores each lane's sum, which for int32 is an int64.
//
//go:noescape
func sumBlocks(k kind, column unsafe.Pointer, blocks int, sums unsafe.Pointer)

// markBlocks stores [markBytes] for each block, and may overwrite one byte more.
//
//go:noescape
func markBlocks(k kind, column unsafe.Pointer, blocks int, lo, hi *block, marks *byte)
