package hms

import (
	"cmp"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/ddl"
	"hivelite/internal/driver/session"
	"hivelite/internal/warehouse"
)

// update gives a partition the storage and properties that a caller sent, if it sent any.
func (t partitioned) update(partition *catalog.Partition, given *api.Partition) (err error) {
	partition.Properties = importProperties(t.s, given.Parameters)
	if given.Sd != nil {
		partition.Storage, err = importStorage(t.s, t.table.Kind, given.Sd, partition.Storage.Location)
	}
	return err
}

// add registers partitions, and returns those that were not there before.
func (t partitioned) add(given []*api.Partition, ifNotExists bool) (added []catalog.Partition, err error) {
	named := map[string]bool{}
	for _, one := range given {
		values, err := t.canonical(one.Values)
		if err != nil {
			return nil, err
		}
		name := warehouse.PartitionName(t.table.PartitionKeys, values)
		switch existing, err := t.s.FindRegistered(t.table, values); {
		case err != nil:
			return nil, err
		case existing == nil && !named[name]:
		case ifNotExists:
			continue
		default:
			return nil, session.Refuse(session.CodePartitionExists, "Partition already exists: %s/%s", t.table.FullName(), name)
		}
		// The folder is spelled as the caller spells the values, since that is where it puts the files.
		partition, err := t.s.NewPartition(t.table, one.Values, "")
		if partition.Values = values; err == nil {
			err = t.update(&partition, one)
		}
		if err == nil && t.table.Kind != catalog.View {
			err = makeFolder(t.s, partition.Storage.Location)
		}
		if err != nil {
			return nil, err
		}
		named[name], added = true, append(added, partition)
	}
	t.s.PutPartitions(t.table, added...)
	return added, nil
}

func addPartition(s *session.Statement, args *api.ThriftHiveMetastoreAddPartitionArgs) (writable, error) {
	given := cmp.Or(args.NewPart_, &api.Partition{})
	return onTable(s, given.DbName, given.TableName, session.Write, func(t partitioned) (writable, error) {
		added, err := t.add([]*api.Partition{given}, false)
		if err != nil {
			return nil, err
		}
		return t.one(added[0]), nil
	})
}

func appendPartition(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionArgs) (writable, error) {
	return addPartition(s, &api.ThriftHiveMetastoreAddPartitionArgs{NewPart_: &api.Partition{DbName: args.DbName, TableName: args.TblName, Values: args.PartVals}})
}

func appendPartitionByName(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionByNameArgs) (writable, error) {
	return byName(s, args.DbName, args.TblName, args.PartName, session.Write, func(values []string) (writable, error) {
		return appendPartition(s, &api.ThriftHiveMetastoreGetPartitionArgs{DbName: args.DbName, TblName: args.TblName, PartVals: values})
	})
}

func addPartitions(s *session.Statement, args *api.ThriftHiveMetastoreAddPartitionsArgs) (writable, error) {
	if len(args.NewParts_) == 0 {
		return count(0), nil
	}
	return onTable(s, args.NewParts_[0].DbName, args.NewParts_[0].TableName, session.Write, func(t partitioned) (writable, error) {
		added, err := t.add(args.NewParts_, false)
		return count(len(added)), err
	})
}

func addPartitionsRequest(s *session.Statement, args *api.ThriftHiveMetastoreAddPartitionsReqArgs) (writable, error) {
	request := cmp.Or(args.Request, &api.AddPartitionsRequest{})
	return onTable(s, request.DbName, request.TblName, session.Write, func(t partitioned) (writable, error) {
		added, err := t.add(request.Parts, request.IfNotExists)
		return &api.ThriftHiveMetastoreAddPartitionsReqResult{Success: &api.AddPartitionsResult_{Partitions: t.export(added...)}}, err
	})
}

func alterPartitions(s *session.Statement, args *api.ThriftHiveMetastoreAlterPartitionsArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Write, func(t partitioned) (writable, error) {
		for _, given := range args.NewParts_ {
			partition, err := t.need(given.Values)
			before := partition
			if err == nil {
				err = t.update(&partition, given)
			}
			if err == nil && partition.Storage.Location == before.Storage.Location {
				err = ddl.CheckRetyped(s, t.table, before, partition.Storage.Columns)
			}
			if err != nil {
				return nil, err
			}
			s.PutPartitions(t.table, partition)
		}
		return done(), nil
	})
}

func alterPartition(s *session.Statement, args *api.ThriftHiveMetastoreAlterPartitionArgs) (writable, error) {
	return alterPartitions(s, &api.ThriftHiveMetastoreAlterPartitionsArgs{
		DbName: args.DbName, TblName: args.TblName, NewParts_: []*api.Partition{cmp.Or(args.NewPart_, &api.Partition{})},
	})
}

func renamePartition(s *session.Statement, args *api.ThriftHiveMetastoreRenamePartitionArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Write, func(t partitioned) (writable, error) {
		partition, err := t.need(args.PartVals)
		if err != nil {
			return nil, err
		}
		values, err := t.canonical(cmp.Or(args.NewPart_, &api.Partition{}).Values)
		if err == nil && t.table.Kind == catalog.Managed {
			err = checkInside(s, partition.Storage.Location, t.table.Storage.Location)
		}
		if err != nil {
			return nil, err
		}
		return done(), ddl.RenamePartition(s, t.table, partition, values)
	})
}
