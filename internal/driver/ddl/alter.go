package ddl

import (
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/load"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// Alter runs ALTER TABLE and ALTER VIEW.
func Alter(s *session.Statement, alter *hiveql.AlterTable) error {
	table, err := s.NeedTable(alter.Table, session.Write)
	if err != nil {
		return err
	}
	if err := checkAlterable(table, alter); err != nil {
		return err
	}
	switch action := alter.Action.(type) {
	case *hiveql.AddPartitions:
		return addPartitions(s, table, action)
	case *hiveql.DropPartitions:
		return dropPartitions(s, table, action)
	case *hiveql.RenamePartition:
		return renamePartition(s, table, alter.Partition, action)
	case *hiveql.ExchangePartition:
		return exchangePartitions(s, table, action)
	case *hiveql.Concatenate:
		return load.Concatenate(s, table, alter.Partition)
	}
	if alter.Partition != nil {
		return alterPartitions(s, table, alter)
	}
	table.Properties = schema.Touched(table.Properties, s.Now)
	s.UpdateTable(table)
	return alterTable(s, table, alter)
}

func checkAlterable(table *catalog.Table, alter *hiveql.AlterTable) error {
	switch isView := table.Kind == catalog.View; {
	case isView && !alter.View:
		return session.Refuse(codeUseAlterView, "To alter a view you need to use the ALTER VIEW command.").At(alter.Table.Pos)
	case !isView && alter.View:
		return session.Refuse(codeUseAlterTable, "To alter a base table you need to use the ALTER TABLE command.").At(alter.Table.Pos)
	case !isView:
		return nil
	}
	switch alter.Action.(type) {
	case *hiveql.RenameTable, *hiveql.SetProperties, *hiveql.UnsetProperties, *hiveql.SetOwner, *hiveql.AddPartitions, *hiveql.DropPartitions:
		return nil
	default:
		return session.Refuse(codeNotForViews, "Cannot use this form of ALTER on a view").At(alter.Pos)
	}
}

// alterTable does an action that has no PARTITION clause before it.
func alterTable(s *session.Statement, table *catalog.Table, alter *hiveql.AlterTable) (err error) {
	switch action := alter.Action.(type) {
	case *hiveql.RenameTable:
		return RenameTable(s, table, action.To)
	case *hiveql.ChangePartitionColumn:
		return changePartitionKey(s, table, action.Column)
	case *hiveql.SetOwner:
		table.Owner = action.Owner.Name
	case *hiveql.SetSkew:
		table.Skew, err = schema.Skew(table.Storage.Columns, action.Skew)
	case *hiveql.NotStoredAsDirectories:
		if table.Skew == nil {
			return session.Refuse(codeNotSkewed, "This operation is only valid on skewed table.").At(alter.Table.Pos)
		}
		table.Skew = &catalog.Skew{Columns: table.Skew.Columns, Values: table.Skew.Values}
	case *hiveql.AddConstraint:
		return addConstraints(s, table, action.Constraint)
	case *hiveql.DropConstraint:
		return schema.DropConstraint(table, action.Name)
	default:
		return alterTableStorage(s, table, alter)
	}
	return err
}

// alterTableStorage does to a table what could be done to a partition, and keeps the rest of it in step.
func alterTableStorage(s *session.Statement, table *catalog.Table, alter *hiveql.AlterTable) error {
	before, folder := table.Storage, session.WholeTable(table)
	if err := alterFolder(s, table, &folder, alter); err != nil {
		return err
	}
	table.Storage, table.Properties = folder.Storage, folder.Properties
	switch action := alter.Action.(type) {
	case *hiveql.SetProperties:
		if err := schema.SetProperties(table, action.Properties); err != nil {
			return err
		}
		for key := range action.Properties {
			if strings.EqualFold(key, schema.External) && !schema.IsTrue(action.Properties, key) && table.Kind == catalog.External {
				s.Warnf("only 'EXTERNAL'='FALSE', in capitals, makes it managed", "%s is still an external table", table.Name)
			}
		}
	case *hiveql.UnsetProperties:
		if table.Kind == catalog.External && !schema.IsTrue(table.Properties, schema.External) {
			table.Kind = catalog.Managed
		}
	case *hiveql.SetBuckets:
		recordBucketing(table)
	case *hiveql.ChangeColumn, *hiveql.AddColumns:
		if err := followColumns(s, table, before.Columns, action); err != nil {
			return err
		}
	}
	if table.Kind == catalog.View {
		return nil
	}
	return checkStorage(s, table, &table.Storage, alter.Action)
}

// alterPartitions does an action to each partition that the PARTITION clause before it matches.
func alterPartitions(s *session.Statement, table *catalog.Table, alter *hiveql.AlterTable) error {
	if _, movesOne := alter.Action.(*hiveql.SetLocation); movesOne {
		if _, err := s.Values(table, alter.Partition); err != nil {
			return err
		}
	}
	partitions, err := s.Folders(table, alter.Partition)
	if err != nil {
		return err
	}
	for i := range partitions {
		partition, before := &partitions[i], partitions[i]
		partition.Properties = schema.Touched(partition.Properties, s.Now)
		if err := alterFolder(s, table, partition, alter); err != nil {
			return err
		}
		if err := checkStorage(s, table, &partition.Storage, alter.Action); err != nil {
			return err
		}
		if err := CheckRetyped(s, table, before, partition.Storage.Columns); err != nil {
			return err
		}
	}
	s.PutPartitions(table, partitions...)
	return nil
}

// alterFolder does one of the actions that apply to a table and to a partition alike.
func alterFolder(s *session.Statement, table *catalog.Table, folder *session.Folder, alter *hiveql.AlterTable) (err error) {
	storage := &folder.Storage
	switch action := alter.Action.(type) {
	case *hiveql.Touch:
	case *hiveql.ChangeColumn:
		err = schema.ChangeColumn(storage, action)
	case *hiveql.AddColumns:
		schema.AddColumns(storage, action)
	case *hiveql.SetProperties:
		folder.Properties = schema.Merged(folder.Properties, action.Properties)
	case *hiveql.UnsetProperties:
		if action.SerDe {
			storage.Format.Properties, err = schema.Without(storage.Format.Properties, action)
		} else {
			folder.Properties, err = schema.Without(folder.Properties, action)
		}
	case *hiveql.UpdateStatistics:
		if action.Column != nil {
			return diag.Errorf(diag.Unsupported, "statistics of columns are not stored, so they cannot be set").At(action.Column.Pos).
				WithHint("DESCRIBE FORMATTED table column computes them")
		}
		folder.Properties = schema.Merged(folder.Properties, action.Properties)
	case *hiveql.SetSerDe:
		if storage.Format.Properties = schema.Merged(storage.Format.Properties, action.Properties); action.SerDe != "" {
			storage.Format.SerDe = action.SerDe
		}
	case *hiveql.SetFileFormat:
		err = schema.SetFileFormat(s.Settings, &storage.Format, &action.Format)
	case *hiveql.SetLocation:
		folder.Properties = schema.WithRows(folder.Properties, schema.UnknownRows)
		storage.Location, err = resolveLocation(s, table, action.Location, folder.Values != nil)
	case *hiveql.SetBuckets:
		err = schema.SetBuckets(storage, &action.Buckets)
	case *hiveql.NotSorted:
		storage.Buckets.SortedBy = nil
	default:
		err = session.Refuse(0, "this form of ALTER TABLE does not apply to a partition").At(alter.Pos).WithHint("leave out the PARTITION clause")
	}
	return err
}

// resolveLocation returns the folder that a LOCATION names. A partition's may be relative to its table's.
func resolveLocation(s *session.Statement, table *catalog.Table, written string, ofPartition bool) (catalog.Location, error) {
	var base catalog.Location
	if ofPartition {
		base = table.Storage.Location
	}
	location, err := s.Warehouse.ResolveData(written, base)
	if err != nil {
		return "", err
	}
	return location, makeFolder(s, location)
}
