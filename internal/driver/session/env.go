package session

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/schema"
	"hivelite/internal/flow"
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
)

// Env returns what the planner needs to know of the statement. Copy it to change it.
func (s *Statement) Env() *planner.Env {
	if s.env == nil {
		s.env = &planner.Env{
			Catalog: plannerCatalog{s}, Functions: s.Functions(), Macros: s.Macros, Setting: s.Setting, Format: s.streamFormat,
			Call: &function.Env{
				Thresholds: s.thresholds(),
				Zone:       time.Local, Now: s.clock(), User: s.User, Database: s.Database, Version: s.Version, ReadLocal: s.readLocal,
			},
		}
	}
	return s.env
}

// Setting returns the value of any setting, or "".
func (s *Session) Setting(key string) string { return s.Settings.Text(conf.Key(key)) }

func (s *Statement) thresholds() flow.Thresholds {
	if s.Settings.Bool(conf.ZeroThresholds) {
		return flow.Zero
	}
	return flow.Tuned
}

func (s *Statement) clock() time.Time {
	if fixed, ok := s.Settings.Time(conf.FixedTime); ok {
		return fixed
	}
	return s.Now
}

// streamFormat returns the format of a directory or of a script's rows, which is text unless it says otherwise.
func (s *Statement) streamFormat(row *hiveql.RowFormat, file *hiveql.FileFormat) (catalog.Format, error) {
	text, err := formats.StoredAs("TEXTFILE")
	if err != nil {
		return text, err
	}
	return schema.Format(s.Settings, text, file, row)
}

// plannerCatalog locks each table for reading as the planner asks for it.
type plannerCatalog struct{ s *Statement }

func (c plannerCatalog) Table(database, name string) (*catalog.Table, error) {
	return c.s.FindTable(hiveql.TableName{Database: database, Name: name}, Read)
}

func (c plannerCatalog) TableNames(database string) ([]string, error) {
	return c.s.TableNames(database)
}

func (c plannerCatalog) Partitions(table *catalog.Table, filter catalog.PartitionFilter) ([]*catalog.Partition, error) {
	partitions, err := c.s.Partitions(table, filter)
	if err == nil && table.Storage.Location != "" && (len(partitions) == 0 || Discovers(table)) {
		err = c.s.checkPartitionsListed(table)
	}
	for i := range partitions {
		FollowAvroTable(table, &partitions[i].Storage)
	}
	return pointers(partitions), err
}

func (c plannerCatalog) Files(table *catalog.Table, storage *catalog.Storage) ([]catalog.File, error) {
	return c.s.Files(table, storage)
}

func (c plannerCatalog) EstimateRows(table *catalog.Table, storage *catalog.Storage, file catalog.File) (rows int64, known bool) {
	format, _ := c.s.Format(table, storage) // the scan reports whatever fails here
	counter, ok := format.(serde.Counter)
	if !ok {
		return 0, false
	}
	err := c.s.WithFile(file, func(file serde.File) (err error) {
		rows, err = counter.EstimateRows(file)
		return err
	})
	return rows, err == nil
}

// checkPartitionsListed refuses a table whose folder has gone, unless the catalog has its partitions.
func (s *Statement) checkPartitionsListed(table *catalog.Table) error {
	gone := s.Warehouse.CheckReadable(table.Storage.Location)
	if gone == nil || Discovers(table) {
		return gone
	}
	if registered, err := s.Registered(table); err != nil || len(registered) > 0 {
		return err
	}
	return gone
}

func pointers(partitions []catalog.Partition) []*catalog.Partition {
	each := make([]*catalog.Partition, len(partitions))
	for i := range partitions {
		each[i] = &partitions[i]
	}
	return each
}

// Schema returns what a format is told of a table's or a partition's files.
func (s *Session) Schema(table *catalog.Table, storage *catalog.Storage) serde.Schema {
	layout := formats.SchemaOf(storage, table.Properties, time.Local)
	for _, key := range [...]conf.Key{conf.ShortBooleans, conf.ParquetByPosition, conf.ORCByPosition} {
		if s.Settings.Bool(key) {
			layout.Properties[string(key)] = "true"
		}
	}
	return layout
}

// Format returns the reader and writer of a table's or a partition's files.
func (s *Session) Format(table *catalog.Table, storage *catalog.Storage) (serde.Format, error) {
	layout := s.Schema(table, storage)
	if err := formats.LoadSchemaFile(storage.Format, layout, s.ReadFile); err != nil {
		return nil, err
	}
	return formats.Open(storage.Format, layout)
}

// WithFile opens a file for the length of a call.
func (s *Session) WithFile(file catalog.File, use func(serde.File) error) error {
	data, err := s.Warehouse.Open(file.Location)
	if err != nil {
		return err
	}
	defer data.Close()
	return use(serde.File{Name: string(file.Location), Size: file.Size, Data: data})
}

// ReadFile returns the contents of a file that a table's property names.
func (s *Session) ReadFile(path string) ([]byte, error) {
	location, err := s.Warehouse.ResolveData(path, "")
	if err != nil {
		return nil, err
	}
	file, err := s.Warehouse.Open(location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// readLocal reads a file that was given to ADD FILE, by its name, or else any file of the host.
func (s *Statement) readLocal(path string) ([]byte, error) {
	if err := s.Settings.CheckFree("reading a file of the host"); err != nil {
		return nil, err
	}
	for _, added := range s.Resources["file"] {
		if filepath.Base(added) == path {
			return os.ReadFile(added)
		}
	}
	return os.ReadFile(path)
}
