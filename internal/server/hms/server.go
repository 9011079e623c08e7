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
	"net"
	"time"

	"github.com/apache/thrift/lib/go/thrift"

	"hivelite/internal/driver"
	"hivelite/internal/driver/session"
	"hivelite/internal/wire"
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
	methods := newMethods()
	return wire.Accept(ctx, listener, maxCallers, options.Log, func(ctx context.Context, socket net.Conn) error {
		conn, err := options.Connect()
		if err != nil {
			return err
		}
		defer conn.Close()
		return wire.NewTransport(socket, maxRequestBytes).Serve(ctx, caller{conn, methods}, idleLimit)
	})
}

// caller is the thrift.TProcessor of one connection. It stands in for that of the bindings, which would
// bring the types of some two hundred calls into the binary.
type caller struct {
	conn    *driver.Conn
	methods map[string]method
}

func (caller) ProcessorMap() map[string]thrift.TProcessorFunction { return nil }

func (caller) AddToProcessorMap(string, thrift.TProcessorFunction) {}

// Process answers one call, and reports whether the connection may go on.
func (c caller) Process(ctx context.Context, in, out thrift.TProtocol) (bool, thrift.TException) {
	name, _, sequence, err := in.ReadMessageBegin(ctx)
	if err != nil || name == "shutdown" { // a client's goodbye, which wants no reply
		return false, thrift.WrapTException(err)
	}
	kind, reply, err := answer(ctx, c.conn, in, name, c.methods[name])
	if err == nil {
		err = errors.Join(out.WriteMessageBegin(ctx, name, kind, sequence), reply.Write(ctx, &forJava{TProtocol: out}),
			out.WriteMessageEnd(ctx), out.Flush(ctx))
	}
	return err == nil, thrift.WrapTException(err)
}

// answer reads a call's arguments and returns its reply. The error is for arguments that cannot be read.
func answer(ctx context.Context, conn *driver.Conn, in thrift.TProtocol, name string, m method) (thrift.TMessageType, writable, error) {
	if m.read == nil {
		return thrift.EXCEPTION, unknownMethod("Invalid method name: '" + name + "'"), in.Skip(ctx, thrift.STRUCT)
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
	if unknown, ok := errors.AsType[thrift.TApplicationException](err); ok {
		return thrift.EXCEPTION, unknown, nil
	}
	if err != nil {
		if reply = m.thrown(err); reply == nil {
			return thrift.EXCEPTION, thrift.NewTApplicationException(thrift.INTERNAL_ERROR, err.Error()), nil
		}
	}
	return thrift.REPLY, reply, nil
}
