package orc

import (
	"math/bits"
	"slices"
)

// Bytes are kept in runs, each after one signed byte. Bits are packed into such bytes, highest first.
//
//	0 to 127    a byte that is repeated 3 to 130 times
//	-1 to -128  that many different bytes
const (
	minRepeat   = 3
	maxRepeat   = 127 + minRepeat
	maxLiterals = 128
)

// byteDecoder reads bytes.
type byteDecoder struct {
	*stream
	decoded []byte
	used    int
}

// next lends the next n bytes until the next call.
func (d *byteDecoder) next(n int) ([]byte, error) {
	if len(d.decoded)-d.used < n {
		d.decoded, d.used = append(d.decoded[:0], d.decoded[d.used:]...), 0
	}
	for len(d.decoded) < n {
		src, err := d.peek(1 + maxLiterals)
		switch {
		case err != nil:
			return nil, err
		case len(src) < 2 || int8(src[0]) < 0 && len(src) <= 256-int(src[0]):
			return nil, errShortStream()
		case int8(src[0]) < 0:
			end := 1 + 256 - int(src[0])
			d.decoded, d.unread = append(d.decoded, src[1:end]...), src[end:]
		default:
			for range int(src[0]) + minRepeat {
				d.decoded = append(d.decoded, src[1])
			}
			d.unread = src[2:]
		}
	}
	d.used += n
	return d.decoded[d.used-n : d.used], nil
}

func (d *byteDecoder) seek(p *positions) error {
	d.decoded, d.used = d.decoded[:0], 0
	if err := d.stream.seek(p); err != nil {
		return err
	}
	skip, err := p.next(maxRepeat)
	if err == nil {
		_, err = d.next(skip)
	}
	return err
}

// bitDecoder reads booleans.
type bitDecoder struct {
	bytes byteDecoder
	// The highest held bits of last have not been read.
	last byte
	held int
}

// read sets dst to whether each of the next bits equals want, and returns how many are set.
func (d *bitDecoder) read(dst []bool, want bool) (int, error) {
	flip, ones := byte(0xff), 0
	if want {
		flip = 0
	}
	for ; d.held > 0 && len(dst) > 0; dst = dst[1:] {
		dst[0], ones = (d.last^flip)&0x80 != 0, ones+int(d.last>>7)
		d.last, d.held = d.last<<1, d.held-1
	}
	src, err := d.bytes.next((len(dst) + 7) / 8)
	if err != nil {
		return 0, err
	}
	for _, b := range src[:len(dst)/8] {
		x := b ^ flip
		*(*[8]bool)(dst) = [8]bool{x&128 != 0, x&64 != 0, x&32 != 0, x&16 != 0, x&8 != 0, x&4 != 0, x&2 != 0, x&1 != 0}
		dst, ones = dst[8:], ones+bits.OnesCount8(b)
	}
	if len(dst) == 0 {
		return ones, nil
	}
	d.last, d.held = src[len(src)-1], 8
	rest, err := d.read(dst, want)
	return ones + rest, err
}

func (d *bitDecoder) seek(p *positions) error {
	d.held = 0
	if err := d.bytes.seek(p); err != nil {
		return err
	}
	var skipped [8]bool
	skip, err := p.next(int64(len(skipped)))
	if err == nil {
		_, err = d.read(skipped[:skip], true)
	}
	return err
}

func appendByteRuns(dst, values []byte) []byte {
	literals := 0
	flush := func(end int) {
		for run := range slices.Chunk(values[literals:end], maxLiterals) {
			dst = append(append(dst, byte(-len(run))), run...)
		}
	}
	for at := 0; at < len(values); {
		end := at + 1
		for end < len(values) && end-at < maxRepeat && values[end] == values[at] {
			end++
		}
		if end-at >= minRepeat {
			flush(at)
			dst, literals = append(dst, byte(end-at-minRepeat), values[at]), end
		}
		at = end
	}
	flush(len(values))
	return dst
}

// bitBuffer gathers bits.
type bitBuffer struct {
	bytes []byte
	count int
}

func (b *bitBuffer) reset() { b.bytes, b.count = b.bytes[:0], 0 }

// add adds a bit for each value, which is set if the value is on.
func (b *bitBuffer) add(values []bool, on bool) {
	b.bytes = append(b.bytes, make([]byte, (b.count+len(values)+7)/8-len(b.bytes))...)
	for i, value := range values {
		var bit byte
		if value == on {
			bit = 0x80
		}
		at := b.count + i
		b.bytes[at>>3] |= bit >> (at & 7)
	}
	b.count += len(values)
}

// addOnes adds n bits that are set.
func (b *bitBuffer) addOnes(n int) {
	for ; n > 0 && b.count&7 != 0; n-- {
		b.add([]bool{true}, true)
	}
	for b.count += n; n > 0; n -= 8 {
		b.bytes = append(b.bytes, 0xff<<max(8-n, 0))
	}
}
