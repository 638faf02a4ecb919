//go:build !purego

package cpu

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestDetectionAgreesWithLinux(t *testing.T) {
	info, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		t.Skip(err)
	}
	flags := strings.Fields(string(info))
	avx2, avx512 := detect("")
	if avx2 != slices.Contains(flags, "avx2") || avx512 != slices.Contains(flags, "avx512_vbmi2") {
		t.Errorf("found AVX2 %t and AVX-512 %t, but Linux lists\n%s", avx2, avx512, info)
	}
}

func TestGODEBUGTurnsFeaturesOff(t *testing.T) {
	avx2, avx512 := detect("")
	for godebug, want := range map[string][2]bool{
		"gctrace=1":                   {avx2, avx512},
		"gctrace=1,cpu.avx2=off":      {false, false},
		"cpu.avx512f=off":             {avx2, false},
		"cpu.all=off":                 {false, false},
		"cpu.all=off,cpu.avx2=on":     {avx2, false},
		"cpu.avx2=off,cpu.all=on,x=1": {avx2, avx512},
	} {
		if narrow, wide := detect(godebug); [2]bool{narrow, wide} != want {
			t.Errorf("GODEBUG=%s gives AVX2 %t and AVX-512 %t, want %v", godebug, narrow, wide, want)
		}
	}
}
