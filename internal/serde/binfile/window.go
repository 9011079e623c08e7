package binfile

import "hivelite/internal/serde"

// readAhead is how far past what is needed a Window reads. With less, small pages cost a system
// call each; with more, a wide table's buffers outgrow the CPU's caches.
const readAhead = 32 << 10

// Window reads a range of a file from front to back, holding little more than it is asked for.
type Window struct {
	// Unread is what has been read from the file but not used. The user cuts bytes off its front.
	Unread []byte

	file        serde.File
	offset, end int64 // of what has not been read from the file
	buffer      []byte
}

// Open starts on the bytes of a file from offset up to end.
func (w *Window) Open(file serde.File, offset, end int64) {
	w.Unread, w.file, w.offset, w.end = nil, file, offset, end
}

// Left returns how many bytes of the range have not been used.
func (w *Window) Left() int64 { return w.end - w.offset + int64(len(w.Unread)) }

// Offset returns where in the file the next byte is.
func (w *Window) Offset() int64 { return w.offset - int64(len(w.Unread)) }

// Peek returns a cursor on the next n bytes, or on all that are left. Skip uses them.
func (w *Window) Peek(n int) (Cursor, error) {
	err := w.Fill(int(min(int64(n), w.Left())))
	return Cursor{Data: w.Unread}, err
}

// Skip passes over n bytes, which need not have been read.
func (w *Window) Skip(n int64) {
	if n <= int64(len(w.Unread)) {
		w.Unread = w.Unread[n:]
	} else {
		w.offset, w.Unread = w.Offset()+n, nil
	}
}

// Fill makes Unread at least n bytes long, even past the end of the range. That may overwrite the
// bytes that have been used.
func (w *Window) Fill(n int) (err error) {
	missing := int64(n - len(w.Unread))
	if missing <= 0 {
		return nil
	}
	size := max(missing, min(missing+readAhead, w.end-w.offset))
	w.buffer, err = AppendRange(append(w.buffer[:0], w.Unread...), w.file, w.offset, size)
	w.Unread = w.buffer
	w.offset += size
	return err
}

// Take uses the next n bytes.
func (w *Window) Take(n int) ([]byte, error) {
	if n < 0 {
		return nil, Corrupt("it gives a negative size")
	}
	if err := w.Fill(n); err != nil {
		return nil, err
	}
	taken := w.Unread[:n]
	w.Unread = w.Unread[n:]
	return taken, nil
}
