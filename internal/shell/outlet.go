package shell

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"hivelite/internal/diag"
)

const (
	// outletBytes is the most that is handed to the pipe at once. More only costs memory.
	outletBytes = 1 << 20
	// outletPatience is how long a write is blocked before, and between, looks for a statement that waits.
	outletPatience = 20 * time.Millisecond
)

// lockHolder is a connection whose statements take locks.
type lockHolder interface {
	// Awaited reports whether another process waits for a lock of the running statement.
	Awaited() bool
	SpillFile() (*os.File, error)
}

// outlet writes to a pipe. Its reader may stop reading to run a statement that needs our locks, and then neither
// would go on. So while a lock is awaited, output that the pipe does not take goes to a file, and follows once the
// statement has ended. It is safe for several goroutines.
type outlet struct {
	pipe   io.Writer
	holder lockHolder

	mu      sync.Mutex
	buffer  []byte
	writing chan error // not nil while buffer is being written
	backlog *os.File
	// sent and size are the bytes of backlog that the pipe has got, and all of them.
	sent, size int64
	err        error
}

func (o *outlet) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for rest := text; len(rest) > 0 && o.err == nil; {
		n := min(len(rest), outletBytes)
		if o.drain() {
			o.buffer = append(o.buffer[:0], rest[:n]...)
			o.start()
		} else if o.err == nil {
			o.setAside(rest[:n])
		}
		rest = rest[n:]
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(text), nil
}

// flush waits until the pipe has taken everything, or a lock is awaited.
func (o *outlet) flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.drain()
	return o.err
}

func (o *outlet) start() {
	done, buffer := make(chan error, 1), o.buffer
	o.writing = done
	group, _ := diag.NewGroup(context.Background())
	group.Go(func() error {
		_, err := o.pipe.Write(buffer)
		done <- err
		return nil
	})
}

// drain reports whether the pipe has taken everything. It waits for that unless a lock is awaited.
func (o *outlet) drain() bool {
	for o.writing != nil {
		if o.backlog != nil && o.holder.Awaited() {
			return false
		}
		select {
		case o.err = <-o.writing:
			if o.writing = nil; o.err == nil && o.backlog != nil {
				o.sendBacklog()
			}
		case <-time.After(outletPatience):
			if o.holder.Awaited() {
				return false
			}
		}
	}
	return o.err == nil
}

func (o *outlet) setAside(text []byte) {
	if o.backlog == nil {
		if o.backlog, o.err = o.holder.SpillFile(); o.err != nil {
			return
		}
	}
	_, o.err = o.backlog.WriteAt(text, o.size)
	o.size += int64(len(text))
}

func (o *outlet) sendBacklog() {
	if o.sent == o.size {
		o.err = o.backlog.Close()
		o.backlog, o.sent, o.size = nil, 0, 0
		return
	}
	o.buffer = make([]byte, min(o.size-o.sent, outletBytes))
	if _, o.err = o.backlog.ReadAt(o.buffer, o.sent); o.err == nil {
		o.sent += int64(len(o.buffer))
		o.start()
	}
}
