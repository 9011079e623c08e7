package orc

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// probeStride is how far apart the encoder looks for a run of equal steps, and the shortest that it
// breaks off packed values for. Shorter runs save little, and make decoding branchy.
const probeStride = 16

// intEncoder writes integers in runs of version 2.
type intEncoder struct {
	signed  bool
	scratch [maxRun]uint64
}

func (e *intEncoder) wire(x int64) uint64 {
	if e.signed {
		return protowire.EncodeZigZag(x)
	}
	return uint64(x)
}

// append encodes values, and ends the last run.
func (e *intEncoder) append(dst []byte, values []int64) []byte {
	for len(values) > 0 {
		window := values[:min(len(values), maxRun)]
		n := steadyLength(window)
		if n >= probeStride || n == len(window) && n >= minRepeat {
			dst = e.appendSteady(dst, window[:n])
		} else {
			n = probeStride
			for n < len(window) && steadyLength(window[n:min(n+probeStride, len(window))]) < probeStride {
				n += probeStride
			}
			n = min(n, len(window))
			dst = e.appendVaried(dst, window[:n])
		}
		values = values[n:]
	}
	return dst
}

// steadyLength returns how many of the first values are one step apart, with no overflow.
func steadyLength(values []int64) int {
	if len(values) < 2 || !isSmall(values[0]) || !isSmall(values[1]) {
		return 1
	}
	n, step := 2, values[1]-values[0]
	for n < len(values) && values[n]-values[n-1] == step {
		n++
	}
	return n
}

// isSmall reports whether x is so far from overflow that a whole run of differences is too.
func isSmall(x int64) bool { return x>>52 == x>>63 }

func appendHeader(dst []byte, kind, code, count int) []byte {
	return binary.BigEndian.AppendUint16(dst, uint16(kind<<14|code<<9|(count-1)))
}

func (e *intEncoder) appendSteady(dst []byte, values []int64) []byte {
	dst = binary.AppendUvarint(appendHeader(dst, deltaRun, 0, len(values)), e.wire(values[0]))
	return binary.AppendVarint(dst, values[1]-values[0])
}

// appendVaried packs the values themselves, their excesses over the least, or their steps,
// whichever is clearly narrowest.
func (e *intEncoder) appendVaried(dst []byte, values []int64) []byte {
	least, greatest := values[0], values[0]
	for _, x := range values {
		least, greatest = min(least, x), max(greatest, x)
	}
	packed := e.scratch[:len(values)]
	code := widthCode(bits.Len64(e.wire(least) | e.wire(greatest)))
	if len(values) >= probeStride && isSmall(least) && isSmall(greatest) {
		if values[0] == least && slices.IsSorted(values) {
			return e.appendRising(dst, values)
		}
		if narrow := widthCode(bits.Len64(uint64(greatest - least))); narrow+1 < code {
			for i, x := range values {
				packed[i] = uint64(x - least)
			}
			return appendExcesses(dst, least, packed, narrow)
		}
	}
	for i, x := range values {
		packed[i] = e.wire(x)
	}
	return appendPacked(appendHeader(dst, directRun, code, len(values)), packed, widths[code])
}

func (e *intEncoder) appendRising(dst []byte, values []int64) []byte {
	steps, all := e.scratch[:len(values)-2], uint64(0)
	for i := range steps {
		steps[i] = uint64(values[i+2] - values[i+1])
		all |= steps[i]
	}
	code := max(widthCode(bits.Len64(all)), 1)
	dst = binary.AppendUvarint(appendHeader(dst, deltaRun, code, len(values)), e.wire(values[0]))
	return appendPacked(binary.AppendVarint(dst, values[1]-values[0]), steps, widths[code])
}

// appendExcesses writes a patched run. Readers want at least one patch, so it has one that changes nothing.
func appendExcesses(dst []byte, base int64, excesses []uint64, code int) []byte {
	magnitude := uint64(max(base, -base))
	size := bits.Len64(magnitude)/8 + 1
	dst = append(appendHeader(dst, patchedRun, code, len(excesses)), byte(size-1)<<5, 1)
	dst = binary.BigEndian.AppendUint64(dst, magnitude<<(64-8*size)|uint64(base)&(1<<63))[:len(dst)+size]
	return append(appendPacked(dst, excesses, widths[code]), 0)
}

func appendPacked(dst []byte, values []uint64, width int) []byte {
	at, size := len(dst), (len(values)*width+7)/8
	dst = slices.Grow(dst, size+padding)
	out := dst[at : at+size+padding]
	// word holds held bits at its low end. Each store is of whole bytes and a part, which the next repeats.
	var word uint64
	w, held, next := uint(width), uint(0), uint(0)
	for ; w <= 14 && len(values) >= 4; values = values[4:] {
		s := w & 63
		word, held = (((word<<s|values[0])<<s|values[1])<<s|values[2])<<s|values[3], held+4*w
		binary.BigEndian.PutUint64(out[next:], word<<((64-held)&63))
		next, held = next+held>>3, held&7
	}
	for _, x := range values {
		word, held = word<<w|x, held+w
		binary.BigEndian.PutUint64(out[next:], word<<((64-held)&63))
		next, held = next+held>>3, held&7
	}
	return dst[:at+size]
}
