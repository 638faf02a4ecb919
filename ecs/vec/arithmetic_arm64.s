//go:build !purego

#include "neon_arm64.h"

// R1 is the destination, R2 the source, R3 the number of bytes left, and R4 the factor.

// A formula updates V register v from the source in v+4 and the factor in V8.
#define ADD(v, PLUS, TIMES)        OP(PLUS, v, v+4, v)
#define ADD_SCALED(v, PLUS, TIMES) OP(TIMES, v+4, 8, v+4); OP(PLUS, v, v+4, v)
#define SCALE(v, PLUS, TIMES)      OP(TIMES, v, 8, v)

#define SOURCE_TWO()  VLD1.P 32(R2), [V4.B16, V5.B16]
#define SOURCE_FOUR() VLD1.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16]
#define NO_SOURCE()

// These set every bit of each NaN, which is what does not equal itself.
#define NAN_32(v) OP(FCMEQ_4S, v, v, v+4); OP(ORN_16B, v, v+4, v)
#define NAN_64(v) OP(FCMEQ_2D, v, v, v+4); OP(ORN_16B, v, v+4, v)
#define NO_NAN(v)

// LOOP takes 32 bytes if the number of vectors is odd, and then 64 at a time.
#define LOOP(NAME, FORMULA, TWO, FOUR, PLUS, TIMES, NAN) \
TEXT NAME(SB), NOSPLIT, $0; \
	VDUP R4, V8.D2; \
	TBZ  $5, R3, four; \
	VLD1 (R1), [V0.B16, V1.B16]; \
	TWO(); \
	FORMULA(0, PLUS, TIMES); NAN(0); \
	FORMULA(1, PLUS, TIMES); NAN(1); \
	VST1.P [V0.B16, V1.B16], 32(R1); \
	SUBS   $32, R3; \
	BEQ    done; \
four: \
	VLD1 (R1), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	FOUR(); \
	FORMULA(0, PLUS, TIMES); NAN(0); \
	FORMULA(1, PLUS, TIMES); NAN(1); \
	FORMULA(2, PLUS, TIMES); NAN(2); \
	FORMULA(3, PLUS, TIMES); NAN(3); \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R1); \
	SUBS   $64, R3; \
	BNE    four; \
done: \
	RET

#define LOOPS(FLOAT32, FLOAT64, INT32, FORMULA, TWO, FOUR) \
	LOOP(FLOAT32, FORMULA, TWO, FOUR, FADD_4S, FMUL_4S, NAN_32); \
	LOOP(FLOAT64, FORMULA, TWO, FOUR, FADD_2D, FMUL_2D, NAN_64); \
	LOOP(INT32, FORMULA, TWO, FOUR, ADD_4S, MUL_4S, NO_NAN)

LOOPS(addFloat32<>, addFloat64<>, addInt32<>, ADD, SOURCE_TWO, SOURCE_FOUR)
LOOPS(addScaledFloat32<>, addScaledFloat64<>, addScaledInt32<>, ADD_SCALED, SOURCE_TWO, SOURCE_FOUR)
LOOPS(scaleFloat32<>, scaleFloat64<>, scaleInt32<>, SCALE, NO_SOURCE, NO_SOURCE)

TEXT ·addVectors(SB), NOSPLIT, $0-32
	MOVD k+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD src+16(FP), R2
	MOVD bytes+24(FP), R3
	BY_KIND(addFloat32<>, addFloat64<>, addInt32<>)

TEXT ·addScaledVectors(SB), NOSPLIT, $0-40
	MOVD k+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD src+16(FP), R2
	MOVD bytes+24(FP), R3
	MOVD factor+32(FP), R4
	BY_KIND(addScaledFloat32<>, addScaledFloat64<>, addScaledInt32<>)

TEXT ·scaleVectors(SB), NOSPLIT, $0-32
	MOVD k+0(FP), R0
	MOVD column+8(FP), R1
	MOVD bytes+16(FP), R3
	MOVD factor+24(FP), R4
	BY_KIND(scaleFloat32<>, scaleFloat64<>, scaleInt32<>)
