//go:build !purego

package cpu

import (
	"os"
	"strings"
)

func init() { AVX2, AVX512 = detect(os.Getenv("GODEBUG")) }

func detect(godebug string) (avx2, avx512 bool) {
	const (
		osxsave, avx = 1 << 27, 1 << 28 // leaf 1, ECX
		fma          = 1 << 12          // leaf 1, ECX
		hasAVX2      = 1 << 5           // leaf 7, EBX
		foundation   = 1 << 16          // leaf 7, EBX
		vbmi2        = 1 << 6           // leaf 7, ECX; it came with Ice Lake and Zen 4
		ymm, zmm     = 0x06, 0xe6       // XCR0
	)
	has := func(bits, wanted uint32) bool { return bits&wanted == wanted }
	lastLeaf, _, _ := cpuid(0)
	if _, _, c := cpuid(1); lastLeaf < 7 || !has(c, osxsave|avx|fma) {
		return false, false
	}
	_, b, c := cpuid(7)
	saved := savedRegisters()
	avx2 = has(saved, ymm) && has(b, hasAVX2) && allowed(godebug, "avx2")
	return avx2, avx2 && has(saved, zmm) && has(b, foundation) && has(c, vbmi2) && allowed(godebug, "avx512f")
}

// allowed follows the runtime, for which the last setting that covers a feature counts.
func allowed(godebug, feature string) bool {
	on := true
	for setting := range strings.SplitSeq(godebug, ",") {
		switch setting {
		case "cpu.all=off", "cpu." + feature + "=off":
			on = false
		case "cpu.all=on", "cpu." + feature + "=on":
			on = true
		}
	}
	return on
}

func cpuid(leaf uint32) (a, b, c uint32)

// savedRegisters returns XCR0, which has a bit for each kind of register that the operating system keeps for a thread.
// It faults on a processor without OSXSAVE.
func savedRegisters() uint32
