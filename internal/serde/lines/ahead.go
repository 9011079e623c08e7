package lines

import (
	"context"
	"io"

	"hivelite/internal/diag"
)

// aheadFileBytes is the size from which a compressed file gets a second goroutine. A smaller one is
// likely to be one of many, which keep the cores busy anyway.
const aheadFileBytes = 1 << 20

// aheadReader reads its source on another goroutine, so that one core can decompress while another parses.
type aheadReader struct {
	full, empty chan []byte
	group       diag.Group
	cancel      context.CancelFunc
	chunk       []byte
	taken       int
}

// readAhead returns a reader that must be closed before its source is.
func readAhead(source io.Reader) *aheadReader {
	const chunks = 4
	r := &aheadReader{full: make(chan []byte, chunks), empty: make(chan []byte, chunks)}
	for range chunks {
		r.empty <- make([]byte, chunkBytes)
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	r.group, _ = diag.NewGroup(ctx)
	r.group.Go(func() (err error) {
		defer close(r.full)
		for err == nil {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case chunk := <-r.empty:
				filled := 0
				for n := 0; filled < chunkBytes && err == nil; filled += n {
					n, err = source.Read(chunk[filled:chunkBytes])
				}
				r.full <- chunk[:filled]
			}
		}
		return err
	})
	return r
}

func (r *aheadReader) Read(p []byte) (int, error) {
	for r.taken == len(r.chunk) {
		if r.chunk != nil {
			r.empty <- r.chunk
		}
		var open bool
		r.chunk, open = <-r.full
		if r.taken = 0; !open {
			return 0, r.group.Wait()
		}
	}
	n := copy(p, r.chunk[r.taken:])
	r.taken += n
	return n, nil
}

func (r *aheadReader) close() {
	r.cancel()
	_ = r.group.Wait() // a fault that Read has not met lies beyond the rows that were wanted
}
