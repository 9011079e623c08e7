package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/hiveql"
)

// maxOperations bounds those that a session has open. Some clients never close the result of a
// metadata call, so past it the oldest that has ended is closed for them.
const maxOperations = 64

// session is one client's state. Only its running operation uses conn and settings.
type session struct {
	ctx      context.Context
	cancel   context.CancelFunc
	options  *Options
	conn     *driver.Conn
	settings *conf.Conf

	workers    diag.Group
	operations []*operation // from the oldest
	// free is closed when every operation that has been started has let go of conn.
	free chan struct{}
}

func newSession(ctx context.Context, options *Options) (*session, error) {
	s := &session{options: options, settings: options.Settings.Clone(), free: make(chan struct{})}
	close(s.free)
	var err error
	if s.conn, err = options.Connect(s.settings); err != nil {
		return nil, err
	}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.workers, _ = diag.NewGroup(s.ctx)
	return s, nil
}

func (s *session) close() error {
	s.cancel()
	err := s.workers.Wait()
	for _, o := range s.operations {
		err = errors.Join(err, o.rows.close())
	}
	return errors.Join(err, s.conn.Close())
}

// set goes through the driver, like a client's own SET, so that the same settings are refused.
func (s *session) set(key, value string) error {
	_, err := s.conn.Execute(s.ctx, "set "+key+"="+value, &operation{})
	return err
}

func (s *session) use(database string) error {
	if database == s.conn.Database() {
		return nil
	}
	_, err := s.conn.Execute(s.ctx, "use "+hiveql.QuoteName(database), &operation{})
	return err
}

// open adds an operation that has not begun.
func (s *session) open(kind hiveserver.TOperationType, hasRows bool) (*operation, error) {
	if len(s.operations) == maxOperations {
		oldest := slices.IndexFunc(s.operations, func(o *operation) bool { return isClosed(o.ended) })
		if oldest < 0 {
			return nil, diag.Errorf(diag.Execution, "the session already has %d unfinished statements", maxOperations)
		}
		if err := s.forget(s.operations[oldest]); err != nil {
			return nil, err
		}
	}
	o := &operation{
		handle:  &hiveserver.TOperationHandle{OperationId: newIdentifier(), OperationType: kind, HasResultSet: hasRows},
		started: time.Now(), ended: make(chan struct{}), rows: spool{folder: s.options.SpoolFolder},
	}
	o.ctx, o.cancel = context.WithCancelCause(s.ctx)
	s.operations = append(s.operations, o)
	return o, nil
}

// forget stops an operation and frees its rows.
func (s *session) forget(o *operation) error {
	o.stop()
	s.operations = slices.DeleteFunc(s.operations, func(other *operation) bool { return other == o })
	return o.rows.close()
}

// execute starts a statement, which runs after those that came before it.
func (s *session) execute(request *hiveserver.TExecuteStatementReq) (*operation, error) {
	text := oneStatement(request.Statement)
	heading, hasRows := resultOf(text)
	o, err := s.open(hiveserver.TOperationType_EXECUTE_STATEMENT, hasRows)
	if err != nil {
		return nil, err
	}
	o.heading = heading
	turn, free := s.free, make(chan struct{})
	s.free = free
	s.workers.Go(func() error {
		if request.QueryTimeout > 0 {
			limit := time.Duration(min(request.QueryTimeout, 1<<31)) * time.Second
			defer time.AfterFunc(limit, func() { o.cancel(errTimedOut) }).Stop()
		}
		select {
		case <-turn:
			o.running.Store(true)
			err := diag.Guard(func() error { return s.run(o, text, request.ConfOverlay) })
			close(free)
			o.end(err)
		case <-o.ctx.Done():
			o.end(context.Cause(o.ctx))
			<-turn
			close(free)
		}
		return nil
	})
	return o, nil
}

// run runs a statement with some settings that last only as long as it does.
func (s *session) run(o *operation, text string, overlay map[string]string) (err error) {
	for key, value := range overlay {
		before, wasSet := s.settings.Get(key)
		if err := s.set(key, value); err != nil {
			return err
		}
		defer func() {
			if s.settings.Reset(key); wasSet {
				err = errors.Join(err, s.settings.Set(key, before))
			}
		}()
	}
	if o.ctx.Err() != nil {
		return context.Cause(o.ctx)
	}
	report, err := s.conn.Execute(o.ctx, text, o)
	if err != nil {
		return err
	}
	o.written = report.RowsWritten
	for _, line := range report.Work() {
		o.Notice(line)
	}
	return o.flushText()
}

// oneStatement drops the comments before a statement and the semicolon after it, which tools leave in.
func oneStatement(text string) string {
	var splitter hiveql.Splitter
	var pieces []hiveql.Piece
	for line := range strings.SplitSeq(text, "\n") {
		pieces = append(pieces, splitter.Feed(line)...)
	}
	if pieces = append(pieces, splitter.Finish()...); len(pieces) != 1 {
		return text
	}
	return pieces[0].Text
}

// resultOf reports whether a statement has a result, which clients need to know before it has run,
// and what Hive heads that with if it is lines of text.
func resultOf(text string) (heading string, hasRows bool) {
	switch command, rest := hiveql.Command(text); command {
	case "":
	case "set":
		return "set", !strings.Contains(rest, "=")
	case "dfs":
		return "DFS Output", true
	default:
		return "resource", command == "list"
	}
	depth, first := 0, true
	var before string
	for token := range hiveql.Tokens(text) {
		word := strings.ToLower(token.Text)
		switch {
		case token.Kind == hiveql.CommentToken:
			continue
		case first && word == "explain":
			return "Explain", true
		case first && (word == "show" || word == "describe" || word == "desc"):
			return "createtab_stmt", true
		case first && !slices.Contains([]string{"select", "with", "from", "values", "map", "reduce", "("}, word) && token.Kind != hiveql.VariableToken:
			return "", false
		case word == "(":
			depth++
		case word == ")":
			depth--
		case depth == 0 && (before == "insert" || before == "merge") && (word == "into" || word == "overwrite"):
			return "", false
		}
		first, before = false, word
	}
	return "result", true
}

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
