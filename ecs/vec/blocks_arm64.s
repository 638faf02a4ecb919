//go:build !purego

#include "neon_arm64.h"

// R1 is the column, R2 the number of blocks left, and R5 where sums or marks go. R3 and R4 point at lo and hi.
// A block is in V0 to V5, so lane group v has its lo in v+8 and its hi in v+16.

#define LOAD(from, A, B, C, D, E, F) VLD1.P 48(from), [A.B16, B.B16, C.B16]; VLD1.P 48(from), [D.B16, E.B16, F.B16]
#define STORE(A, B, C, D, E, F, to)  VST1.P [A.B16, B.B16, C.B16], 48(to); VST1.P [D.B16, E.B16, F.B16], 48(to)
#define LOAD_BLOCK                   LOAD(R1, V0, V1, V2, V3, V4, V5)
#define LOAD_BOUNDS                  LOAD(R3, V8, V9, V10, V11, V12, V13); LOAD(R4, V16, V17, V18, V19, V20, V21)
#define EACH(STEP, op)               STEP(0, op); STEP(1, op); STEP(2, op); STEP(3, op); STEP(4, op); STEP(5, op)
#define NEXT_BLOCK                   SUBS $1, R2; BNE loop

// REPLACE sets d to n where a > b. NEON's own minimum and maximum would treat NaNs and zeros unlike Go's comparisons.
#define REPLACE(GREATER, a, b, n, d) OP(GREATER, a, b, 6); OP(BIT_16B, n, 6, d)

#define CLAMP_STEP(v, GREATER) REPLACE(GREATER, v+8, v, v+8, v); REPLACE(GREATER, v, v+16, v+16, v)

#define CLAMP(NAME, GREATER) \
TEXT NAME(SB), NOSPLIT, $0; \
	LOAD_BOUNDS; \
	MOVD R1, R5; \
loop: \
	LOAD_BLOCK; \
	EACH(CLAMP_STEP, GREATER); \
	STORE(V0, V1, V2, V3, V4, V5, R5); \
	NEXT_BLOCK; \
	RET

CLAMP(clampFloat32<>, FCMGT_4S)
CLAMP(clampFloat64<>, FCMGT_2D)
CLAMP(clampInt32<>, CMGT_4S)

TEXT ·clampBlocks(SB), NOSPLIT, $0-40
	MOVD k+0(FP), R0
	MOVD column+8(FP), R1
	MOVD blocks+16(FP), R2
	MOVD lo+24(FP), R3
	MOVD hi+32(FP), R4
	BY_KIND(clampFloat32<>, clampFloat64<>, clampInt32<>)

#define MIN_MAX_STEP(v, GREATER) REPLACE(GREATER, v+8, v, v, v+8); REPLACE(GREATER, v, v+16, v, v+16)

#define MIN_MAX(NAME, GREATER) \
TEXT NAME(SB), NOSPLIT, $0; \
loop: \
	LOAD_BLOCK; \
	EACH(MIN_MAX_STEP, GREATER); \
	NEXT_BLOCK; \
	STORE(V8, V9, V10, V11, V12, V13, R3); \
	STORE(V16, V17, V18, V19, V20, V21, R4); \
	RET

MIN_MAX(minMaxFloat32<>, FCMGT_4S)
MIN_MAX(minMaxFloat64<>, FCMGT_2D)
MIN_MAX(minMaxInt32<>, CMGT_4S)

// COPY sets v+base to V6.
#define COPY(v, base) OP(AND_16B, 6, 6, v+base)

TEXT ·minMaxBlocks(SB), NOSPLIT, $0-56
	MOVD k+0(FP), R0
	MOVD column+8(FP), R1
	MOVD blocks+16(FP), R2
	MOVD least+24(FP), R5
	MOVD greatest+32(FP), R6
	MOVD lo+40(FP), R3
	MOVD hi+48(FP), R4
	VDUP R6, V6.D2
	EACH(COPY, 8)
	VDUP R5, V6.D2
	EACH(COPY, 16)
	BY_KIND(minMaxFloat32<>, minMaxFloat64<>, minMaxInt32<>)

#define SUM_STEP(v, PLUS) OP(PLUS, v+8, v, v+8)

#define SUM(NAME, PLUS) \
TEXT NAME(SB), NOSPLIT, $0; \
loop: \
	LOAD_BLOCK; \
	EACH(SUM_STEP, PLUS); \
	NEXT_BLOCK; \
	STORE(V8, V9, V10, V11, V12, V13, R5); \
	RET

SUM(sumFloat32<>, FADD_4S)
SUM(sumFloat64<>, FADD_2D)

#define ADD_WIDENED(v, base) OP(SADDW, 2*v+base, v, 2*v+base); OP(SADDW2, 2*v+base+1, v, 2*v+base+1)

TEXT sumInt32<>(SB), NOSPLIT, $0
loop:
	LOAD_BLOCK
	EACH(ADD_WIDENED, 8)
	NEXT_BLOCK
	STORE(V8, V9, V10, V11, V12, V13, R5)
	STORE(V14, V15, V16, V17, V18, V19, R5)
	RET

TEXT ·sumBlocks(SB), NOSPLIT, $0-32
	MOVD k+0(FP), R0
	MOVD column+8(FP), R1
	MOVD blocks+16(FP), R2
	MOVD sums+24(FP), R5
	VEOR V6.B16, V6.B16, V6.B16
	EACH(COPY, 8)
	EACH(COPY, 14)
	BY_KIND(sumFloat32<>, sumFloat64<>, sumInt32<>)

// NEON cannot gather a bit from each lane. So each 32 bits of a block have their mark's value in V24 to V29, and the
// values of those that are inside are added up in V7.
#define MARK_VALUES(v) DATA markValues<>+(16*v)(SB)/8, $(0x200000001<<(4*v)); DATA markValues<>+(16*v+8)(SB)/8, $(0x800000004<<(4*v))
MARK_VALUES(0)
MARK_VALUES(1)
MARK_VALUES(2)
MARK_VALUES(3)
MARK_VALUES(4)
MARK_VALUES(5)
GLOBL markValues<>(SB), RODATA|NOPTR, $const_blockBytes

#define MARK_STEP(v, AT_LEAST) \
	OP(AT_LEAST, v, v+8, 6); \
	OP(AT_LEAST, v+16, v, v); \
	OP(AND_16B, v, 6, v); \
	OP(BIT_16B, v, v+24, 7)

#define MARK(NAME, AT_LEAST) \
TEXT NAME(SB), NOSPLIT, $0; \
	LOAD_BOUNDS; \
	MOVD $markValues<>(SB), R6; \
	LOAD(R6, V24, V25, V26, V27, V28, V29); \
loop: \
	LOAD_BLOCK; \
	VEOR V7.B16, V7.B16, V7.B16; \
	EACH(MARK_STEP, AT_LEAST); \
	VADDV  V7.S4, V7; \
	VMOV   V7.S[0], R6; \
	MVNW   R6, R6; \
	MOVW.P R6, const_markBytes(R5); \
	NEXT_BLOCK; \
	RET

MARK(markFloat32<>, FCMGE_4S)
MARK(markFloat64<>, FCMGE_2D)
MARK(markInt32<>, CMGE_4S)

TEXT ·markBlocks(SB), NOSPLIT, $0-48
	MOVD k+0(FP), R0
	MOVD column+8(FP), R1
	MOVD blocks+16(FP), R2
	MOVD lo+24(FP), R3
	MOVD hi+32(FP), R4
	MOVD marks+40(FP), R5
	BY_KIND(markFloat32<>, markFloat64<>, markInt32<>)
