// Package load runs the statements that work on a table's files as wholes: LOAD DATA, CONCATENATE and ANALYZE.
package load

import (
	"cmp"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde"
	"hivelite/internal/warehouse"
)

// Hive's error numbers for the statements of this package.
const (
	codeInvalidPath   = 10027
	codeNeedPartition = 10062
	codeLoadIntoView  = 10090
	codeAnalyzeView   = 10091
	codeWrongFormat   = 30019
)

// source is a file to be loaded.
type source struct {
	catalog.File
	// moved is set if the file is to be gone afterwards.
	moved bool
}

// Data runs LOAD DATA. With LOCAL it copies the files, and without it moves them.
func Data(s *session.Statement, load *hiveql.Load) error {
	table, folder, err := destination(s, load)
	if err != nil {
		return err
	}
	sources, err := findSources(s, load)
	if err != nil || s.Checking() {
		return err
	}
	if err := checkFormat(s, table, sources); err != nil {
		return err
	}
	files := query.Files{Table: table, Folder: folder}
	for _, source := range sources {
		files.List = append(files.List, source.File)
	}
	if err := files.CheckRows(s); err != nil {
		return err
	}
	if load.Overwrite {
		s.Change.Clear(folder.Storage.Location)
	}
	rows := int64(schema.UnknownRows)
	if table.Storage.Buckets.Count > 0 {
		rows, err = sortIntoBuckets(s, files, sources)
	} else {
		err = transfer(s, folder, sources)
	}
	folder.Properties = schema.WithMoreRows(folder.Properties, rows)
	s.PutFolders(table, folder)
	s.Noticef("Loading data to table %s", session.FolderName(table, folder.Values))
	return err
}

func destination(s *session.Statement, load *hiveql.Load) (table *catalog.Table, folder session.Folder, err error) {
	var values []string
	switch table, err = s.NeedTable(load.Table, session.Write); {
	case err != nil:
	case table.Kind == catalog.View:
		err = session.Refuse(codeLoadIntoView, "A view cannot be used as target table for LOAD or INSERT").At(load.Table.Pos)
	case load.Partition != nil:
		values, err = s.Values(table, load.Partition)
	case len(table.PartitionKeys) > 0:
		err = session.Refuse(codeNeedPartition, "Need to specify partition columns because the destination table is partitioned").
			At(load.Table.Pos).WithHint("add PARTITION (%s=...), or load into a plain table and INSERT from that", table.PartitionKeys[0].Name)
	}
	if err == nil {
		err = schema.CheckNotSparksAlone(table)
	}
	if err == nil {
		folder, err = s.FolderToFill(table, values, load.Overwrite)
	}
	if err != nil || values == nil || table.Storage.Buckets.Count > 0 {
		return table, folder, err
	}
	// Nothing says that files from elsewhere have the table's newer columns, so the partition keeps its own.
	existing, err := s.FindPartition(table, values)
	if existing != nil {
		folder.Storage.Columns = existing.Storage.Columns
	}
	return table, folder, err
}

// findSources returns the files that a path names: a file, a pipe, what a folder holds, or what a glob matches.
func findSources(s *session.Statement, load *hiveql.Load) ([]source, error) {
	location, err := s.Warehouse.ResolveLocal(load.Path)
	if !load.Local {
		location, err = s.Warehouse.ResolveData(load.Path, "")
	}
	if err != nil {
		return nil, err
	}
	entries, err := s.Warehouse.Glob(location)
	if err == nil && len(entries) == 1 && entries[0].IsDir() {
		entries, err = s.Warehouse.List(entries[0].Location)
	}
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(entries) && !load.Local; i++ { // they may be another table's
		if err := s.LockFolder(warehouse.Parent(entries[i].Location), session.Write); err != nil {
			return nil, err
		}
	}
	matched := len(entries)
	if entries = slices.DeleteFunc(entries, func(entry warehouse.Entry) bool { return warehouse.Hidden(entry.Name()) }); len(entries) == 0 {
		err := session.Refuse(codeInvalidPath, "Invalid path '%s': No files matching path %s", load.Path, warehouse.URI(location))
		if matched > 0 {
			return nil, err.WithHint("names that begin with . or _ are hidden from Hive")
		}
		return nil, err
	}
	sources := make([]source, len(entries))
	for i, entry := range entries {
		if entry.IsDir() {
			return nil, session.Refuse(codeInvalidPath, "Invalid path '%s': source contains directory: %s", load.Path, entry.Location).
				WithHint("name the files with a glob, such as '%s/*/*'", load.Path)
		}
		moved := !load.Local
		if !entry.Mode().IsRegular() && !s.Checking() {
			if entry, err = s.Drain(entry.Location); err != nil {
				return nil, err
			}
			moved = true
		}
		if err := s.Warehouse.Watch(entry); err != nil {
			return nil, err
		}
		sources[i] = source{catalog.File{Location: entry.Location, Size: entry.Size(), Bucket: catalog.NoBucket}, moved}
	}
	return sources, nil
}

func checkFormat(s *session.Statement, table *catalog.Table, sources []source) error {
	format, err := s.Format(table, &table.Storage)
	if err != nil || !s.Settings.Bool(conf.CheckFileFormat) {
		return err
	}
	for _, source := range sources {
		if source.Size == 0 {
			continue
		}
		var mismatch error
		if err := s.WithFile(source.File, func(file serde.File) error { mismatch = format.Check(file); return nil }); err != nil {
			return err
		}
		if mismatch != nil {
			return session.Refuse(codeWrongFormat, "The file that you are trying to load does not match the file format of the destination table: %s: %v", source.Location, mismatch).
				WithHint("%s", cmp.Or(diag.From(mismatch, diag.Semantic).Hint, "LOAD does not convert: load it into a table of its own format, and INSERT from that"))
		}
	}
	return nil
}

// transfer puts the files into the folder as they are. A name that is taken gets Hive's _copy_1.
func transfer(s *session.Statement, folder session.Folder, sources []source) error {
	for _, source := range sources {
		put := s.Change.Copy
		if source.moved {
			put = s.Change.Move
		}
		if err := put(s.Ctx, source.Location, warehouse.Join(folder.Storage.Location, warehouse.Base(source.Location)), warehouse.KeepBoth); err != nil {
			return err
		}
	}
	return nil
}

func sortIntoBuckets(s *session.Statement, files query.Files, sources []source) (rows int64, err error) {
	for _, source := range sources {
		if source.moved {
			s.Change.Remove(source.Location)
		}
	}
	return files.Rewrite(s)
}
