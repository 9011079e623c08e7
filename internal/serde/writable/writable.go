// Package writable holds the parts of Hadoop's encoding that SequenceFile and RCFile share.
//
//	int     4 bytes, big-endian
//	vlong   one byte for -112 to 127; else a byte that gives a sign and a size, then the magnitude
//	text    vlong size, bytes
//	header  "SEQ" 6  text key class  text value class  compressed?  in blocks?  rest
//	        "RCF" 1  compressed?  rest
//	rest    [text codec class]  int count  count times (text key, text value)  marker
//	sync    int -1  marker
package writable

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/lines"
)

// Read reads a vlong.
func Read(c *binfile.Cursor) int64 {
	switch first := int64(int8(c.Byte())); {
	case first >= -112:
		return first
	case first >= -120:
		return int64(c.BigEndian(int(-112 - first)))
	default:
		return ^int64(c.BigEndian(int(-120 - first)))
	}
}

// Append appends a vlong.
func Append(dst []byte, x int64) []byte {
	if x >= -112 && x <= 127 {
		return append(dst, byte(x))
	}
	first := -112
	if x < 0 {
		x, first = ^x, -120
	}
	size := (bits.Len64(uint64(x)) + 7) / 8
	dst = append(dst, byte(first-size))
	return binary.BigEndian.AppendUint64(dst, uint64(x)<<(64-8*size))[:len(dst)+size]
}

// ReadInt reads an int.
func ReadInt(c *binfile.Cursor) int64 { return int64(int32(c.BigEndian(4))) }

// AppendInt appends an int.
func AppendInt(dst []byte, x int) []byte { return binary.BigEndian.AppendUint32(dst, uint32(x)) }

// ReadText reads a text.
func ReadText(c *binfile.Cursor) []byte { return c.Bytes(Read(c)) }

// AppendText appends a text.
func AppendText[T string | []byte](dst []byte, text T) []byte {
	return append(Append(dst, int64(len(text))), text...)
}

// The starts of the two kinds of header.
const (
	SequenceMagic = "SEQ\x06"
	RCFileMagic   = "RCF\x01"
)

// OldRCFileKey is the key class of the RCFiles of Hive 0.8 and before, which have a SequenceFile's header.
const OldRCFileKey = "org.apache.hadoop.hive.ql.io.RCFile$KeyBuffer"

// Header is the start of a file.
type Header struct {
	KeyClass, ValueClass string // empty after RCFileMagic
	Codec                codec.Codec
	InBlocks             bool
	Metadata             map[string]string
	Marker               binfile.Marker
	markerOffset         int64
}

// ReadHeader reads the header of a file that starts with one of the magics.
func ReadHeader(file serde.File) (*Header, error) {
	h := new(Header)
	return h, binfile.ReadHeader(file, h.parse)
}

func (h *Header) parse(c *binfile.Cursor) (err error) {
	hasClasses := string(c.Bytes(int64(len(SequenceMagic)))) == SequenceMagic
	if hasClasses {
		h.KeyClass, h.ValueClass = string(ReadText(c)), string(ReadText(c))
	}
	compressed := c.Byte() != 0
	h.InBlocks = hasClasses && c.Byte() != 0
	if compressed {
		h.Codec, err = codec.ByClass(string(ReadText(c)))
	}
	h.Metadata = map[string]string{}
	for n := ReadInt(c); n > 0 && !c.Failed; n-- {
		key := string(ReadText(c))
		h.Metadata[key] = string(ReadText(c))
	}
	h.markerOffset = int64(c.At)
	copy(h.Marker[:], c.Bytes(binfile.MarkerSize))
	return err
}

// Encode returns the header's bytes.
func (h *Header) Encode() []byte {
	flag := map[bool]byte{true: 1}
	out := append([]byte(RCFileMagic), flag[h.Codec != codec.None])
	if h.KeyClass != "" {
		out = append(AppendText(AppendText([]byte(SequenceMagic), h.KeyClass), h.ValueClass), flag[h.Codec != codec.None], flag[h.InBlocks])
	}
	if h.Codec != codec.None {
		out = AppendText(out, h.Codec.Class())
	}
	out = AppendInt(out, len(h.Metadata))
	for _, key := range slices.Sorted(maps.Keys(h.Metadata)) {
		out = AppendText(AppendText(out, key), h.Metadata[key])
	}
	return append(out, h.Marker[:]...)
}

const syncEscape = "\xff\xff\xff\xff"

// AppendSync appends a point at which a reader can start.
func (h *Header) AppendSync(dst []byte) []byte {
	return append(append(dst, syncEscape...), h.Marker[:]...)
}

// EachRecord calls read with w at the start of each record of a piece of a file. read passes over the record.
func (h *Header) EachRecord(w *binfile.Window, file serde.File, start, end int64, read func() error) error {
	ours, err := h.Marker.Seek(w, file, max(start, h.markerOffset), end)
	for ours && err == nil && w.Left() > 0 {
		if err := w.Fill(len(syncEscape)); err != nil {
			return err
		}
		if string(w.Unread[:len(syncEscape)]) == syncEscape {
			w.Skip(int64(len(syncEscape)))
			ours, err = h.Marker.Pass(w, end)
		} else {
			err = read()
		}
	}
	return err
}

// ReportFlaws tells a scan of the values of a file that did not fit. They are on no line of it.
func ReportFlaws(flaws *lines.Flaws, scan serde.Scan, file serde.File) {
	if scan.Report == nil {
		return
	}
	flaws.Report(file.Name, func(flaw serde.Flaw) {
		flaw.Offset = -1
		scan.Report(flaw)
	})
}
