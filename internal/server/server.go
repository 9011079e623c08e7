// Package server speaks the HiveServer2 protocol, so that Beeline, JDBC and ODBC tools and PyHive can
// use a home.
//
//	connection  one socket that has given the password; its calls come one at a time
//	session     a driver connection, with its own database, settings and temporary tables
//	operation   a statement or a metadata call; those of one session run one after another
//	spool       an operation's rows, waiting to be fetched
//
// A statement runs to its end whatever its client's pace, so no client can keep a table locked by
// not fetching, and one that is told of success gets all the rows.
package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io"
	"net"
	"time"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
	"hivelite/internal/wire"
)

const (
	// maxCallBytes bounds one call, and so the text of a statement.
	maxCallBytes = 32 << 20
	// refusalPause slows the guessing of the password.
	refusalPause = 500 * time.Millisecond
)

// Options configure a server.
type Options struct {
	// Connect opens the driver connection of a session.
	Connect func(*conf.Conf) (*driver.Conn, error)
	// Settings are those that each session starts with a copy of.
	Settings *conf.Conf
	Password string
	Version  string
	// SpoolFolder holds results that are too large for memory. Empty is the system's temporary folder.
	SpoolFolder    string
	MaxConnections int
	// IdleTimeout closes a connection that makes no call for so long, and its sessions.
	IdleTimeout time.Duration
	// Log takes a line for the operator. It is called from many goroutines.
	Log func(string)
}

// Serve answers the clients of listener until ctx ends. It then cancels their statements, and
// returns when those have stopped.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	return wire.Accept(ctx, listener, options.MaxConnections, options.Log, func(ctx context.Context, socket net.Conn) (err error) {
		transport := wire.NewTransport(socket, maxCallBytes)
		user, err := transport.Authenticate(options.accepts)
		if errors.Is(err, io.EOF) {
			return nil // a check that the port is open
		}
		if err != nil {
			return err
		}
		c := &connection{ctx: ctx, options: &options, user: user, sessions: map[string]*session{}}
		defer func() { err = errors.Join(err, c.close()) }()
		return transport.Serve(ctx, hiveserver.NewTCLIServiceProcessor(c), options.IdleTimeout)
	})
}

// accepts compares digests, so that the time taken tells nothing, not even the length.
func (o *Options) accepts(password string) bool {
	given, wanted := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(o.Password))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 && password != "" {
		return true
	}
	time.Sleep(refusalPause)
	return false
}
