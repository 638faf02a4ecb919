#include "go_asm.h"
#include "textflag.h"

// BY_KIND jumps to the loop for the kind in AX. A loop finds its arguments in registers, and returns to the Go caller.
#define BY_KIND(FLOAT32, FLOAT64, INT32) \
	CMPQ AX, $const_kindFloat64; \
	JNE  2(PC); \
	JMP  FLOAT64(SB); \
	JGT  2(PC); \
	JMP  FLOAT32(SB); \
	JMP  INT32(SB)
