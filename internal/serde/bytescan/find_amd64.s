#include "textflag.h"

// MATCH sets out to a bit for each of the 32 bytes at offset(SI) that is in the set.
#define MATCH(offset, out) \
	VMOVDQU   offset(SI), Y5 \
	VPOR      Y5, Y4, Y4     \
	VPCMPEQB  Y5, Y0, Y6     \
	VPCMPEQB  Y5, Y1, Y7     \
	VPCMPEQB  Y5, Y2, Y8     \
	VPCMPEQB  Y5, Y3, Y9     \
	VPOR      Y6, Y7, Y6     \
	VPOR      Y8, Y9, Y8     \
	VPOR      Y6, Y8, Y6     \
	VPMOVMSKB Y6, out

// MARK stores the position of the lowest bit of AX and clears that bit. With no bit left it stores
// rubbish, which is cheaper than a branch that the CPU cannot predict.
#define MARK(offset) \
	TZCNTQ AX, BX         \
	BLSRQ  AX, AX         \
	ADDL   DX, BX         \
	MOVL   BX, offset(R9)

// func findBlocks(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool)
TEXT ·findBlocks(SB), NOSPLIT, $0-49
	MOVQ         marks+0(FP), DI
	MOVQ         data+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVL         base+24(FP), DX
	MOVQ         set+32(FP), AX
	VPBROADCASTB 0(AX), Y0
	VPBROADCASTB 1(AX), Y1
	VPBROADCASTB 2(AX), Y2
	VPBROADCASTB 3(AX), Y3
	VPXOR        Y4, Y4, Y4

block:
	MATCH(0, AX)
	MATCH(32, BX)
	SHLQ    $32, BX
	ORQ     BX, AX
	POPCNTQ AX, R8
	MOVQ    DI, R9
	LEAQ    (DI)(R8*4), DI
	MARK(0)
	MARK(4)
	MARK(8)
	MARK(12)
	CMPQ    R8, $4
	JLE     next

more:
	MARK(16)
	MARK(20)
	MARK(24)
	MARK(28)
	MARK(32)
	MARK(36)
	MARK(40)
	MARK(44)
	ADDQ $32, R9
	SUBQ $8, R8
	CMPQ R8, $4
	JGT  more

next:
	ADDQ $64, SI
	ADDL $64, DX
	SUBQ $64, CX
	JNZ  block

	SUBQ      marks+0(FP), DI
	SHRQ      $2, DI
	MOVQ      DI, found+40(FP)
	VPMOVMSKB Y4, AX
	TESTL     AX, AX
	SETNE     high+48(FP)
	VZEROUPPER
	RET

// Each byte's place in a block.
DATA places<>+0(SB)/8, $0x0706050403020100
DATA places<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA places<>+16(SB)/8, $0x1716151413121110
DATA places<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA places<>+32(SB)/8, $0x2726252423222120
DATA places<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA places<>+48(SB)/8, $0x3736353433323130
DATA places<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL places<>(SB), RODATA|NOPTR, $64

// func findWideBlocks(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool)
TEXT ·findWideBlocks(SB), NOSPLIT, $0-49
	MOVQ         marks+0(FP), DI
	MOVQ         data+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVL         base+24(FP), DX
	MOVQ         set+32(FP), AX
	VPBROADCASTB 0(AX), Z0
	VPBROADCASTB 1(AX), Z1
	VPBROADCASTB 2(AX), Z2
	VPBROADCASTB 3(AX), Z3
	VPXORQ       Z4, Z4, Z4
	VMOVDQU64    places<>(SB), Z8
	VPBROADCASTD DX, Z9
	MOVL         $64, AX
	VPBROADCASTD AX, Z10

block:
	// K1 is narrowed to the bytes that are none of the set, and then turned round.
	VMOVDQU64 (SI), Z5
	VPORQ     Z5, Z4, Z4
	VPCMPB    $4, Z5, Z0, K1
	VPCMPB    $4, Z5, Z1, K1, K1
	VPCMPB    $4, Z5, Z2, K1, K1
	VPCMPB    $4, Z5, Z3, K1, K1
	KNOTQ     K1, K1
	KMOVQ     K1, AX
	POPCNTQ   AX, R8
	MOVQ      DI, R9
	LEAQ      (DI)(R8*4), DI

	// This packs the places of the marked bytes together, to be stored sixteen at a time.
	VPCOMPRESSB Z8, K1, Z5

more:
	VPMOVZXBD X5, Z6
	VPADDD    Z9, Z6, Z6
	VMOVDQU64 Z6, (R9)
	SUBQ      $16, R8
	JLE       next
	VALIGND   $4, Z5, Z5, Z5
	ADDQ      $64, R9
	JMP       more

next:
	VPADDD Z10, Z9, Z9
	ADDQ   $64, SI
	SUBQ   $64, CX
	JNZ    block

	SUBQ     marks+0(FP), DI
	SHRQ     $2, DI
	MOVQ     DI, found+40(FP)
	VPMOVB2M Z4, K1
	KORTESTQ K1, K1
	SETNE    high+48(FP)
	VZEROUPPER
	RET
