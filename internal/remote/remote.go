// Package remote is a client of the HiveServer2 protocol, which Hive, Spark's Thrift Server and
// `hivelite serve` speak.
package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"time"

	"github.com/apache/thrift/lib/go/thrift"
	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/diag"
	"hivelite/internal/wire"
)

const (
	dialTimeout = 15 * time.Second
	// tidyTimeout bounds the calls that cancel and close, which a user is waiting on.
	tidyTimeout = 2 * time.Second
	// maxAnswerBytes bounds the memory of one fetch.
	maxAnswerBytes = 512 << 20
)

// Options say how to log in. What the URL says comes second to them.
type Options struct {
	User, Password string
	// Settings are those that the session starts with.
	Settings map[string]string
}

// Conn is a session on a server. It runs one statement at a time.
type Conn struct {
	address string
	socket  net.Conn
	client  *hiveserver.TCLIServiceClient
	session *hiveserver.TSessionHandle
	// broken is why the connection can no longer be used.
	broken error
}

// Dial opens a session at a URL such as jdbc:hive2://host:10000/default.
func Dial(ctx context.Context, url string, options Options) (*Conn, error) {
	t, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 4*dialTimeout)
	defer cancel()
	c := &Conn{address: t.address}
	if c.socket, err = t.dial(ctx); err != nil {
		return nil, diag.Errorf(diag.Execution, "cannot connect to %s: %w", t.address, err)
	}
	defer context.AfterFunc(ctx, func() { c.socket.Close() })()
	if err := c.open(ctx, t, options); err != nil {
		c.socket.Close()
		return nil, err
	}
	return c, nil
}

func (t *target) dial(ctx context.Context) (net.Conn, error) {
	dialer := &net.Dialer{Timeout: dialTimeout}
	if !t.is("ssl", "true") {
		return dialer.DialContext(ctx, "tcp", t.address)
	}
	config := &tls.Config{}
	if path := t.options["ssltruststore"]; path != "" {
		certificates, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no PEM certificate (keytool -exportcert -rfc gets one from a Java key store)", path)
		}
	}
	return (&tls.Dialer{NetDialer: dialer, Config: config}).DialContext(ctx, "tcp", t.address)
}

func (c *Conn) open(ctx context.Context, t *target, options Options) error {
	// Hive's driver logs in as this where it has no name or password.
	const anonymous = "anonymous"
	user := cmp.Or(options.User, t.options["user"], anonymous)
	transport := wire.NewTransport(c.socket, maxAnswerBytes)
	if !t.is("auth", "noSasl") {
		if err := transport.Login(user, cmp.Or(options.Password, t.options["password"], anonymous)); errors.Is(err, wire.ErrRefused) {
			return diag.Errorf(diag.Execution, "%s: %w", c.address, err)
		} else if err != nil {
			return diag.Errorf(diag.Execution, "cannot log in to %s: %w", c.address, err).
				WithHint("if the server uses TLS, add ;ssl=true to the URL, and if it has no authentication, ;auth=noSasl")
		}
	}
	protocol := transport.Protocol()
	c.client = hiveserver.NewTCLIServiceClient(thrift.NewTStandardClient(protocol, protocol))
	// Version 7 is the oldest that Spark and Hive 1.2 share and that sends columns.
	request := &hiveserver.TOpenSessionReq{
		ClientProtocol: hiveserver.TProtocolVersion_HIVE_CLI_SERVICE_PROTOCOL_V7,
		Username:       &user, Configuration: map[string]string{"use:database": t.database},
	}
	maps.Copy(t.settings, options.Settings)
	for key, value := range t.settings {
		request.Configuration["set:hiveconf:"+key] = value
	}
	for name, value := range t.variables {
		request.Configuration["set:hivevar:"+name] = value
	}
	opened, err := call(ctx, c, c.client.OpenSession, request)
	if err != nil {
		return err
	}
	if c.session = opened.SessionHandle; c.session == nil {
		return diag.Errorf(diag.Execution, "%s did not open a session", c.address)
	}
	return nil
}

// Broken reports whether the connection has been lost, so that every statement would fail.
func (c *Conn) Broken() bool { return c.broken != nil }

// Close ends the session. A server does that by itself for a connection that was lost, so only the
// socket's error counts.
func (c *Conn) Close() error {
	tidy(c, c.client.CloseSession, &hiveserver.TCloseSessionReq{SessionHandle: c.session})
	if err := c.socket.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// answer is what every call returns.
type answer interface{ GetStatus() *hiveserver.TStatus }

// call makes one call, and turns a bad status into an error. The protocol has no way to give a call
// up, so ctx does not stop it.
func call[Request any, Answer answer](ctx context.Context, c *Conn, method func(context.Context, Request) (Answer, error), request Request) (Answer, error) {
	var none Answer
	if c.broken != nil {
		return none, c.broken
	}
	answer, err := method(context.WithoutCancel(ctx), request)
	if refusal, ok := errors.AsType[thrift.TApplicationException](err); ok {
		return none, diag.Errorf(diag.Execution, "%s: %w", c.address, refusal)
	}
	if err != nil {
		c.broken = diag.Errorf(diag.Execution, "the connection to %s was lost: %w", c.address, err)
		return none, c.broken
	}
	if status := answer.GetStatus(); status.StatusCode >= hiveserver.TStatusCode_ERROR_STATUS {
		return none, serverError(status.GetErrorMessage())
	}
	return answer, nil
}

// tidy makes a call whose failure leaves nothing to be done, and does not wait long for it.
func tidy[Request any, Answer answer](c *Conn, method func(context.Context, Request) (Answer, error), request Request) {
	timer := time.AfterFunc(tidyTimeout, func() { c.socket.Close() })
	defer timer.Stop()
	_, _ = call(context.Background(), c, method, request)
}
