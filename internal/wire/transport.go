// Package wire carries Thrift calls over TCP for the servers and the client, with a bound on every
// length that the other side sends and on every wait for it.
//
// Messages are in Thrift's binary protocol. After a SASL handshake they travel in frames:
//
//	handshake   status (1 byte)  length (4 bytes, big-endian)  payload
//	frame                        length (4 bytes, big-endian)  part of a message
package wire

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/apache/thrift/lib/go/thrift"
)

const (
	lengthBytes = 4
	// writeTimeout is how long the other side may leave a message unread.
	writeTimeout = 2 * time.Minute
	// keptBytes is the largest buffer that is kept between messages; an idle connection holds that much.
	keptBytes = 1 << 20
)

// Transport is a Thrift transport on a connection, for one goroutine.
type Transport struct {
	conn net.Conn
	in   *bufio.Reader
	out  []byte // room for a frame's length, then the message so far

	framed     bool
	frameLeft  int
	maxMessage int
	allowed    int // bytes that the message being read may still have
}

// NewTransport returns a transport that reads messages of up to maxMessage bytes. They are not
// framed unless a SASL handshake comes first.
func NewTransport(conn net.Conn, maxMessage int) *Transport {
	return &Transport{conn: conn, in: bufio.NewReaderSize(conn, 32<<10), out: make([]byte, lengthBytes), maxMessage: maxMessage, allowed: maxMessage}
}

// Protocol returns the binary protocol on t.
func (t *Transport) Protocol() thrift.TProtocol {
	return thrift.NewTBinaryProtocolConf(t, &thrift.TConfiguration{MaxMessageSize: int32(t.maxMessage)})
}

// Serve answers calls until the client leaves, sends something malformed, or is silent for idle.
func (t *Transport) Serve(ctx context.Context, processor thrift.TProcessor, idle time.Duration) error {
	in := t.Protocol()
	out := validText{in}
	for ctx.Err() == nil {
		if err := t.conn.SetReadDeadline(time.Now().Add(idle)); err != nil {
			return err
		}
		if _, err := t.in.Peek(1); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		// A call that is unknown, or that failed, has been answered with an exception.
		if ok, err := processor.Process(ctx, in, out); !ok && !isUnknownMethod(err) {
			return err
		}
	}
	return nil
}

func isUnknownMethod(err thrift.TException) bool {
	failure, ok := err.(thrift.TApplicationException)
	return ok && failure.TypeId() == thrift.UNKNOWN_METHOD
}

// Read implements io.Reader.
func (t *Transport) Read(p []byte) (int, error) {
	for t.framed && t.frameLeft == 0 {
		length, err := t.readLength(t.allowed)
		if err != nil {
			return 0, err
		}
		t.frameLeft = length
	}
	if t.framed {
		p = p[:min(len(p), t.frameLeft)]
	}
	if len(p) > t.allowed {
		return 0, fmt.Errorf("a message has more than %d bytes", t.maxMessage)
	}
	n, err := t.in.Read(p)
	t.frameLeft, t.allowed = t.frameLeft-n, t.allowed-n
	return n, err
}

func (t *Transport) readLength(most int) (int, error) {
	var header [lengthBytes]byte
	if _, err := io.ReadFull(t.in, header[:]); err != nil {
		return 0, err
	}
	length := binary.BigEndian.Uint32(header[:])
	if length > uint32(most) {
		return 0, fmt.Errorf("a frame claims %d bytes, and the limit is %d", length, most)
	}
	return int(length), nil
}

// RemainingBytes lets the protocol refuse a list that is longer than a message can be.
func (t *Transport) RemainingBytes() uint64 { return uint64(t.allowed) }

// Write implements io.Writer.
func (t *Transport) Write(p []byte) (int, error) {
	t.out = append(t.out, p...)
	return len(p), nil
}

// WriteString implements io.StringWriter.
func (t *Transport) WriteString(s string) (int, error) {
	t.out = append(t.out, s...)
	return len(s), nil
}

// WriteByte implements io.ByteWriter.
func (t *Transport) WriteByte(c byte) error {
	t.out = append(t.out, c)
	return nil
}

// ReadByte implements io.ByteReader.
func (t *Transport) ReadByte() (byte, error) {
	var c [1]byte
	_, err := io.ReadFull(t, c[:])
	return c[0], err
}

// Flush sends the message. As calls and answers alternate, what is read next is a new one.
func (t *Transport) Flush(context.Context) error {
	message := t.out[lengthBytes:]
	if t.framed {
		binary.BigEndian.PutUint32(t.out, uint32(len(message)))
		message = t.out
	}
	if t.out = t.out[:lengthBytes]; cap(t.out) > keptBytes {
		t.out = make([]byte, lengthBytes, keptBytes)
	}
	t.allowed = t.maxMessage
	return t.send(message)
}

func (t *Transport) send(message []byte) error {
	if err := t.conn.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	_, err := t.conn.Write(message)
	return err
}

// Open does nothing: the connection is open.
func (t *Transport) Open() error { return nil }

// IsOpen is always true. That the other side has left shows at the next read or write.
func (t *Transport) IsOpen() bool { return true }

// Close closes the connection.
func (t *Transport) Close() error { return t.conn.Close() }
