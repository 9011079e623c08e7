package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/memory"
	"hivelite/internal/server"
	"hivelite/internal/server/hms"
	"hivelite/internal/shell/render"
)

// serveFlags is what the command line says of a server.
type serveFlags struct {
	listen, passwordFile string
	metastore            string
	certificate, key     string
	insecure, allowHost  bool
	maxConnections       int
	idleTimeout          time.Duration
}

func newServeCommand(f *flags) *cobra.Command {
	serve := &serveFlags{}
	command := &cobra.Command{
		Use:   "serve",
		Short: "serve the home to Beeline, JDBC and other HiveServer2 clients",
		Args:  noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			err := withHome(command, f, func(s *session, ctx context.Context) error {
				return s.interruptible(ctx, func(ctx context.Context) error { return serve.run(ctx, s) })
			})
			if stop, ok := errors.AsType[signalError](err); ok && stop.signal != unix.SIGHUP {
				return nil // that is how a server is meant to end
			}
			return err
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVar(&serve.listen, "listen", "127.0.0.1:10000", "listen on `HOST:PORT`")
	set.StringVar(&serve.passwordFile, "password-file", "", "take the password in `FILE`, with any user name (default: a random one, in the home)")
	set.StringVar(&serve.certificate, "tls-cert", "", "use TLS, with the PEM certificate in `FILE`")
	set.StringVar(&serve.key, "tls-key", "", "read the certificate's private key from `FILE`")
	set.StringVar(&serve.metastore, "metastore", "", "also serve the catalog to Spark and Hive on `HOST:PORT`, with no password")
	set.BoolVar(&serve.insecure, "insecure", false, "listen beyond this machine without TLS, or with --metastore")
	set.BoolVar(&serve.allowHost, "allow-host", false, "let clients read and write this host's files, and run its programs")
	set.IntVar(&serve.maxConnections, "max-connections", 200, "turn away connections past `N`")
	set.DurationVar(&serve.idleTimeout, "idle-timeout", time.Hour, "close a connection that is silent for `TIME`")
	return command
}

func (f *serveFlags) run(ctx context.Context, s *session) error {
	if f.maxConnections <= 0 || f.idleTimeout <= 0 {
		return usageError{errors.New("--max-connections and --idle-timeout must be more than 0")}
	}
	listener, err := f.open()
	if err != nil {
		return err
	}
	defer listener.Close()
	password, passwordFile, err := serverPassword(f.passwordFile, s.home)
	if err != nil {
		return err
	}
	// All statements draw on one budget, so that memory does not grow with the number of clients.
	budget := memory.NewBudget(cmp.Or(s.settings.Size(conf.MemoryLimit), memory.DefaultLimit()))
	connect := func(settings *conf.Conf, confined bool) (*driver.Conn, error) {
		options := s.driverOptions()
		options.Settings, options.Confined, options.Budget = settings, confined, budget
		return driver.Open(options)
	}
	// A wrong mount should stop the server now, not each client later.
	conn, err := connect(s.settings.Clone(), true)
	if err != nil {
		return err
	}
	if err := conn.Close(); err != nil {
		return err
	}
	logger := log.New(os.Stderr, "", log.LstdFlags)
	report := func(line string) { logger.Print(render.Visible(line)) }
	servers, ctx := diag.NewGroup(ctx)
	if f.metastore != "" {
		catalog, err := f.openMetastore()
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Serving the metastore, with no password, at thrift://%s\n", catalog.Addr())
		// Anyone may call it, so --allow-host does not apply.
		options := hms.Options{Connect: func() (*driver.Conn, error) { return connect(s.settings.Clone(), true) }, Log: report}
		servers.Go(func() error { return hms.Serve(ctx, catalog, options) })
	}
	url := "jdbc:hive2://" + listener.Addr().String() + "/default"
	if f.certificate != "" {
		url += ";ssl=true"
	}
	fmt.Fprintf(os.Stderr, "The password, for any user name, is in %s\nServing %s at %s\n", passwordFile, s.home, url)
	options := server.Options{
		Connect:  func(settings *conf.Conf) (*driver.Conn, error) { return connect(settings, !f.allowHost) },
		Settings: s.settings, Password: password, Version: buildVersion(), SpoolFolder: s.spoolFolder(),
		MaxConnections: f.maxConnections, IdleTimeout: f.idleTimeout, Log: report,
	}
	servers.Go(func() error { return server.Serve(ctx, listener, options) })
	return servers.Wait()
}

// spoolFolder prefers the home to the system's temporary folder, which is often in memory.
func (s *session) spoolFolder() string {
	if chosen := s.settings.Text(conf.SpillDir); chosen != "" || unix.Access(s.home, unix.W_OK) != nil {
		return chosen
	}
	return s.home
}

func (f *serveFlags) openMetastore() (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", f.metastore)
	if err != nil {
		return nil, usageError{fmt.Errorf("--metastore: %w", err)}
	}
	if !f.mayListen(address.IP, false) {
		return nil, diag.Errorf(diag.Semantic, "%s can be reached from other machines, and the metastore's protocol has no password", f.metastore).
			WithHint("on a network where everyone may change and drop the tables, add --insecure")
	}
	return net.ListenTCP("tcp", address)
}

// open listens, unless that would show the password and the rows to the network.
func (f *serveFlags) open() (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", f.listen)
	if err != nil {
		return nil, usageError{fmt.Errorf("--listen: %w", err)}
	}
	if (f.certificate == "") != (f.key == "") {
		return nil, usageError{errors.New("--tls-cert and --tls-key go together")}
	}
	var config *tls.Config
	if f.certificate != "" {
		certificate, err := tls.LoadX509KeyPair(f.certificate, f.key)
		if err != nil {
			return nil, fmt.Errorf("cannot load the certificate: %w", err)
		}
		config = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	if !f.mayListen(address.IP, config != nil) {
		return nil, diag.Errorf(diag.Semantic, "%s can be reached from other machines, and without TLS the password would travel in the clear", f.listen).
			WithHint("give --tls-cert and --tls-key, or on a network that you trust, --insecure")
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, err
	}
	if config == nil {
		return listener, nil
	}
	return tls.NewListener(listener, config), nil
}

func (f *serveFlags) mayListen(ip net.IP, encrypted bool) bool {
	return ip.IsLoopback() || encrypted || f.insecure
}
