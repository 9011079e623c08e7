package binfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
)

// MarkerSize is the size of a Marker.
const MarkerSize = 16

// Marker is the random bytes that end the header of an Avro or Hadoop file and recur between its
// blocks, so that a reader can start anywhere. What follows a marker, up to the next, belongs to
// the piece of the file in which that marker starts.
type Marker [MarkerSize]byte

// NewMarker returns a marker for new files.
func NewMarker() (m Marker) {
	binary.LittleEndian.PutUint64(m[:], rand.Uint64())
	binary.LittleEndian.PutUint64(m[8:], rand.Uint64())
	return m
}

// Seek opens w on the rest of a file after the first marker that starts from start up to end, and
// reports whether there is one.
func (m *Marker) Seek(w *Window, file serde.File, start, end int64) (bool, error) {
	w.Open(file, start, file.Size)
	for w.Offset() < end && w.Left() >= MarkerSize {
		if err := w.Fill(MarkerSize); err != nil {
			return false, err
		}
		if at := int64(bytes.Index(w.Unread, m[:])); at >= 0 {
			found := w.Offset()+at < end
			w.Skip(at + MarkerSize)
			return found, nil
		}
		w.Skip(int64(len(w.Unread)) - MarkerSize + 1)
	}
	return false, nil
}

// Pass reads a marker, and reports whether it starts before end.
func (m *Marker) Pass(w *Window, end int64) (bool, error) {
	at := w.Offset()
	next, err := w.Take(MarkerSize)
	if err == nil && Marker(next) != *m {
		return false, Corrupt("it has no marker at byte %d", at)
	}
	return at < end, err
}

// Framer is the serde.Framer of a file that is a header and then its blocks.
type Framer struct {
	Header []byte // nil once it is written
}

// Append implements serde.Framer.
func (f *Framer) Append(w io.Writer, block *serde.Block) error {
	if err := f.Finish(w); err != nil {
		return err
	}
	_, err := w.Write(block.Data)
	return err
}

// Finish implements serde.Framer.
func (f *Framer) Finish(w io.Writer) (err error) {
	if f.Header != nil {
		_, err = w.Write(f.Header)
		f.Header = nil
	}
	return err
}

// Expand returns the plain form of src, which is at most limit bytes long, in the memory of dst.
func Expand(d *codec.Decompressor, dst, src []byte, limit int) ([]byte, error) {
	out, err := d.Decompress(dst[:0], src, limit)
	if err != nil {
		return nil, Corrupt("%w", err)
	}
	return out, nil
}
