//go:build !purego

#include "kinds_amd64.h"

// SI is the column, CX the number of blocks left, and DI where sums or marks go. R8 and R9 point at lo and hi, which are
// kept in Y4 to Y6 and in Y7 to Y9.

#define LOAD(from, A, B, C) VMOVUPS (from), A; VMOVUPS 32(from), B; VMOVUPS 64(from), C
#define STORE(A, B, C, to)  VMOVUPS A, (to); VMOVUPS B, 32(to); VMOVUPS C, 64(to)
#define LOAD_BOUNDS         LOAD(R8, Y4, Y5, Y6); LOAD(R9, Y7, Y8, Y9)
#define NEXT_BLOCK          ADDQ $const_blockBytes, SI; DECQ CX; JNE loop
#define RETURN              VZEROUPPER; RET

// A floating-point MIN or MAX gives the operand that is written first if the two are equal or either is a NaN. So CLAMP
// writes the column's value first, and MIN_MAX the bound.

#define CLAMP(NAME, MIN, MAX) \
TEXT NAME(SB), NOSPLIT, $0; \
	LOAD_BOUNDS; \
loop: \
	MAX (SI), Y4, Y0;   MIN Y0, Y7, Y0; \
	MAX 32(SI), Y5, Y1; MIN Y1, Y8, Y1; \
	MAX 64(SI), Y6, Y2; MIN Y2, Y9, Y2; \
	STORE(Y0, Y1, Y2, SI); \
	NEXT_BLOCK; \
	RETURN

CLAMP(clampFloat32<>, VMINPS, VMAXPS)
CLAMP(clampFloat64<>, VMINPD, VMAXPD)
CLAMP(clampInt32<>, VPMINSD, VPMAXSD)

TEXT ·clampBlocks(SB), NOSPLIT, $0-40
	MOVQ k+0(FP), AX
	MOVQ column+8(FP), SI
	MOVQ blocks+16(FP), CX
	MOVQ lo+24(FP), R8
	MOVQ hi+32(FP), R9
	BY_KIND(clampFloat32<>, clampFloat64<>, clampInt32<>)

#define MIN_MAX(NAME, MIN, MAX) \
TEXT NAME(SB), NOSPLIT, $0; \
loop: \
	LOAD(SI, Y0, Y1, Y2); \
	MIN Y4, Y0, Y4; MAX Y7, Y0, Y7; \
	MIN Y5, Y1, Y5; MAX Y8, Y1, Y8; \
	MIN Y6, Y2, Y6; MAX Y9, Y2, Y9; \
	NEXT_BLOCK; \
	STORE(Y4, Y5, Y6, R8); \
	STORE(Y7, Y8, Y9, R9); \
	RETURN

MIN_MAX(minMaxFloat32<>, VMINPS, VMAXPS)
MIN_MAX(minMaxFloat64<>, VMINPD, VMAXPD)
MIN_MAX(minMaxInt32<>, VPMINSD, VPMAXSD)

#define REPEAT(from, A, B, C) VMOVQ from, X0; VPBROADCASTQ X0, A; VMOVUPS A, B; VMOVUPS A, C

TEXT ·minMaxBlocks(SB), NOSPLIT, $0-56
	MOVQ k+0(FP), AX
	MOVQ column+8(FP), SI
	MOVQ blocks+16(FP), CX
	MOVQ least+24(FP), BX
	MOVQ greatest+32(FP), DX
	MOVQ lo+40(FP), R8
	MOVQ hi+48(FP), R9
	REPEAT(DX, Y4, Y5, Y6)
	REPEAT(BX, Y7, Y8, Y9)
	BY_KIND(minMaxFloat32<>, minMaxFloat64<>, minMaxInt32<>)

#define ZERO(A, B, C) VPXOR A, A, A; VPXOR B, B, B; VPXOR C, C, C

#define SUM(NAME, PLUS) \
TEXT NAME(SB), NOSPLIT, $0; \
	ZERO(Y0, Y1, Y2); \
loop: \
	PLUS (SI), Y0, Y0; \
	PLUS 32(SI), Y1, Y1; \
	PLUS 64(SI), Y2, Y2; \
	NEXT_BLOCK; \
	STORE(Y0, Y1, Y2, DI); \
	RETURN

SUM(sumFloat32<>, VADDPS)
SUM(sumFloat64<>, VADDPD)

#define ADD_WIDENED(at, V) VPMOVSXDQ at(SI), Y6; VPADDQ Y6, V, V

TEXT sumInt32<>(SB), NOSPLIT, $0
	ZERO(Y0, Y1, Y2)
	ZERO(Y3, Y4, Y5)

loop:
	ADD_WIDENED(0, Y0)
	ADD_WIDENED(16, Y1)
	ADD_WIDENED(32, Y2)
	ADD_WIDENED(48, Y3)
	ADD_WIDENED(64, Y4)
	ADD_WIDENED(80, Y5)
	NEXT_BLOCK
	STORE(Y0, Y1, Y2, DI)
	ADDQ $const_blockBytes, DI
	STORE(Y3, Y4, Y5, DI)
	RETURN

TEXT ·sumBlocks(SB), NOSPLIT, $0-32
	MOVQ k+0(FP), AX
	MOVQ column+8(FP), SI
	MOVQ blocks+16(FP), CX
	MOVQ sums+24(FP), DI
	BY_KIND(sumFloat32<>, sumFloat64<>, sumInt32<>)

// These set the lanes of OUT in which A <= B is false, as it is beside a NaN.
#define ABOVE_FLOAT32(A, B, OUT) VCMPPS $0x16, B, A, OUT
#define ABOVE_FLOAT64(A, B, OUT) VCMPPD $0x16, B, A, OUT
#define ABOVE_INT32(A, B, OUT)   VPCMPGTD B, A, OUT

#define MARK_VECTOR(ABOVE, V, LO, HI, at) \
	ABOVE(LO, V, Y3); \
	ABOVE(V, HI, V); \
	VPOR      Y3, V, V; \
	VMOVMSKPS V, AX; \
	MOVB      AX, at(DI)

#define MARK(NAME, ABOVE) \
TEXT NAME(SB), NOSPLIT, $0; \
	LOAD_BOUNDS; \
loop: \
	LOAD(SI, Y0, Y1, Y2); \
	MARK_VECTOR(ABOVE, Y0, Y4, Y7, 0); \
	MARK_VECTOR(ABOVE, Y1, Y5, Y8, 1); \
	MARK_VECTOR(ABOVE, Y2, Y6, Y9, 2); \
	ADDQ $const_markBytes, DI; \
	NEXT_BLOCK; \
	RETURN

MARK(markFloat32<>, ABOVE_FLOAT32)
MARK(markFloat64<>, ABOVE_FLOAT64)
MARK(markInt32<>, ABOVE_INT32)

TEXT ·markBlocks(SB), NOSPLIT, $0-48
	MOVQ k+0(FP), AX
	MOVQ column+8(FP), SI
	MOVQ blocks+16(FP), CX
	MOVQ lo+24(FP), R8
	MOVQ hi+32(FP), R9
	MOVQ marks+40(FP), DI
	BY_KIND(markFloat32<>, markFloat64<>, markInt32<>)
