//go:build !purego

package vec

import "github.com/borough/borough/internal/cpu"

// hasAVX512 is for the assembly, which cannot spell the other package's path.
var hasAVX512 = &cpu.AVX512 //nolint:unused // The linter does not read assembly.
