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
