package query

import (
	"context"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/dynpart"
	"hivelite/internal/exec/patch"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/formats"
	"hivelite/internal/warehouse"
)

// changedFolder is a table or a partition with files to change. Its storage is what they are written with.
type changedFolder struct {
	Files
	format serde.Format
	// bucketing is 0 if the changes may move rows to other buckets, and order is nil if they leave the order be.
	bucketing warehouse.Bucketing
	order     []catalog.SortColumn
}

// applyChanges replaces each file that has changed rows with one of the same name.
func (e *engine) applyChanges(env pipe.Env, changes *patch.Changes) error {
	s, table, files := e.s, changes.Table, changes.Files()
	if err := checkInsertable(s, table); err != nil || len(files) == 0 {
		return err
	}
	if schema.IsTrue(table.Properties, schema.Immutable) {
		return session.Refuse(0, "the rows of the immutable table %s cannot be changed", table.Name).WithHint("OVERWRITE replaces them")
	}
	neighbours, err := NeighboursOf(s, table)
	if err != nil {
		return err
	}
	sets := map[*catalog.Storage][]int{}
	for _, file := range files {
		if err := neighbours.checkAlone(file.Storage.Location, file.Location); err != nil {
			return err
		}
		sets[file.Storage] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(sets[file.Storage], file.Sets))))
	}
	folders := map[*catalog.Storage]*changedFolder{}
	for _, file := range files {
		if folders[file.Storage] == nil {
			if folders[file.Storage], err = prepareFolder(s, neighbours, file.Storage, sets[file.Storage]); err != nil {
				return err
			}
			if len(table.PartitionKeys) > 0 {
				s.Meter.PartitionsWritten.Add(1)
			}
		}
	}
	// Few files take the cores in turn, and many share them out.
	outer, inner := env.Lane(), env
	if len(files) >= 2*env.Threads {
		outer, inner = env, env.Lane()
	}
	return outer.Parallel(s.Ctx, len(files), func(ctx context.Context) (func(int) error, error) {
		return func(i int) error { return e.patchFile(ctx, inner, folders[files[i].Storage], files[i]) }, nil
	})
}

// prepareFolder gives a folder the columns that get values, and has the commit forget its count of rows.
func prepareFolder(s *session.Statement, neighbours Neighbours, scanned *catalog.Storage, sets []int) (*changedFolder, error) {
	table := neighbours.table
	folder, err := neighbours.at(scanned.Location)
	if err != nil {
		return nil, err
	}
	folder.Storage = *scanned
	if folder.Storage.Columns, err = roomFor(s, table, folder, sets); err != nil {
		return nil, err
	}
	folder.Properties = schema.WithRows(schema.Touched(folder.Properties, s.Now), schema.UnknownRows)
	s.PutFolders(table, folder)
	storage := &folder.Storage
	changed := &changedFolder{Files: Files{Table: table, Folder: folder}, bucketing: s.Bucketing(table, storage)}
	for _, column := range sets {
		if name := storage.Columns[column].Name; slices.Contains(storage.Buckets.Columns, name) {
			changed.bucketing = 0
		} else if slices.Contains(schema.BucketColumns(storage.Buckets), name) {
			changed.order = storage.Buckets.SortedBy
		}
	}
	changed.format, err = s.Format(table, storage)
	return changed, err
}

func (e *engine) patchFile(ctx context.Context, env pipe.Env, folder *changedFolder, file *patch.File) error {
	s := e.s
	copying, err := Files{folder.Table, folder.Folder, []catalog.File{file.File}}.newCopy(s, folder.format, file.Sets)
	if err != nil {
		return err
	}
	data, err := e.options.Files.Open(file.Location)
	if err != nil {
		return err
	}
	defer data.Close()
	pass := patch.Pass{
		File: file, Env: env, Copy: copying, Options: writeOptions(s), Columns: folder.Folder.Storage.Columns,
		Data: serde.File{Name: string(file.Location), Size: file.Size, Data: data},
	}
	successor := dynpart.Successor{Location: file.Location, KeepEmpty: !pass.Copy.Bare()}
	if file.Bucket != catalog.NoBucket {
		successor.Bucket, successor.Bucketing, pass.Order = file.Bucket, folder.bucketing, folder.order
	}
	if formats.Container(folder.Folder.Storage.Format.InputFormat) == "TEXTFILE" {
		successor.Location = catalog.Location(strings.TrimSuffix(pass.Data.Name, codec.ByExtension(pass.Data.Name).Extension()))
	}
	options := e.sinkOptions()
	options.Threads = env.Threads
	if options.Writer, err = pass.Copy.NewWriter(pass.Options); err != nil {
		return err
	}
	sink := dynpart.NewSuccessor(successor, options)
	defer sink.Close()
	if err := pass.Run(ctx, sink); err != nil {
		return err
	}
	s.Change.Clear(file.Location)
	countWritten(s, sink.Written())
	return nil
}
