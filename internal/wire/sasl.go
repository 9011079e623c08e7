package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// The statuses of a handshake message.
const (
	saslStart byte = iota + 1
	saslOK
	saslBad
	saslError
	saslComplete
)

const (
	// handshakeTimeout is how long someone without the password can hold a connection.
	handshakeTimeout  = 10 * time.Second
	maxHandshakeBytes = 4096
)

// ErrRefused is matched by the error of a handshake in which the server did not take the login.
var ErrRefused = errors.New("the login was refused")

// Login is the client's side of SASL PLAIN (RFC 4616).
func (t *Transport) Login(user, password string) error {
	if err := t.conn.SetReadDeadline(time.Now().Add(3 * handshakeTimeout)); err != nil {
		return err
	}
	if err := t.send(append(saslMessage(saslStart, "PLAIN"), saslMessage(saslOK, "\x00"+user+"\x00"+password)...)); err != nil {
		return err
	}
	status, reason, err := t.readSASL()
	if err != nil {
		return err
	}
	if status != saslComplete {
		return fmt.Errorf("%w: %s", ErrRefused, reason)
	}
	t.framed = true
	return t.conn.SetReadDeadline(time.Time{})
}

// Authenticate is the server's side of SASL PLAIN. It returns the user's name if accept takes the password.
func (t *Transport) Authenticate(accept func(password string) bool) (string, error) {
	if err := t.conn.SetDeadline(time.Now().Add(handshakeTimeout)); err != nil {
		return "", err
	}
	status, mechanism, err := t.readSASL()
	if err != nil {
		return "", err
	}
	_, response, err := t.readSASL()
	if err != nil {
		return "", err
	}
	// The response is whom to act as, the user, and the password.
	switch parts := strings.Split(response, "\x00"); {
	case status != saslStart || mechanism != "PLAIN" || len(parts) != 3:
		return "", t.refuse("this server takes only a user and password (SASL PLAIN)")
	case !accept(parts[2]):
		return "", t.refuse("wrong password")
	default:
		t.framed = true
		return parts[1], t.send(saslMessage(saslComplete, ""))
	}
}

func (t *Transport) refuse(reason string) error {
	return errors.Join(fmt.Errorf("%w: %s", ErrRefused, reason), t.send(saslMessage(saslBad, reason)))
}

func saslMessage(status byte, payload string) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{status}, uint32(len(payload))), payload...)
}

func (t *Transport) readSASL() (status byte, payload string, err error) {
	if status, err = t.in.ReadByte(); err != nil {
		return 0, "", err
	}
	if status < saslStart || status > saslComplete {
		return 0, "", errors.New("the other side does not speak SASL")
	}
	length, err := t.readLength(maxHandshakeBytes)
	if err != nil {
		return 0, "", err
	}
	bytes := make([]byte, length)
	_, err = io.ReadFull(t.in, bytes)
	return status, string(bytes), err
}
