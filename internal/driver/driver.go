// Package driver is one connection to a home. It takes the text of a statement through substitution,
// parsing, locks, planning, running and commit, and sends what comes of it to an Output. It never touches
// the terminal, so that a shell and a server can both sit on it.
//
//	session    the connection's state, and one statement's locks, view of the catalog and pending change
//	unset      the refusal of writes that depend on a variable without a value
//	query      statements that move rows
//	ddl        statements that define things, by the rules in schema
//	load       LOAD DATA, CONCATENATE, ANALYZE
//	show       SHOW and DESCRIBE, in the words of describe
//	spark      the statements that are sent to Spark
//	jobs       the history of statements
package driver

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/jobs"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/driver/spark"
	"hivelite/internal/hiveql"
	"hivelite/internal/memory"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// Output receives a statement's rows, text, notices and warnings.
type Output = result.Output

// Options say what to connect to.
type Options struct {
	Home string
	// Throwaway says that the home will not outlive the process, so nothing need be synced.
	Throwaway bool
	// Mounts has the host folder for each prefix, such as "gs://bucket".
	Mounts  map[string]string
	Version string
	// Settings are the connection's own from here on: its statements change them.
	Settings *conf.Conf
	// Confined keeps the connection's statements from the host: from its files other than the mounts, its
	// programs and its environment, and from the settings and the stored definitions that would lead there.
	Confined bool
	// Budget, if set, is shared with other connections, in place of a limit for each statement.
	Budget *memory.Budget
	// Stdin, which may be nil, is the source "-" of dfs commands.
	Stdin io.Reader

	// FS and Catalog let tests cause faults, as in warehouse.Options.
	FS      warehouse.FS
	Catalog metastore.Options
}

// Conn is a connection. It runs one statement at a time; only Progress may be called meanwhile.
type Conn struct {
	session *session.Session
	cluster spark.Engine
	meter   atomic.Pointer[session.Meter]
	stdin   io.Reader
}

// Open returns a connection. It touches no file until a statement needs one.
func Open(options Options) (*Conn, error) {
	c, user := &Conn{stdin: options.Stdin}, conf.UserName()
	c.meter.Store(new(session.Meter))
	var mounts []warehouse.Mount
	for prefix, dir := range options.Mounts {
		mounts = append(mounts, warehouse.Mount{Prefix: prefix, Dir: dir})
	}
	home, err := warehouse.Open(warehouse.Options{
		Home: options.Home, Throwaway: options.Throwaway, Mounts: mounts, User: user,
		Waiting: func(what string) { c.meter.Load().SetWaiting(what) },
		FS:      options.FS, Catalog: options.Catalog,
	})
	if err != nil {
		return nil, err
	}
	c.session = session.New(options.Settings, home, user, options.Version)
	c.session.SharedBudget = options.Budget
	if options.Confined {
		newTables, _ := c.session.WarehouseFolder() // a statement that needs it reports the error
		home.Confine(newTables)
		options.Settings.Confine()
		options.Settings.HideSecrets()
	}
	return c, nil
}

// Close ends the connection, and removes its temporary tables.
func (c *Conn) Close() error { return errors.Join(c.cluster.Close(), c.session.Warehouse.Close()) }

// Database returns the current database.
func (c *Conn) Database() string { return c.session.Database }

// Report says what a statement did, or had done when it failed.
type Report struct {
	// Text is the statement after substitution, to which the position in an error refers.
	Text string
	// Command is set for set, dfs and the like, which are not SQL.
	Command bool
	// Fetched is set if the statement had rows for a result, even none.
	Fetched bool
	Elapsed time.Duration
	jobs.Counters
}

// Progress is how far the running statement has come.
type Progress struct {
	// BytesTotal grows as the statement starts to read each table.
	BytesRead, BytesTotal int64
	RowsRead              int64
	// Waiting names the lock that it is waiting for, or is empty.
	Waiting string
}

// Progress may be called from any goroutine.
func (c *Conn) Progress() Progress {
	meter := c.meter.Load()
	return Progress{
		BytesRead: meter.Read.Bytes.Load(), BytesTotal: meter.Read.PlannedBytes.Load(), RowsRead: meter.Read.Rows.Load(), Waiting: meter.Waiting(),
	}
}

// Execute runs one statement or command, which happens whole or not at all. Ending ctx stops it.
func (c *Conn) Execute(ctx context.Context, text string, out Output) (Report, error) {
	started, meter, counting := time.Now(), c.begin(), &countingOutput{Output: out}
	report, isJob := Report{Text: text}, false
	err := diag.Guard(func() error {
		substituted, err := c.session.Settings.Substitute(text)
		if err != nil {
			return err
		}
		report.Text = substituted
		if word, rest := hiveql.Command(substituted); word != "" {
			report.Command = true
			return c.command(ctx, word, rest, out)
		}
		statement, err := hiveql.Parse(substituted)
		if err != nil {
			return withVariableHint(err, substituted)
		}
		isJob = movesRows(statement)
		if err := c.checkVariables(ctx, statement, substituted); err != nil {
			return err
		}
		if spark.Wanted(c.session.Settings) && runsOnSpark(statement) {
			return c.onSpark(ctx, statement, substituted, counting)
		}
		return c.session.Run(ctx, counting, meter, func(s *session.Statement) error { return dispatch(s, statement) })
	})
	report.Fetched, report.Elapsed = counting.fetched, time.Since(started)
	report.Counters = jobs.Counters{
		RowsFetched: counting.rows.Load(),
		RowsWritten: meter.RowsWritten.Load(), FilesWritten: meter.FilesWritten.Load(), PartitionsWritten: meter.PartitionsWritten.Load(),
		RowsRead: meter.Read.Rows.Load(), BytesRead: meter.Read.Bytes.Load(),
		FilesRead: meter.Read.Files.Load(), PartitionsRead: meter.Read.Partitions.Load(),
	}
	if isJob && c.session.Settings.Bool(conf.JobHistory) {
		c.record(ctx, text, started, report, err)
	}
	return report, err
}

// Do runs a statement that is code rather than text, such as a call of the metastore protocol. do may be called
// more than once, as session.Session.Run says. What it has to tell the user is dropped.
func (c *Conn) Do(ctx context.Context, do func(*session.Statement) error) error {
	return diag.Guard(func() error { return c.session.Run(ctx, result.Discard{}, c.begin(), do) })
}

// begin readies the connection for a statement, and returns the meter that Progress now reads.
func (c *Conn) begin() *session.Meter {
	c.session.Warehouse.SetDefaultFS(c.session.Settings.Text(conf.DefaultFS))
	meter := new(session.Meter)
	c.meter.Store(meter)
	return meter
}

// record adds a statement to the history as it was written, so without the values of its variables.
func (c *Conn) record(ctx context.Context, text string, started time.Time, report Report, err error) {
	job := jobs.Job{
		Statement: text, Database: c.session.Database, Status: jobs.Succeeded, Started: started, Elapsed: report.Elapsed, Counters: report.Counters,
	}
	if err != nil {
		job.Status, job.RowsWritten, job.FilesWritten, job.PartitionsWritten = jobs.Failed, 0, 0, 0
		if ctx.Err() != nil {
			job.Status = jobs.Cancelled
		} else if report.Text == text { // an error may quote the statement
			job.Error = err.Error()
		}
	}
	jobs.Record(c.session.Warehouse.Home(), job)
}
