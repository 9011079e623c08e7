#include "go_asm.h"
#include "textflag.h"

// SPREAD sets each lane of y, whose lower half is x, to a constant.
#define SPREAD(value, x, y) \
	MOVQ         $value, AX \
	VMOVQ        AX, x      \
	VPBROADCASTQ x, y

// LOAD sets each lane of y to the word at the offset of a field, or at the last offset if that is less.
#define LOAD(field, y) \
	MOVL         field(SI), AX \
	CMPQ         AX, R8        \
	CMOVQHI      R8, AX        \
	VPBROADCASTQ (DX)(AX*1), y

// func parseLanes(results *int64, fields *vector.Span, n int, data *byte, last int, s *wordShape) (others bool)
TEXT ·parseLanes(SB), NOSPLIT, $0-49
	MOVQ results+0(FP), DI
	MOVQ fields+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ data+24(FP), DX
	MOVQ last+32(FP), R8
	MOVQ s+40(FP), BX
	XORL R9, R9

	VPBROADCASTQ wordShape_whole(BX), Y4
	VPBROADCASTQ wordShape_point(BX), Y5
	VPBROADCASTQ wordShape_limit(BX), Y6
	SPREAD(0x1e1e1e1e1e1e1e1e, X7, Y7)   // '.' ^ '0'
	VPAND        Y5, Y7, Y7
	SPREAD(0x0909090909090909, X8, Y8)
	VPANDN       Y8, Y5, Y8              // the most that each byte may be
	SPREAD(0x3030303030303030, X9, Y9)
	SPREAD(0x010a010a010a010a, X10, Y10)
	SPREAD(0x0001006400010064, X11, Y11)
	SPREAD(10000, X12, Y12)
	SPREAD(0x100000000, X13, Y13)        // a length of 1
	MOVL         $0xffffffff, AX
	CMPQ         R8, AX
	CMOVQLS      R8, AX
	BTSQ         $32, AX
	BTSQ         $33, AX
	BTSQ         $34, AX
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14                // the greatest offset, and the greatest length less 1
	VPXOR        Y15, Y15, Y15

parse:
	LOAD(0, Y0)
	LOAD(8, Y1)
	LOAD(16, Y2)
	LOAD(24, Y3)
	VPBLENDD $0x0c, Y1, Y0, Y0
	VPBLENDD $0xc0, Y3, Y2, Y2
	VPBLENDD $0xf0, Y2, Y0, Y0

	// Y3 gathers, in each lane, bits that say that the field is not plain.
	VMOVDQU (SI), Y1
	VPSUBD  Y13, Y1, Y1
	VPMINUD Y14, Y1, Y3
	VPXOR   Y1, Y3, Y3

	// The characters move to the end of the word, by 7 less the length less 1.
	VPSUBD   Y1, Y14, Y1
	VPSRLQ   $32, Y1, Y1
	VPSLLQ   $3, Y1, Y1
	VPXOR    Y9, Y0, Y0
	VPSLLVQ  Y1, Y0, Y0
	VPXOR    Y7, Y0, Y0
	VPSUBUSB Y8, Y0, Y1
	VPOR     Y1, Y3, Y3

	// The whole digits close the gap of the point, and neighbours are joined in 2, 4 and 8.
	VPAND      Y4, Y0, Y1
	VPSLLQ     $8, Y1, Y1
	VPANDN     Y0, Y4, Y0
	VPOR       Y1, Y0, Y0
	VPMADDUBSW Y10, Y0, Y0
	VPMADDWD   Y11, Y0, Y0
	VPSRLQ     $32, Y0, Y1
	VPMULUDQ   Y12, Y0, Y0
	VPADDQ     Y1, Y0, Y0

	VPCMPEQQ  Y15, Y3, Y3
	VPCMPGTQ  Y0, Y6, Y1
	VPAND     Y1, Y3, Y3
	VPCMPEQQ  Y15, Y3, Y3
	VPOR      Y3, Y0, Y0
	VMOVDQU   Y0, (DI)
	VPMOVMSKB Y3, AX
	ORL       AX, R9
	ADDQ      $32, SI
	ADDQ      $32, DI
	SUBQ      $const_lanes, CX
	JNZ       parse

	TESTL R9, R9
	SETNE others+48(FP)
	VZEROUPPER
	RET

// The spans of the first four words, and then constants for which there is no register.
DATA printing<>+0(SB)/8, $0x800000000
DATA printing<>+8(SB)/8, $0x800000008
DATA printing<>+16(SB)/8, $0x800000010
DATA printing<>+24(SB)/8, $0x800000018
DATA printing<>+32(SB)/8, $32
DATA printing<>+40(SB)/8, $0x0101010101010101
GLOBL printing<>(SB), RODATA|NOPTR, $48

// func printLanes(data *byte, spans *vector.Span, numbers *int64, n int, s *wordShape) (others bool)
TEXT ·printLanes(SB), NOSPLIT, $0-41
	MOVQ data+0(FP), DI
	MOVQ spans+8(FP), DX
	MOVQ numbers+16(FP), SI
	MOVQ n+24(FP), CX
	MOVQ s+32(FP), BX
	MOVL $15, R9

	VPBROADCASTQ wordShape_whole(BX), Y3
	VPBROADCASTQ wordShape_point(BX), Y4
	VPBROADCASTQ wordShape_units(BX), Y5
	VPBROADCASTQ wordShape_limit(BX), Y6
	SPREAD(0x1e1e1e1e1e1e1e1e, X0, Y0)   // '.' ^ '0'
	VPAND        Y4, Y0, Y0
	SPREAD(0x3030303030303030, X7, Y7)
	VPXOR        Y0, Y7, Y7              // what turns digits into characters
	VPOR         Y3, Y4, Y4
	SPREAD(0xd1b71759, X8, Y8)           // 2^45 / 10000
	SPREAD(10000, X9, Y9)
	SPREAD(0x147b147b147b147b, X10, Y10) // 2^19 / 100
	SPREAD(0x0064006400640064, X11, Y11)
	SPREAD(0x199a199a199a199a, X12, Y12) // 2^16 / 10
	SPREAD(0x000a000a000a000a, X13, Y13)
	VMOVDQU      printing<>(SB), Y14
	VPXOR        Y15, Y15, Y15

print:
	VMOVDQU   (SI), Y0
	VPCMPGTQ  Y0, Y6, Y1
	VPANDN    Y1, Y0, Y1
	VMOVMSKPD Y1, AX
	ANDL      AX, R9

	// Each number is split in 2, 4 and 8.
	VPMULUDQ Y8, Y0, Y1
	VPSRLQ   $45, Y1, Y1
	VPMULUDQ Y9, Y1, Y2
	VPSUBQ   Y2, Y0, Y0
	VPSLLQ   $32, Y0, Y0
	VPOR     Y1, Y0, Y0
	VPMULHUW Y10, Y0, Y1
	VPSRLW   $3, Y1, Y1
	VPMULLW  Y11, Y1, Y2
	VPSUBW   Y2, Y0, Y0
	VPSLLD   $16, Y0, Y0
	VPOR     Y1, Y0, Y0
	VPMULHUW Y12, Y0, Y1
	VPMULLW  Y13, Y1, Y2
	VPSUBW   Y2, Y0, Y0
	VPSLLW   $8, Y0, Y0
	VPOR     Y1, Y0, Y0

	VPSRLQ  $8, Y0, Y1
	VPAND   Y3, Y1, Y1
	VPANDN  Y0, Y4, Y0
	VPOR    Y1, Y0, Y0
	VPXOR   Y7, Y0, Y1
	VMOVDQU Y1, (DI)

	// The bytes below the lowest set bit are the needless zeros.
	VPOR         Y5, Y0, Y0
	VPSUBQ       Y0, Y15, Y1
	VPOR         Y1, Y0, Y0
	VPCMPEQB     Y15, Y0, Y0
	VPBROADCASTQ printing<>+40(SB), Y1
	VPAND        Y1, Y0, Y0
	VPSADBW      Y15, Y0, Y0
	VPSLLQ       $32, Y0, Y1
	VPADDQ       Y14, Y0, Y0
	VPSUBQ       Y1, Y0, Y0
	VMOVDQU      Y0, (DX)
	VPBROADCASTQ printing<>+32(SB), Y1
	VPADDQ       Y1, Y14, Y14
	ADDQ         $32, SI
	ADDQ         $32, DI
	ADDQ         $32, DX
	SUBQ         $const_lanes, CX
	JNZ          print

	CMPL  R9, $15
	SETNE others+40(FP)
	VZEROUPPER
	RET
