package hms

import (
	"slices"
	"strings"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// partitioned is a table whose partitions a call is about.
type partitioned struct {
	s     *session.Statement
	table *catalog.Table
}

// onTable locks a table and answers a call about its partitions.
func onTable(s *session.Statement, database, name string, access session.Access, answer func(partitioned) (writable, error)) (writable, error) {
	table, err := s.NeedTable(tableName(database, name), access)
	if err != nil {
		return nil, err
	}
	return answer(partitioned{s, table})
}

func (t partitioned) export(partitions ...catalog.Partition) []*api.Partition {
	exported := make([]*api.Partition, len(partitions))
	for i, partition := range partitions {
		session.FollowAvroTable(t.table, &partition.Storage)
		exported[i] = &api.Partition{
			Values: partition.Values, DbName: t.table.Database, TableName: t.table.Name, CreateTime: int32(partition.Created.Unix()),
			Sd: exportStorage(t.s, &partition.Storage), Parameters: partition.Properties, WriteId: -1,
		}
	}
	return exported
}

func partitionList(partitions []*api.Partition) writable {
	return &api.ThriftHiveMetastoreGetPartitionsResult{Success: present(partitions)}
}

func (t partitioned) one(partition catalog.Partition) writable {
	return &api.ThriftHiveMetastoreGetPartitionResult{Success: t.export(partition)[0]}
}

// atMost cuts a list to a call's limit, where a negative one is none.
func atMost[T any](list []T, limit int16) []T {
	if limit < 0 {
		return list
	}
	return list[:min(len(list), int(limit))]
}

func (t partitioned) names(partitions []catalog.Partition, limit int16) writable {
	names := make([]string, len(partitions))
	for i, partition := range partitions {
		names[i] = warehouse.PartitionName(t.table.PartitionKeys, partition.Values)
	}
	slices.Sort(names)
	return texts(atMost(names, limit))
}

// canonical returns a value for each key as the catalog spells it.
func (t partitioned) canonical(values []string) ([]string, error) {
	if keys := t.table.PartitionKeys; len(values) != len(keys) || len(keys) == 0 || slices.Contains(values, "") {
		return nil, session.Refuse(0, "%q are not values for the %d partition keys of %s", values, len(keys), t.table.FullName())
	}
	return t.s.CanonicalValues(t.table.PartitionKeys, values)
}

func (t partitioned) find(values []string) (*catalog.Partition, error) {
	values, err := t.canonical(values)
	if err != nil {
		return nil, err
	}
	return t.s.FindPartition(t.table, values)
}

func (t partitioned) need(values []string) (catalog.Partition, error) {
	switch partition, err := t.find(values); {
	case err != nil:
		return catalog.Partition{}, err
	case partition == nil:
		return catalog.Partition{}, session.Refuse(session.CodeNoPartition, "Partition not found: %s %q", t.table.FullName(), values)
	default:
		return *partition, nil
	}
}

// valuesIn returns the values in a name of the form key=value/key=value, which has each key once, in any order.
func (t partitioned) valuesIn(name string) ([]string, error) {
	keys := t.table.PartitionKeys
	values, folders := make([]string, len(keys)), strings.Split(strings.Trim(name, "/"), "/")
	for _, folder := range folders {
		key, value, _ := warehouse.ParsePartitionFolder(folder)
		if at := schema.Index(keys, key); at >= 0 {
			values[at] = value
		}
	}
	if len(folders) != len(keys) || slices.Contains(values, "") {
		return nil, session.Refuse(session.CodeNoPartition, "Partition not found: %s does not name the partition keys of %s, which are (%s)",
			name, t.table.FullName(), strings.Join(schema.Names(keys), ", "))
	}
	return values, nil
}

// byName answers a call that names a partition, as the call that takes its values would.
func byName(s *session.Statement, database, table, name string, access session.Access, answer func(values []string) (writable, error)) (writable, error) {
	return onTable(s, database, table, access, func(t partitioned) (writable, error) {
		values, err := t.valuesIn(name)
		if err != nil {
			return nil, err
		}
		return answer(values)
	})
}

// like returns the partitions that have the given values for the leading keys, where "" is any value.
func (t partitioned) like(values []string) ([]catalog.Partition, error) {
	if len(values) > len(t.table.PartitionKeys) {
		return nil, session.Refuse(0, "%s has only %d partition keys", t.table.FullName(), len(t.table.PartitionKeys))
	}
	var spec hiveql.PartitionSpec
	for i, value := range values {
		if value != "" {
			literal := &hiveql.Literal{Kind: hiveql.StringLiteral, Text: value}
			spec = append(spec, hiveql.PartitionValue{Key: t.table.PartitionKeys[i].Name, Operator: "=", Value: literal})
		}
	}
	return t.s.Matching(t.table, spec)
}

func getPartition(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		partition, err := t.need(args.PartVals)
		return t.one(partition), err
	})
}

func getPartitionByName(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionByNameArgs) (writable, error) {
	return byName(s, args.DbName, args.TblName, args.PartName, session.Read, func(values []string) (writable, error) {
		return getPartition(s, &api.ThriftHiveMetastoreGetPartitionArgs{DbName: args.DbName, TblName: args.TblName, PartVals: values})
	})
}

// named returns the partitions that have these names, and passes over a name that none has.
func (t partitioned) named(names []string) (found []catalog.Partition, err error) {
	for _, name := range names {
		values, err := t.valuesIn(name)
		if err != nil {
			continue
		}
		partition, err := t.find(values)
		if err != nil {
			return nil, err
		}
		if partition != nil {
			found = append(found, *partition)
		}
	}
	return found, nil
}

func getPartitionsByNames(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsByNamesArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		found, err := t.named(args.Names)
		return partitionList(t.export(found...)), err
	})
}

func getPartitionsLike(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsPsArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		partitions, err := t.like(args.PartVals)
		return partitionList(t.export(atMost(partitions, args.MaxParts)...)), err
	})
}

func getPartitions(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsArgs) (writable, error) {
	return getPartitionsLike(s, &api.ThriftHiveMetastoreGetPartitionsPsArgs{DbName: args.DbName, TblName: args.TblName, MaxParts: args.MaxParts})
}

func getPartitionNamesLike(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsPsArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		partitions, err := t.like(args.PartVals)
		return t.names(partitions, args.MaxParts), err
	})
}

func getPartitionNames(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsArgs) (writable, error) {
	return getPartitionNamesLike(s, &api.ThriftHiveMetastoreGetPartitionsPsArgs{DbName: args.DbName, TblName: args.TblName, MaxParts: args.MaxParts})
}
