//go:build !purego

#include "kinds_amd64.h"

// DI is the destination, SI the source, CX the number of bytes left, and DX the factor.

// A formula leaves in V the new value of the vector at an offset. K holds the factor.
#define ADD(at, V, K, PLUS, TIMES)        VMOVUPS at(DI), V; PLUS at(SI), V, V
#define ADD_SCALED(at, V, K, PLUS, TIMES) TIMES at(SI), K, V; PLUS at(DI), V, V
#define SCALE(at, V, K, PLUS, TIMES)      TIMES at(DI), K, V

// These set every bit of each NaN in V. Comparison 3 is "unordered".
#define NAN_32(V)      VCMPPS $3, V, V, Y2; VORPS Y2, V, V
#define NAN_64(V)      VCMPPD $3, V, V, Y2; VORPD Y2, V, V
#define WIDE_NAN_32(V) VCMPPS $3, V, V, K1; VPTERNLOGD $0xff, V, V, K1, V
#define WIDE_NAN_64(V) VCMPPD $3, V, V, K1; VPTERNLOGQ $0xff, V, V, K1, V
#define NO_NAN(V)

// Doing that to every vector slows AVX2 by a tenth on columns that are not in cache. So its main loop only watches for
// NaNs, which takes one instruction for two results if their product is added to a sum. No result comes from that sum.
#define WATCH_32(A, B, SUM) VFMADD231PS A, B, SUM
#define WATCH_64(A, B, SUM) VFMADD231PD A, B, SUM
#define NO_WATCH(A, B, SUM)

// MEND passes again from BX to DI if a sum is a NaN. Infinities and overflow can raise a false alarm, which only costs time.
#define MEND(COMPARE, NAN) \
	COMPARE $3, Y4, Y5, Y4; \
	VTESTPS Y4, Y4; \
	JEQ     rest; \
mend: \
	VMOVUPS (BX), Y0; \
	NAN(Y0); \
	VMOVUPS Y0, (BX); \
	ADDQ    $32, BX; \
	CMPQ    BX, DI; \
	JNE     mend

#define ONE(at, V, K, FORMULA, PLUS, TIMES, NAN) FORMULA(at, V, K, PLUS, TIMES); NAN(V); VMOVUPS V, at(DI)
#define ADVANCE(bytes)                           ADDQ $bytes, DI; ADDQ $bytes, SI; SUBQ $bytes, CX

// FOURS takes four vectors of a given size at a time, for as long as there are four.
#define FOURS(again, after, size, A, B, K, FORMULA, PLUS, TIMES, NAN, WATCH) \
	CMPQ CX, $(4*size); \
	JLT  after; \
	PCALIGN $32; \
again: \
	ONE(0, A, K, FORMULA, PLUS, TIMES, NAN); \
	ONE(size, B, K, FORMULA, PLUS, TIMES, NAN); \
	WATCH(A, B, Y4); \
	ONE((2*size), A, K, FORMULA, PLUS, TIMES, NAN); \
	ONE((3*size), B, K, FORMULA, PLUS, TIMES, NAN); \
	WATCH(A, B, Y5); \
	ADVANCE((4*size)); \
	CMPQ CX, $(4*size); \
	JGE  again

// LOOP takes 256 bytes at a time if there is AVX-512, then 128, and then 32.
#define LOOP(NAME, FORMULA, PLUS, TIMES, COMPARE, NAN, WIDE_NAN, WATCH) \
TEXT NAME(SB), NOSPLIT, $0; \
	VMOVQ        DX, X1; \
	VPBROADCASTQ X1, Y1; \
	MOVQ         ·hasAVX512(SB), AX; \
	CMPB         (AX), $0; \
	JEQ          avx2; \
	VPBROADCASTQ X1, Z1; \
	FOURS(wide, avx2, 64, Z0, Z3, Z1, FORMULA, PLUS, TIMES, WIDE_NAN, NO_WATCH); \
avx2: \
	MOVQ  DI, BX; \
	VPXOR Y4, Y4, Y4; \
	VPXOR Y5, Y5, Y5; \
	FOURS(narrow, rest, 32, Y0, Y3, Y1, FORMULA, PLUS, TIMES, NO_NAN, WATCH); \
	MEND(COMPARE, NAN); \
rest: \
	TESTQ CX, CX; \
	JEQ   done; \
single: \
	ONE(0, Y0, Y1, FORMULA, PLUS, TIMES, NAN); \
	ADVANCE(32); \
	JNE single; \
done: \
	VZEROUPPER; \
	RET

// For int32 nothing is watched, so the sums stay zero.
#define LOOPS(FLOAT32, FLOAT64, INT32, FORMULA) \
	LOOP(FLOAT32, FORMULA, VADDPS, VMULPS, VCMPPS, NAN_32, WIDE_NAN_32, WATCH_32); \
	LOOP(FLOAT64, FORMULA, VADDPD, VMULPD, VCMPPD, NAN_64, WIDE_NAN_64, WATCH_64); \
	LOOP(INT32, FORMULA, VPADDD, VPMULLD, VCMPPS, NO_NAN, NO_NAN, NO_WATCH)

LOOPS(addFloat32<>, addFloat64<>, addInt32<>, ADD)
LOOPS(addScaledFloat32<>, addScaledFloat64<>, addScaledInt32<>, ADD_SCALED)
LOOPS(scaleFloat32<>, scaleFloat64<>, scaleInt32<>, SCALE)

TEXT ·addVectors(SB), NOSPLIT, $0-32
	MOVQ k+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ src+16(FP), SI
	MOVQ bytes+24(FP), CX
	BY_KIND(addFloat32<>, addFloat64<>, addInt32<>)

TEXT ·addScaledVectors(SB), NOSPLIT, $0-40
	MOVQ k+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ src+16(FP), SI
	MOVQ bytes+24(FP), CX
	MOVQ factor+32(FP), DX
	BY_KIND(addScaledFloat32<>, addScaledFloat64<>, addScaledInt32<>)

TEXT ·scaleVectors(SB), NOSPLIT, $0-32
	MOVQ k+0(FP), AX
	MOVQ column+8(FP), DI
	MOVQ bytes+16(FP), CX
	MOVQ factor+24(FP), DX
	BY_KIND(scaleFloat32<>, scaleFloat64<>, scaleInt32<>)
