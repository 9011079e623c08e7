package shell

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/driver/result"
	"hivelite/internal/flow"
	"hivelite/internal/hiveql"
	"hivelite/internal/remote"
	"hivelite/internal/shell/render"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Remote is a Connection to a HiveServer2. Variables are replaced on this side, and the settings of
// the shell stay here.
type Remote struct {
	conn     *remote.Conn
	settings *conf.Conf
	lists    map[string][]string // the answers for completion since the last statement
}

// NewRemote returns a Connection that runs statements on conn.
func NewRemote(conn *remote.Conn, settings *conf.Conf) *Remote {
	return &Remote{conn: conn, settings: settings, lists: map[string][]string{}}
}

// IsOwnSetting reports whether a name in SET is the shell's own business, and no server's.
func IsOwnSetting(name string) bool {
	key, isSetting := conf.SettingKey(name)
	return !isSetting || strings.HasPrefix(key, "hive.cli.") || strings.HasPrefix(key, "hivelite.output.") ||
		strings.HasPrefix(key, string(conf.Substitution))
}

// Execute implements Connection.
func (r *Remote) Execute(ctx context.Context, text string, out driver.Output) (driver.Report, error) {
	clear(r.lists)
	started := time.Now()
	text, err := r.settings.Substitute(text)
	if err != nil {
		return driver.Report{}, err
	}
	command, rest := hiveql.Command(text)
	report := driver.Report{Text: text, Command: command != ""}
	name, value, assigns := strings.Cut(rest, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if command == "set" && IsOwnSetting(name) {
		return report, r.setHere(name, value, assigns, out)
	}
	relay := &relay{Output: out}
	if err := r.conn.Execute(ctx, text, nil, relay); err != nil {
		return report, err
	}
	// The copy here serves ${hiveconf:...}. A value that only the server takes is left to it.
	if command == "set" && assigns {
		_ = r.settings.Assign(name, value)
	} else if command == "reset" {
		r.settings.Reset(strings.Fields(rest)...)
	}
	report.Fetched, report.RowsFetched, report.Elapsed = relay.fetched, relay.rows.Load(), time.Since(started)
	return report, nil
}

func (r *Remote) setHere(name, value string, assigns bool, out driver.Output) error {
	if assigns {
		return r.settings.Assign(name, value)
	}
	line, err := r.settings.Show(name)
	if err != nil {
		return err
	}
	return result.Lines(out, line)
}

// Dfs implements Connection.
func (*Remote) Dfs(context.Context, []string, driver.Output) error {
	return diag.Errorf(diag.Unsupported, "with -u, scripts are read only from this host")
}

// Progress implements Connection. A server does not say how far it has come.
func (*Remote) Progress() driver.Progress { return driver.Progress{} }

// relay shows what comes from a server as it would be shown from a home.
type relay struct {
	driver.Output
	flow.Sink
	fetched bool
	rows    atomic.Int64
}

func (r *relay) Rows(columns []types.Field) (_ flow.Sink, err error) {
	switch columns[0].Name {
	case "set", "DFS Output", "Explain", "createtab_stmt":
		if len(columns) == 1 {
			return render.NewSink(r.Text(), columns, render.Options{Format: render.TSV}), nil
		}
	}
	r.fetched = true
	r.Sink, err = r.Output.Rows(columns)
	return r, err
}

func (r *relay) NewWorker(ctx context.Context) (flow.Worker, error) {
	worker, err := r.Sink.NewWorker(ctx)
	return tally{worker, &r.rows}, err
}

type tally struct {
	flow.Worker
	rows *atomic.Int64
}

func (t tally) Push(batch *vector.Batch) error {
	t.rows.Add(int64(batch.Len))
	return t.Worker.Push(batch)
}

func (r *relay) Notice(line string) {
	if warning, ok := strings.CutPrefix(line, "WARNING: "); ok {
		message, hint, _ := strings.Cut(warning, "\nhint: ")
		r.Warn(diag.Warning{Message: message, Hint: hint})
	} else {
		r.Output.Notice(line)
	}
}
