#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks most of NEON's arithmetic, so OP encodes it. Its operands are numbers of V registers, and it
// sets d to "n op m" over all 128 bits.
#define OP(op, n, m, d) WORD $(op | (m)<<16 | (n)<<5 | (d))

#define FADD_4S  0x4e20d400
#define FADD_2D  0x4e60d400
#define ADD_4S   0x4ea08400
#define FMUL_4S  0x6e20dc00
#define FMUL_2D  0x6e60dc00
#define MUL_4S   0x4ea09c00
#define FCMEQ_4S 0x4e20e400
#define FCMEQ_2D 0x4e60e400
#define FCMGE_4S 0x6e20e400
#define FCMGE_2D 0x6e60e400
#define CMGE_4S  0x4ea03c00
#define FCMGT_4S 0x6ea0e400
#define FCMGT_2D 0x6ee0e400
#define CMGT_4S  0x4ea03400
#define SADDW    0x0ea01000 // n plus the low two int32s of m, as int64s
#define SADDW2   0x4ea01000 // the same for the high two
#define AND_16B  0x4e201c00
#define ORN_16B  0x4ee01c00 // n | ^m
#define BIT_16B  0x6ea01c00 // n where m is set, and elsewhere d as it was

// BY_KIND jumps to the loop for the kind in R0. A loop finds its arguments in registers, and returns to the Go caller.
#define BY_KIND(FLOAT32, FLOAT64, INT32) \
	CMP $const_kindFloat64, R0; \
	BNE 2(PC); \
	JMP FLOAT64(SB); \
	BGT 2(PC); \
	JMP FLOAT32(SB); \
	JMP INT32(SB)
