package orc

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"hivelite/internal/decimal"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A decimal is an unscaled zigzag varint in the data stream, and its own scale in the secondary one:
// Hive drops trailing zeros before it writes.
const maxDecimalBytes = 19

type decimalReader struct {
	data   *stream
	scales *intDecoder[int64]
	buffer []int64
}

func decimalDecoder(s *stripe, c *stripeColumn) decoder {
	d := &decimalReader{data: s.stream(c, dataStream), scales: openInts[int64](s, c, secondaryStream, true)}
	return decoder{decode: d.decode, seekers: []seeker{d.data, d.scales}}
}

func (d *decimalReader) decode(out *vector.Vector, present int) error {
	d.buffer = vector.Resize(d.buffer, present)
	if err := d.scales.read(d.buffer); err != nil {
		return err
	}
	src, err := d.data.peek(present * maxDecimalBytes)
	if err != nil {
		return err
	}
	var misfits []int
	for i := 0; i < present; i++ {
		if out.Layout() == types.LayoutInt {
			n := 0
			if n, src = decodeShortDecimals(out.Ints[i:present], d.buffer[i:], out.Type.Scale, src); i+n == present {
				break
			}
			i += n
		}
		x, size := consumeWide(src)
		if size == 0 {
			return errShortStream()
		}
		src = src[size:]
		scale, ok := d.buffer[i], true
		if scale < -types.MaxPrecision || scale > 2*types.MaxPrecision {
			return binfile.Corrupt("a decimal has the scale %d", scale)
		}
		if scale != int64(out.Type.Scale) || out.Layout() == types.LayoutInt {
			x, ok = decimal.Convert(x, int(scale), out.Type)
		}
		if out.SetDecimal(i, x); !ok {
			misfits = append(misfits, i)
		}
	}
	d.data.unread = src
	columnar.Spread(out, present)
	setNulls(out, misfits)
	return nil
}

// setNulls makes some rows NULL, given their positions among those that are not.
func setNulls(v *vector.Vector, positions []int) {
	for row, position := 0, 0; len(positions) > 0; row++ {
		if v.IsNull(row) {
			continue
		}
		if position == positions[0] {
			v.SetNull(row)
			positions = positions[1:]
		}
		position++
	}
}

// decodeShortDecimals decodes decimals for as long as each takes at most 8 bytes and needs no
// rounding. It returns how many those were, and the rest of src.
func decodeShortDecimals(dst, scales []int64, scale int, src []byte) (int, []byte) {
	at := 0
	for i := range dst {
		if at+8 > len(src) {
			return i, src[at:]
		}
		word := binary.LittleEndian.Uint64(src[at : at+8])
		ends := ^word & 0x8080808080808080
		if ends == 0 {
			return i, src[at:]
		}
		word &= ends ^ (ends - 1)
		word = word&0x007f007f007f007f | word&0x7f007f007f007f00>>1
		word = word&0x00003fff00003fff | word&0x3fff00003fff0000>>2
		x := protowire.DecodeZigZag(word&0x0fffffff | word>>32<<28)
		if zeros := int64(scale) - scales[i]; zeros != 0 {
			if uint64(zeros) >= types.MaxShortPrecision || !decimal.FitsShort(x, types.MaxShortPrecision-int(zeros)) {
				return i, src[at:]
			}
			x *= decimal.Pow10(int(zeros))
		}
		dst[i] = x
		at += bits.TrailingZeros64(ends)>>3 + 1
	}
	return len(dst), src[at:]
}

// consumeWide decodes a zigzag varint of up to 128 bits. Its size is 0 if there is none.
func consumeWide(src []byte) (_ types.Wide, size int) {
	var high, low uint64
	for i, b := range src[:min(len(src), maxDecimalBytes)] {
		part, shift := uint64(b&0x7f), uint(7*i)
		low |= part << shift
		high |= part>>(64-shift) | part<<(shift-64)
		if b < 0x80 {
			sign := -(low & 1)
			return types.Wide{Hi: int64(high>>1 ^ sign), Lo: (low>>1 | high<<63) ^ sign}, i + 1
		}
	}
	return types.Wide{}, 0
}

// appendDecimals appends the unscaled values of v.
func appendDecimals(dst []byte, v *vector.Vector) []byte {
	dst = slices.Grow(dst, v.Len*maxDecimalBytes)
	for _, x := range v.Ints {
		dst = binary.AppendVarint(dst, x)
	}
	for _, x := range v.Wides {
		sign := uint64(x.Hi >> 63)
		high, low := (uint64(x.Hi)<<1|x.Lo>>63)^sign, x.Lo<<1^sign
		for ; high != 0; high, low = high>>7, low>>7|high<<57 {
			dst = append(dst, byte(low)|0x80)
		}
		dst = binary.AppendUvarint(dst, low)
	}
	return dst
}
