// Package hms serves a home's catalog over the Thrift protocol of Hive's metastore, so that Spark and Hive
// can use its databases, tables and partitions.
//
// Each call is one statement of a confined connection: it takes the same locks as any other, and happens whole
// or not at all. The protocol has no password. A caller can therefore name no location, and have nothing
// deleted or moved, outside the home and the mounts.
package hms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/apache/thrift/lib/go/thrift"

	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/driver/session"
)

const (
	// maxCallers bounds the connections, each of which may hold a request and an open catalog. A Spark
	// server keeps one for each of its sessions.
	maxCallers = 200
	// maxRequestBytes bounds one request. Hive's clients send a few hundred partitions at a time.
	maxRequestBytes = 16 << 20
	// idleLimit is how long a connection may be silent. Hive's client connects again by itself.
	idleLimit = time.Hour
)

// Options say what to serve.
type Options struct {
	// Connect returns a new, confined connection to the home.
	Connect func() (*driver.Conn, error)
	// Log is told why a connection was closed, unless the caller closed it.
	Log func(message string)
}

// Serve answers callers until ctx ends, and returns when all their connections are closed.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	callers, ctx := diag.NewGroup(ctx)
	defer func() { cancel(); _ = callers.Wait() }() // a caller's error is logged, not returned
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	methods, seats := newMethods(), make(chan struct{}, maxCallers)
	for {
		socket, err := listener.Accept()
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		select {
		case seats <- struct{}{}:
		default:
			options.Log(fmt.Sprintf("metastore: refused %s: there are %d connections already", socket.RemoteAddr(), maxCallers))
			_ = socket.Close()
			continue
		}
		callers.Go(func() error {
			defer func() { <-seats }()
			defer socket.Close()
			defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
			err := diag.Guard(func() error { return converse(ctx, socket, methods, options) })
			if err != nil && ctx.Err() == nil && !errors.Is(err, io.EOF) {
				options.Log(fmt.Sprintf("metastore: closed %s: %v", socket.RemoteAddr(), err))
			}
			return nil
		})
	}
}

// converse answers one caller's calls in turn.
func converse(ctx context.Context, socket net.Conn, methods map[string]method, options Options) error {
	conn, err := options.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	request := &io.LimitedReader{R: socket}
	protocol := thrift.NewTBinaryProtocolConf(thrift.NewStreamTransport(request, socket), &thrift.TConfiguration{MaxMessageSize: maxRequestBytes})
	for {
		request.N = maxRequestBytes
		if err := socket.SetDeadline(time.Now().Add(idleLimit)); err != nil {
			return err
		}
		name, _, sequence, err := protocol.ReadMessageBegin(ctx)
		if err != nil {
			return err
		}
		kind, reply, err := answer(ctx, conn, protocol, name, methods[name])
		if err != nil {
			return fmt.Errorf("reading a call of %.60q: %w", name, err)
		}
		if name == "shutdown" { // a client's goodbye, which wants no reply
			return nil
		}
		if err := errors.Join(protocol.WriteMessageBegin(ctx, name, kind, sequence), reply.Write(ctx, protocol),
			protocol.WriteMessageEnd(ctx), protocol.Flush(ctx)); err != nil {
			return err
		}
	}
}

// answer reads a call's arguments and returns its reply. The error is for arguments that cannot be read.
func answer(ctx context.Context, conn *driver.Conn, in thrift.TProtocol, name string, m method) (thrift.TMessageType, writable, error) {
	if m.read == nil {
		unknown := thrift.NewTApplicationException(thrift.UNKNOWN_METHOD, "Invalid method name: '"+name+"'")
		return thrift.EXCEPTION, unknown, in.Skip(ctx, thrift.STRUCT)
	}
	run, err := m.read(ctx, in)
	if err != nil {
		return 0, nil, err
	}
	var reply writable
	err = conn.Do(ctx, func(s *session.Statement) (err error) {
		reply, err = run(s)
		return err
	})
	if err != nil {
		if reply = m.thrown(err); reply == nil {
			return thrift.EXCEPTION, thrift.NewTApplicationException(thrift.INTERNAL_ERROR, err.Error()), nil
		}
	}
	return thrift.REPLY, reply, nil
}
