package parquet

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/parquet-go/bitpack"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/vector"
)

// Levels, dictionary codes and booleans are small numbers of one width, kept in runs of two kinds:
//
//	varint(count << 1)       the value, in whole bytes     a repeated value
//	varint(groups << 1 | 1)  groups of 8 packed values     different values
const groupSize = 8

// widthOf returns the bits that values up to limit need.
func widthOf(limit int32) int { return bits.Len32(uint32(limit)) }

func errShortPage() error { return binfile.Corrupt("a page holds fewer values than it says") }

// hybridDecoder reads runs, any number of values at a time.
type hybridDecoder struct {
	src   []byte
	width int

	repeats int // left in the current run, if it is of one value
	value   int32
	groups  int // left in the current run, if it is packed
	// group[groupSize-held:] is what remains of a group that was unpacked for part of its values.
	group [groupSize]int32
	held  int
}

func (d *hybridDecoder) reset(src []byte, width int) { *d = hybridDecoder{src: src, width: width} }

// resetPacked starts on single bits that are packed with no run header.
func (d *hybridDecoder) resetPacked(src []byte) {
	*d = hybridDecoder{src: src, width: 1, groups: len(src)}
}

func (d *hybridDecoder) idle() bool { return d.repeats == 0 && d.groups == 0 && d.held == 0 }

// skipRepeats passes over the next n values if they are one run of value.
func (d *hybridDecoder) skipRepeats(value int32, n int) bool {
	if d.idle() && !d.nextRun() || d.repeats < n || d.value != value {
		return false
	}
	d.repeats -= n
	return true
}

func (d *hybridDecoder) read(dst []int32) error {
	for len(dst) > 0 {
		n := 0
		switch {
		case d.held > 0:
			n = copy(dst, d.group[groupSize-d.held:])
			d.held -= n
		case d.repeats > 0:
			n = min(d.repeats, len(dst))
			d.repeats -= n
			vector.Fill(dst[:n], d.value)
		case d.groups > 0 && len(dst) >= groupSize:
			n = min(d.groups, len(dst)/groupSize) * groupSize
			d.unpack(dst[:n])
		case d.groups > 0:
			d.unpack(d.group[:])
			d.held = groupSize
		case !d.nextRun():
			return errShortPage()
		}
		dst = dst[n:]
	}
	return nil
}

// markZeros reads values of one bit, sets the marks of those that are 0, and returns how many those
// are. The marks start clear, so a run of ones costs nothing.
func (d *hybridDecoder) markZeros(marks []bool) (int, error) {
	zeros := 0
	for len(marks) > 0 {
		n := 0
		switch {
		case d.repeats > 0 && d.value != 0:
			n = min(d.repeats, len(marks))
			d.repeats -= n
		case d.repeats > 0:
			n = min(d.repeats, len(marks))
			d.repeats, zeros = d.repeats-n, zeros+n
			for i := range marks[:n] {
				marks[i] = true
			}
		case d.held == 0 && d.groups > 0 && len(marks) >= groupSize:
			groups := min(d.groups, len(marks)/groupSize)
			for g, ones := range d.src[:groups] {
				for rest := ^ones; rest != 0; rest &= rest - 1 {
					marks[g*groupSize+bits.TrailingZeros8(rest)] = true
					zeros++
				}
			}
			n, d.src, d.groups = groups*groupSize, d.src[groups:], d.groups-groups
		case d.held > 0:
			if n = 1; d.group[groupSize-d.held] == 0 {
				marks[0], zeros = true, zeros+1
			}
			d.held--
		case d.groups > 0:
			d.unpack(d.group[:])
			d.held = groupSize
		case !d.nextRun():
			return 0, errShortPage()
		}
		marks = marks[n:]
	}
	return zeros, nil
}

func (d *hybridDecoder) nextRun() bool {
	header, n := binary.Uvarint(d.src)
	if n <= 0 || header >= 1<<33 {
		return false
	}
	src, count := d.src[n:], int(header>>1)
	switch size := (d.width + 7) / 8; {
	case header&1 == 0 && len(src) < size:
		return false
	case header&1 == 0:
		d.src, d.repeats, d.value = src[size:], count, 0
		for i, b := range src[:size] {
			d.value |= int32(b) << (8 * i)
		}
	case d.width == 0:
		d.src, d.repeats, d.value = src, count*groupSize, 0
	case count*d.width <= len(src):
		d.src, d.groups = src, count
	default:
		// Some writers leave out the padding of the last group.
		d.src, d.groups = src, (len(src)+d.width-1)/d.width
	}
	return true
}

func (d *hybridDecoder) unpack(dst []int32) {
	groups := len(dst) / groupSize
	d.src = unpack(dst, d.src, d.width)
	d.groups -= groups
}

// unpack fills dst, a whole number of groups, from src, and returns the rest of src. Values past
// the end of src are zero.
func unpack[T int32 | int64](dst []T, src []byte, width int) []byte {
	size := len(dst) / groupSize * width
	packed := src[:min(size, len(src))]
	if len(packed) < size || cap(packed) < size+bitpack.PaddingInt64 {
		packed = append(slices.Clip(packed), make([]byte, size-len(packed)+bitpack.PaddingInt64)...)
	}
	bitpack.Unpack(dst, packed[:size], uint(width))
	return src[min(size, len(src)):]
}

// appendHybrid encodes values. It looks for a run only where a group would start, so that looking
// costs about one comparison a group where there are none.
func appendHybrid(dst []byte, values []int32, width int) []byte {
	packedFrom := 0
	for at := 0; at+groupSize <= len(values); {
		end := at + 1
		for end < len(values) && values[end] == values[at] {
			end++
		}
		// A run of a few bytes saves nothing over the two headers that it costs.
		if (end-at)*width < 4*groupSize {
			at += groupSize
			continue
		}
		dst = appendRepeats(appendPacked(dst, values[packedFrom:at], width), values[at], end-at, width)
		at, packedFrom = end, end
	}
	return appendPacked(dst, values[packedFrom:], width)
}

func appendRepeats(dst []byte, value int32, count, width int) []byte {
	dst = binary.AppendUvarint(dst, uint64(count)<<1)
	return binary.LittleEndian.AppendUint32(dst, uint32(value))[:len(dst)+(width+7)/8]
}

func appendPacked(dst []byte, values []int32, width int) []byte {
	if len(values) == 0 {
		return dst
	}
	groups := (len(values) + groupSize - 1) / groupSize
	dst = binary.AppendUvarint(dst, uint64(groups)<<1|1)
	at := len(dst)
	dst = append(dst, make([]byte, groups*width+bitpack.PaddingInt32)...)
	bitpack.Pack(dst[at:], values, uint(width))
	return dst[:at+groups*width]
}
