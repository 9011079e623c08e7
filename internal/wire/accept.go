package wire

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"hivelite/internal/diag"
)

// acceptPause is the wait after a failed accept, which is usually for want of file descriptors.
const acceptPause = 100 * time.Millisecond

// Accept calls handle on a goroutine for each connection, up to most at once, and logs what it returns.
// When ctx ends it closes the listener and the connections, and waits for the handlers.
func Accept(ctx context.Context, listener net.Listener, most int, log func(string), handle func(context.Context, net.Conn) error) error {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	handlers, _ := diag.NewGroup(ctx)
	slots := make(chan struct{}, most)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return handlers.Wait()
		}
		if err != nil {
			log(err.Error())
			time.Sleep(acceptPause)
			continue
		}
		select {
		case slots <- struct{}{}:
		default:
			log(fmt.Sprintf("%s: turned away, as %d connections are open", conn.RemoteAddr(), most))
			conn.Close()
			continue
		}
		handlers.Go(func() error {
			defer func() { <-slots }()
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			if err := diag.Guard(func() error { return handle(ctx, conn) }); err != nil && ctx.Err() == nil {
				log(fmt.Sprintf("%s: %v", conn.RemoteAddr(), err))
			}
			return nil
		})
	}
}
