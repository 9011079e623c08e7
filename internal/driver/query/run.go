package query

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/dynpart"
	"hivelite/internal/exec"
	"hivelite/internal/exec/patch"
	"hivelite/internal/exec/scan"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/warehouse"
)

// engine runs one plan with the connection's settings.
type engine struct {
	s       *session.Statement
	options exec.Options
	format  func(*catalog.Table, *catalog.Storage) (serde.Format, error)
	quiet   bool // of values that do not fit
	// then, if set, goes on from the rows that the sinks got, within the same budget.
	then func() error
}

func newEngine(s *session.Statement) *engine {
	settings := s.Settings
	return &engine{s: s, format: s.Format, options: exec.Options{
		Threads:   min(cmp.Or(settings.Int(conf.Threads), runtime.GOMAXPROCS(0)), maxThreads, max(warehouse.OpenFileLimit()/filesPerThread, 1)),
		BatchRows: min(settings.Int(conf.BatchRows), maxBatchRows), Budget: newBudget(s), Collide: settings.Bool(conf.CollideHashes),
		SpillFolder: spillFolder(s), Thresholds: s.Env().Call.Thresholds,
		Functions: s.Env().Call, Progress: &s.Meter.Read,
	}}
}

func newBudget(s *session.Statement) *memory.Budget {
	switch limit := s.Settings.Size(conf.MemoryLimit); {
	case s.Settings.Bool(conf.ForceSpill):
		return memory.NewBudget(0)
	case s.SharedBudget != nil:
		return s.SharedBudget.Share()
	case limit > 0:
		return memory.NewBudget(limit)
	default:
		return memory.NewBudget(s.MachineMemory())
	}
}

func spillFolder(s *session.Statement) string {
	switch chosen, home := s.Settings.Text(conf.SpillDir), s.Warehouse.Home(); {
	case chosen != "":
		return chosen
	case unix.Access(home, unix.W_OK) == nil:
		return filepath.Join(home, "spill")
	default:
		return os.TempDir()
	}
}

// Each thread has buffers of its own, and each batch is sized before it is filled, so a slip of the
// finger in these settings must not be taken at its word.
const (
	maxThreads   = 1024
	maxBatchRows = 1 << 16
)

// filesPerThread is how many open files a thread is allowed for: the tables of a join by bucket, and its spills.
// With fewer, a machine with many cores runs out of them; with more, a limit of 256 leaves cores idle.
const filesPerThread = 8

// unbudgetedBytes is what the garbage collector is told that the process needs beside the operators' budget
// and a quarter more. With less it collects without pause under a small limit; with more the limit means little.
const unbudgetedBytes = 32<<20 + memory.BallastBytes

func (e *engine) sinkOptions() dynpart.Options {
	return dynpart.Options{
		Change: e.s.Change, Budget: e.options.Budget, Threads: e.options.Threads,
		SpillFolder: e.options.SpillFolder, Thresholds: e.options.Thresholds,
	}
}

// run feeds the sinks, and then warns of what did not fit as it was read.
func (e *engine) run(p *plan.Statement, sinks ...flow.Sink) error {
	defer e.options.Budget.Leave()
	// The collector's limit is the whole process's, so one connection among many leaves it alone.
	if limit := e.s.Settings.Size(conf.MemoryLimit); limit > 0 && e.s.SharedBudget == nil {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit + limit/4 + unbudgetedBytes))
	}
	var found flaws
	scripts := scriptFolder{s: e.s}
	defer scripts.remove()
	e.options.Scripts = scripts.setting
	e.options.Files = scan.Files{
		Open:   func(location catalog.Location) (scan.File, error) { return e.s.Warehouse.Open(location) },
		Format: e.format, Report: found.add,
	}
	if err := exec.Run(e.s.Ctx, p, sinks, e.options); err != nil || e.quiet {
		return err
	}
	if err := found.report(e.s); err != nil || e.then == nil {
		return err
	}
	return e.then()
}

// Run runs a plan. Its rows go to the user, or to files that the statement's commit publishes.
func Run(s *session.Statement, p *plan.Statement) error {
	for _, table := range s.Found {
		if err := schema.CheckNotSparksAlone(table); err != nil {
			return err
		}
	}
	p, err := withoutSkipped(s, p)
	if err != nil {
		return err
	}
	e, w := newEngine(s), &writes{s: s, folders: map[folderKey]*session.Folder{}}
	sinks, files := make([]flow.Sink, len(p.Outputs)), make([]*dynpart.Sink, len(p.Outputs))
	for i, output := range p.Outputs {
		switch {
		case output.Changes != nil:
			env := e.options.NewEnv()
			defer env.Cleanup.Run()
			changes := patch.NewChanges(env, output)
			sinks[i], e.then = changes, func() error { return e.applyChanges(env, changes) }
		case output.Table != nil:
			files[i], err = w.tableSink(output.Table, e.sinkOptions())
		case output.Directory != nil:
			files[i], err = directorySink(s, output, e.sinkOptions())
		default:
			sinks[i], err = s.Out.Rows(headings(s, output))
		}
		if err != nil {
			return err
		}
		if files[i] != nil {
			sinks[i] = files[i]
			defer files[i].Close()
		}
	}
	if err := e.run(p, sinks...); err != nil {
		return err
	}
	for i, output := range p.Outputs {
		if files[i] == nil {
			continue
		}
		written := files[i].Written()
		if countWritten(s, written); output.Table != nil {
			w.record(output.Table, written)
		}
	}
	return nil
}

// withoutSkipped leaves out the outputs that say IF NOT EXISTS of a partition that does.
func withoutSkipped(s *session.Statement, p *plan.Statement) (*plan.Statement, error) {
	kept := &plan.Statement{Shared: p.Shared, OneThread: p.OneThread}
	for _, output := range p.Outputs {
		if target := output.Table; target != nil && target.IfNotExists && len(target.Static) > 0 {
			if partition, err := s.FindPartition(target.Table, target.Static); err != nil {
				return nil, err
			} else if partition != nil {
				s.Noticef("%s exists, and was left as it is", session.FolderName(target.Table, target.Static))
				continue
			}
		}
		kept.Outputs = append(kept.Outputs, output)
	}
	return kept, nil
}

func headings(s *session.Statement, output plan.Output) []types.Field {
	fields := make([]types.Field, len(output.Names))
	for i, column := range output.Root.Columns() {
		fields[i] = types.Field{Name: output.Names[i], Type: column.Type}
		if output.Qualifiers[i] != "" && s.Settings.Bool(conf.UniqueColumnNames) {
			fields[i].Name = output.Qualifiers[i] + "." + output.Names[i]
		}
	}
	return fields
}

func countWritten(s *session.Statement, written []dynpart.Written) {
	for _, part := range written {
		s.Meter.RowsWritten.Add(part.Rows)
		s.Meter.FilesWritten.Add(int64(part.Files))
		if len(part.Values) > 0 {
			s.Meter.PartitionsWritten.Add(1)
		}
	}
}

// collect runs a plan of one output, and returns its rows.
func (e *engine) collect(p *plan.Statement) (*vector.Batch, error) {
	columns := plan.Types(p.Outputs[0].Root.Columns())
	sink := &collector{columns: columns, rows: vector.NewBatch(columns)}
	return sink.rows, e.run(p, sink)
}
