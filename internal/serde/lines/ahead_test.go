package lines

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

func TestReadingAheadKeepsTheBytesAndTheFault(t *testing.T) {
	fault := errors.New("the stream is damaged")
	for _, size := range []int{0, 5, chunkBytes, 9*chunkBytes + 1} {
		text := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(text)
		for _, end := range []error{io.EOF, fault} {
			r := readAhead(io.MultiReader(iotest.HalfReader(bytes.NewReader(text)), iotest.ErrReader(end)))
			got, err := io.ReadAll(r)
			if r.close(); !bytes.Equal(got, text) || !errors.Is(err, ignoreEOF(end)) {
				t.Errorf("read %d of %d bytes, and then %v in place of %v", len(got), size, err, end)
			}
		}
	}
}

func TestReadingAheadStopsWhenClosed(t *testing.T) {
	r := readAhead(rand.NewChaCha8([32]byte{}))
	if _, err := r.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	r.close()
	if rest, err := io.ReadAll(r); err == nil || len(rest) > 4*chunkBytes {
		t.Errorf("an endless source gave %d more bytes, and then %v", len(rest), err)
	}
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
