package orc

import (
	"encoding/binary"

	"google.golang.org/protobuf/encoding/protowire"

	"hivelite/internal/serde/binfile"
)

// Integers are kept in runs. In version 1, a run is laid out as one of bytes is, with varints for
// values and a step for repeats. In version 2, the two highest bits of a run say what it is:
//
//	short repeat  size (3 bits) count (3)        one value
//	direct        width (5) count (9)            packed values
//	patched base  the same, and 2 bytes of sizes a base, packed excesses over it, high bits of a few
//	delta         width (5) count (9)            first value, first step, packed sizes of other steps
//
// Packing is from the high bit down. Signed values are in zigzag form, except in a patched run.
const (
	shortRepeatRun = iota
	directRun
	patchedRun
	deltaRun

	maxRun      = 512
	maxPatches  = 31
	maxRunBytes = 2*binary.MaxVarintLen64 + 4 + 8*(maxRun+maxPatches)
)

// widths are the widths that values are packed in, by their 5-bit codes.
var widths = [32]int{
	1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48, 56, 64,
}

// widthCode returns the code of the least width that holds so many bits, at most 64.
func widthCode(bits int) int {
	code := min(max(bits, 1), 24) - 1
	for widths[code] < bits {
		code++
	}
	return code
}

// integer is what a stream is decoded to: int32 for dictionary codes, and else int64.
type integer interface{ int32 | int64 }

// intDecoder reads integers.
type intDecoder[T integer] struct {
	*stream
	signed, version2 bool
	buffer           [maxRun]T
	held             []T // the part of a run in buffer that has not been read
}

func (d *intDecoder[T]) read(dst []T) error {
	for {
		n := copy(dst, d.held)
		if dst, d.held = dst[n:], d.held[n:]; len(dst) == 0 {
			return nil
		}
		for len(dst) >= maxRun {
			n, err := d.nextRun(dst[:maxRun])
			if err != nil {
				return err
			}
			dst = dst[n:]
		}
		if len(dst) > 0 {
			n, err := d.nextRun(d.buffer[:])
			if err != nil {
				return err
			}
			d.held = d.buffer[:n]
		}
	}
}

func (d *intDecoder[T]) seek(p *positions) error {
	d.held = nil
	if err := d.stream.seek(p); err != nil {
		return err
	}
	skip, err := p.next(2 * maxRun)
	if err != nil {
		return err
	}
	return d.read(make([]T, skip))
}

// nextRun decodes one run into dst, which has room for any, and returns its length.
func (d *intDecoder[T]) nextRun(dst []T) (int, error) {
	src, err := d.peek(maxRunBytes)
	if err != nil {
		return 0, err
	}
	if len(src) < 2 {
		return 0, errShortStream()
	}
	c := cursor{src: src}
	count, width := (int(src[0])&1<<8|int(src[1]))+1, widths[src[0]>>1&31]
	switch kind := src[0] >> 6; {
	case !d.version2:
		count = d.version1Run(&c, dst)
	case kind == shortRepeatRun:
		count, c.src = int(src[0]&7)+minRepeat, src[1:]
		fillSteps(dst[:count], d.value(c.bigEndian(int(src[0]>>3)+1)), 0)
	case kind == directRun:
		c.src = src[2:]
		if unpack(&c, dst[:count], width); d.signed {
			for i, x := range dst[:count] {
				dst[i] = T(protowire.DecodeZigZag(uint64(x)))
			}
		}
	case kind == patchedRun:
		c.src = src[2:]
		decodePatched(&c, dst[:count], width)
	default:
		c.src = src[2:]
		decodeDeltas(&c, dst[:count], d.value(c.varint()), width)
	}
	if c.failed {
		return 0, binfile.Corrupt("a run of integers cannot be decoded")
	}
	d.unread = c.src
	return count, nil
}

func (d *intDecoder[T]) value(x uint64) T {
	if d.signed {
		return T(protowire.DecodeZigZag(x))
	}
	return T(x)
}

func (d *intDecoder[T]) version1Run(c *cursor, dst []T) int {
	header := int(int8(c.bigEndian(1)))
	if header >= 0 {
		step := T(int8(c.bigEndian(1)))
		fillSteps(dst[:header+minRepeat], d.value(c.varint()), step)
		return header + minRepeat
	}
	for i := range -header {
		dst[i] = d.value(c.varint())
	}
	return -header
}

func fillSteps[T integer](dst []T, x, step T) {
	for i := range dst {
		dst[i] = x
		x += step
	}
}

func decodeDeltas[T integer](c *cursor, dst []T, first T, width int) {
	step := T(protowire.DecodeZigZag(c.varint()))
	if width == 1 || len(dst) < 2 { // here the least width stands for none: all steps are the same
		fillSteps(dst, first, step)
		return
	}
	x, rest, sign := first+step, dst[2:], T(int64(step)>>63|1)
	dst[0], dst[1] = first, x
	unpack(c, rest, width)
	for i, size := range rest {
		x += sign * size
		rest[i] = x
	}
}

func decodePatched[T integer](c *cursor, dst []T, width int) {
	sizes := int(c.bigEndian(2))
	baseSize, patchWidth, gapWidth := sizes>>13+1, widths[sizes>>8&31], sizes>>5&7+1
	magnitude, signBit := c.bigEndian(baseSize), uint64(1)<<(8*baseSize-1)
	base := T(magnitude &^ signBit)
	if magnitude&signBit != 0 {
		base = -base
	}
	if unpack(c, dst, width); patchWidth+gapWidth > 64 {
		c.failed = true
		return
	}
	var buffer [maxPatches]int64
	patches, at := buffer[:sizes&maxPatches], uint64(0)
	unpack(c, patches, widths[widthCode(patchWidth+gapWidth)])
	for _, patch := range patches {
		if at += uint64(patch) >> patchWidth; at >= uint64(len(dst)) {
			c.failed = true
			return
		}
		dst[at] |= T(patch & (1<<patchWidth - 1) << width)
	}
	for i := range dst {
		dst[i] += base
	}
}

// cursor reads from bytes that have padding after them. Past their end it fails, and gives zeros.
type cursor struct {
	src    []byte
	failed bool
}

func (c *cursor) varint() uint64 {
	x, n := binary.Uvarint(c.src)
	if n <= 0 {
		c.failed = true
		return 0
	}
	c.src = c.src[n:]
	return x
}

func (c *cursor) bigEndian(size int) uint64 {
	if size > len(c.src) {
		c.failed = true
		return 0
	}
	x := binary.BigEndian.Uint64(c.src[:8]) >> (64 - 8*size)
	c.src = c.src[size:]
	return x
}

// unpack fills dst with values of one of the widths.
func unpack[T integer](c *cursor, dst []T, width int) {
	size := (len(dst)*width + 7) / 8
	if size > len(c.src) {
		c.failed = true
		return
	}
	src := c.src[:size+padding]
	c.src = c.src[size:]
	// A word that starts within a byte has 57 whole bits or more; wider values start on a byte.
	w, drop, bit := uint(width)&63, uint(64-width)&63, uint(0)
	for ; width <= 14 && len(dst) >= 4; dst, bit = dst[4:], bit+4*w {
		word := binary.BigEndian.Uint64(src[bit>>3:]) << (bit & 7)
		dst[0] = T(word >> drop)
		word <<= w
		dst[1] = T(word >> drop)
		word <<= w
		dst[2] = T(word >> drop)
		word <<= w
		dst[3] = T(word >> drop)
	}
	for i := range dst {
		dst[i] = T(binary.BigEndian.Uint64(src[bit>>3:]) << (bit & 7) >> drop)
		bit += uint(width)
	}
}
