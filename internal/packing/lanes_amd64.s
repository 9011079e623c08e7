#include "textflag.h"

// WIDEN lowers each lane of least to that of low, and raises each of most to that of high, where they are beyond.
#define WIDEN(low, high, least, most) \
	VPCMPGTQ  low, least, Y6        \
	VPCMPGTQ  most, high, Y7        \
	VBLENDVPD Y6, low, least, least \
	VBLENDVPD Y7, high, most, most

// func rangeOfLanes(numbers *int64, n int) (least, most int64)
TEXT ·rangeOfLanes(SB), NOSPLIT, $0-32
	MOVQ    numbers+0(FP), SI
	MOVQ    n+8(FP), CX
	VMOVDQU (SI), Y0
	VMOVDQA Y0, Y1
	VMOVDQA Y0, Y2
	VMOVDQA Y0, Y3

next:
	VMOVDQU (SI), Y4
	VMOVDQU 32(SI), Y5
	WIDEN(Y4, Y4, Y0, Y1)
	WIDEN(Y5, Y5, Y2, Y3)
	ADDQ    $64, SI
	SUBQ    $8, CX
	JNZ     next

	WIDEN(Y2, Y3, Y0, Y1)
	VPERMQ $0x4e, Y0, Y2
	VPERMQ $0x4e, Y1, Y3
	WIDEN(Y2, Y3, Y0, Y1)
	VPERMQ $0xb1, Y0, Y2
	VPERMQ $0xb1, Y1, Y3
	WIDEN(Y2, Y3, Y0, Y1)
	VMOVQ  X0, least+16(FP)
	VMOVQ  X1, most+24(FP)
	VZEROUPPER
	RET

// For the widths 1, 2, 4 and 8, the bytes that are kept of two numbers.
DATA kept<>+0(SB)/8, $0x0800
DATA kept<>+16(SB)/8, $0x09080100
DATA kept<>+32(SB)/8, $0x0b0a090803020100
DATA kept<>+48(SB)/8, $0x0706050403020100
DATA kept<>+56(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL kept<>(SB), RODATA|NOPTR, $64

// func packLanes(dst *byte, numbers *int64, n int, least int64, width int)
TEXT ·packLanes(SB), NOSPLIT, $0-40
	MOVQ           dst+0(FP), DI
	MOVQ           numbers+8(FP), SI
	MOVQ           n+16(FP), CX
	VPBROADCASTQ   least+24(FP), Y1
	MOVQ           width+32(FP), DX
	BSFQ           DX, AX
	SHLQ           $4, AX
	LEAQ           kept<>(SB), BX
	VBROADCASTI128 (BX)(AX*1), Y2

next:
	VMOVDQU      (SI), Y0
	VPSUBQ       Y1, Y0, Y0
	VPSHUFB      Y2, Y0, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, (DI)(DX*2)
	LEAQ         (DI)(DX*4), DI
	ADDQ         $32, SI
	SUBQ         $4, CX
	JNZ          next
	VZEROUPPER
	RET

#define UNPACK(label, load, step) \
label:                 \
	load    (SI), Y0   \
	VPADDQ  Y1, Y0, Y0 \
	VMOVDQU Y0, (DI)   \
	ADDQ    $step, SI  \
	ADDQ    $32, DI    \
	SUBQ    $4, CX     \
	JNZ     label      \
	VZEROUPPER         \
	RET

// func unpackLanes(numbers *int64, src *byte, n int, least int64, width int)
TEXT ·unpackLanes(SB), NOSPLIT, $0-40
	MOVQ         numbers+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ least+24(FP), Y1
	MOVQ         width+32(FP), DX
	CMPQ         DX, $2
	JEQ          twos
	JLT          ones
	CMPQ         DX, $4
	JEQ          fours
	UNPACK(eights, VMOVDQU, 32)
	UNPACK(fours, VPMOVZXDQ, 16)
	UNPACK(twos, VPMOVZXWQ, 8)
	UNPACK(ones, VPMOVZXBQ, 4)
