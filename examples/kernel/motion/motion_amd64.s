//go:build !purego

#include "textflag.h"

// func advanceAVX2(pos *Position, vel *Velocity, rows int)
TEXT ·advanceAVX2(SB), NOSPLIT, $0-24
	MOVQ pos+0(FP), DI
	MOVQ vel+8(FP), SI
	MOVQ rows+16(FP), CX

	PCALIGN $32
loop:
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	VADDPD  (SI), Y0, Y0
	VADDPD  32(SI), Y1, Y1
	VADDPD  64(SI), Y2, Y2
	VADDPD  96(SI), Y3, Y3
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, SI
	SUBQ    $8, CX
	JNZ     loop

	VZEROUPPER
	RET
