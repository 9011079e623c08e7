package query

import (
	"sync"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/dynpart"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

const codeExternalInsert = 10071

// maxLoadNotices is how many partitions a write names. More would scroll its warnings away.
const maxLoadNotices = 10

// writes are the folders that a statement's outputs put files in. Two outputs may reach the same one.
type writes struct {
	s *session.Statement

	mu      sync.Mutex // also keeps the sinks from using the catalog at once
	folders map[folderKey]*session.Folder
}

type folderKey struct{ table, partition string }

func keyOf(table *catalog.Table, values []string) folderKey {
	return folderKey{table.FullName(), warehouse.PartitionName(table.PartitionKeys, values)}
}

func writeOptions(s *session.Statement) serde.WriteOptions {
	return serde.WriteOptions{Setting: s.Setting, Lossy: s.Settings.Bool(conf.LossyText), Thresholds: s.Env().Call.Thresholds}
}

func rulesFor(s *session.Statement, target *plan.TableTarget) dynpart.Rules {
	settings := s.Settings
	isNew := s.IsCreating(target.Table) // CREATE TABLE AS has no PARTITION clause that could give a value
	return dynpart.Rules{
		Enabled: isNew || settings.Bool(conf.DynamicPartition), Strict: !isNew && settings.Is(conf.DynamicPartitionMode, "strict"),
		MaxPartitions: settings.Int(conf.MaxPartitions), MaxPerNode: settings.Int(conf.MaxPartitionsPerNode),
		MaxFiles: settings.Int(conf.MaxCreatedFiles), DefaultPartition: settings.Text(conf.DefaultPartition),
	}
}

func checkInsertable(s *session.Statement, table *catalog.Table) error {
	if table.Kind == catalog.External && !s.Settings.Bool(conf.InsertIntoExternal) {
		return session.Refuse(codeExternalInsert, "Inserting into a external table is not allowed: %s", table.Name)
	}
	return nil
}

func (w *writes) tableSink(target *plan.TableTarget, options dynpart.Options) (*dynpart.Sink, error) {
	s, table := w.s, target.Table
	if err := checkInsertable(s, table); err != nil {
		return nil, err
	}
	format, err := s.Format(table, &table.Storage)
	if err != nil {
		return nil, err
	}
	if options.Writer, err = format.NewWriter(writeOptions(s)); err != nil {
		return nil, err
	}
	bucketing := s.Bucketing(table, &table.Storage)
	return dynpart.NewTable(target, rulesFor(s, target), func(values []string) (dynpart.Destination, error) {
		folder, err := w.folder(target, values)
		if err != nil {
			return dynpart.Destination{}, err
		}
		return dynpart.Destination{Folder: folder.Storage.Location, Bucketing: bucketing}, nil
	}, options)
}

func (w *writes) folder(target *plan.TableTarget, values []string) (*session.Folder, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	key := keyOf(target.Table, values)
	if folder := w.folders[key]; folder != nil {
		return folder, nil
	}
	folder, err := w.s.FolderToFill(target.Table, values, target.Overwrite)
	if err != nil {
		return nil, err
	}
	w.folders[key] = &folder
	return &folder, nil
}

// record has the commit clear and register the folders that an output wrote to.
func (w *writes) record(target *plan.TableTarget, written []dynpart.Written) {
	s, table := w.s, target.Table
	folders := make([]session.Folder, len(written))
	for i, part := range written {
		folder := w.folders[keyOf(table, part.Values)]
		if target.Overwrite {
			s.Change.Clear(part.Folder)
		}
		s.Change.Mkdir(part.Folder)
		rows := part.Rows
		if target.Merge || !s.Settings.Bool(conf.GatherStatistics) {
			rows = schema.UnknownRows
		}
		folder.Properties = schema.WithMoreRows(folder.Properties, rows)
		if folders[i] = *folder; i < maxLoadNotices && len(part.Values) > 0 {
			s.Noticef("Loaded %s into %s", count(part.Rows, "row"), session.FolderName(table, part.Values))
		}
	}
	if more := len(written) - maxLoadNotices; more > 0 {
		s.Noticef("... and into %s", count(int64(more), "more partition"))
	}
	s.PutFolders(table, folders...)
}

// directorySink returns the sink of INSERT OVERWRITE DIRECTORY, which writes even what would not read back, as Hive does.
func directorySink(s *session.Statement, output plan.Output, options dynpart.Options) (*dynpart.Sink, error) {
	target, resolve := output.Directory, s.Warehouse.Resolve
	if target.Local {
		resolve = s.Warehouse.ResolveLocal
	}
	folder, err := resolve(target.Path)
	if err != nil {
		return nil, err
	}
	if err := s.LockFolder(folder, session.Write); err != nil {
		return nil, err
	}
	if err := s.Change.ClearDirectory(folder); err != nil {
		return nil, err
	}
	layout := serde.Schema{Properties: target.Format.Properties, Zone: time.Local}
	for i, column := range output.Root.Columns() {
		layout.Columns = append(layout.Columns, types.Field{Name: output.Names[i], Type: column.Type})
	}
	format, err := formats.Open(target.Format, layout)
	if err != nil {
		return nil, err
	}
	if options.Writer, err = format.NewWriter(serde.WriteOptions{Setting: s.Setting, Lossy: true}); err != nil {
		return nil, err
	}
	s.Noticef("Wrote the directory %s", folder)
	return dynpart.NewDirectory(folder, options), nil
}
