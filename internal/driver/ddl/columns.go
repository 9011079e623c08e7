package ddl

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/formats"
	"hivelite/internal/warehouse"
)

func sameColumns(a, b []catalog.Column) bool {
	return slices.EqualFunc(a, b, func(x, y catalog.Column) bool { return x.Name == y.Name && x.Type.Equal(y.Type) })
}

// checkStorage gives an altered storage the columns that its SerDe dictates, and refuses what no table may be.
func checkStorage(s *session.Statement, table *catalog.Table, storage *catalog.Storage, action hiveql.Action) (err error) {
	var defs []hiveql.ColumnDef
	switch action := action.(type) {
	case *hiveql.AddColumns:
		defs = action.Columns
	case *hiveql.ChangeColumn:
		defs = []hiveql.ColumnDef{action.New}
	}
	if storage.Columns, err = formats.Columns(storage, table.Properties, s.ReadFile); err != nil {
		return err
	}
	if err := schema.CheckColumns(storage.Columns, table.PartitionKeys, defs); err != nil {
		return err
	}
	if err := schema.CheckBuckets(storage); err != nil {
		return err
	}
	// A change of format may take several statements, between which the parts do not fit together.
	if _, err := s.Format(table, storage); err != nil {
		fault := diag.From(err, diag.Semantic)
		if set, ok := action.(*hiveql.SetSerDe); ok && set.SerDe != "" && fault.Class == diag.Unsupported {
			return err
		}
		s.Warnf(fault.Hint, "%s cannot be read as it now is: %v", table.Name, err)
	}
	return nil
}

// followColumns checks a change to a table's columns, and takes it to its constraints and, with CASCADE, its partitions.
func followColumns(s *session.Statement, table *catalog.Table, before []catalog.Column, action hiveql.Action) error {
	if err := schema.CheckTypeChanges(before, table.Storage.Columns); err != nil && s.Settings.Bool(conf.CheckTypeChanges) {
		return err.WithHint("no file is rewritten, so values may read as NULL; set %s=false allows that", conf.CheckTypeChanges)
	}
	var cascade bool
	var from, to string
	switch action := action.(type) {
	case *hiveql.AddColumns:
		cascade = action.Cascade
		schema.DropOrphans(table)
	case *hiveql.ChangeColumn:
		cascade, from, to = action.Cascade, action.Old.Name, action.New.Name
		if err := schema.CheckNotSkewed(table.Skew, action.Old); err != nil {
			return err
		}
		schema.RenameInConstraints(table, from, to)
		if err := addConstraints(s, table, action.Constraints...); err != nil {
			return err
		}
	}
	if len(table.PartitionKeys) == 0 {
		folder := session.WholeTable(table)
		folder.Storage.Columns, folder.Storage.Buckets = before, catalog.Buckets{}
		return CheckRetyped(s, table, folder, table.Storage.Columns)
	}
	if !cascade {
		return nil
	}
	return Cascade(s, table, from, to)
}

// Cascade gives a table's partitions its columns, of which one may have been renamed.
func Cascade(s *session.Statement, table *catalog.Table, from, to string) error {
	partitions, err := s.Registered(table)
	for i := range partitions {
		storage := &partitions[i].Storage
		if err := CheckRetyped(s, table, partitions[i], table.Storage.Columns); err != nil {
			return err
		}
		storage.Columns = table.Storage.Columns
		if schema.RenameInBuckets(&storage.Buckets, from, to); schema.CheckBuckets(storage) != nil {
			storage.Buckets = catalog.Buckets{}
		}
	}
	s.PutPartitions(table, partitions...)
	return err
}

// changePartitionKey gives a partition key another type, which each partition's value must convert to.
func changePartitionKey(s *session.Statement, table *catalog.Table, def hiveql.ColumnDef) error {
	if err := session.NeedPartitionKeys(table, def); err != nil {
		return err
	}
	at, err := schema.Find(table.PartitionKeys, hiveql.Ident{At: def.At, Name: def.Name})
	if err != nil {
		return err
	}
	before, err := s.Registered(table)
	if err != nil {
		return err
	}
	defs := []hiveql.ColumnDef{def}
	table.PartitionKeys = slices.Replace(slices.Clone(table.PartitionKeys), at, at+1, schema.Columns(defs)...)
	if err := schema.CheckColumns(nil, table.PartitionKeys, defs); err != nil {
		return err
	}
	after, names := slices.Clone(before), map[string]bool{}
	for i := range after {
		if after[i].Values, err = s.CanonicalValues(table.PartitionKeys, before[i].Values); err != nil {
			return err
		}
		name := warehouse.PartitionName(table.PartitionKeys, after[i].Values)
		if names[name] {
			return session.Refuse(session.CodePartitionExists, "as %s, two partitions would both be %s", def.Type, name).At(def.Pos)
		}
		names[name] = true
	}
	s.DropPartitions(table, before...)
	s.PutPartitions(table, after...)
	return nil
}
