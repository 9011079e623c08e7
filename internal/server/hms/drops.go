package hms

import (
	"cmp"
	"errors"
	"slices"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/session"
	"hivelite/internal/warehouse"
)

// drop takes partitions out of the catalog, and if asked deletes a managed table's files.
func (t partitioned) drop(deleteData bool, partitions ...catalog.Partition) error {
	t.s.DropPartitions(t.table, partitions...)
	for _, partition := range partitions {
		if deleteData && t.table.Kind == catalog.Managed {
			if err := deleteFolders(t.s, partition.Storage.Location); err != nil {
				return err
			}
		}
	}
	return nil
}

func dropPartition(s *session.Statement, args *api.ThriftHiveMetastoreDropPartitionArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Write, func(t partitioned) (writable, error) {
		partition, err := t.need(args.PartVals)
		if err != nil {
			return nil, err
		}
		return yes(), t.drop(args.DeleteData, partition)
	})
}

func dropPartitionByName(s *session.Statement, args *api.ThriftHiveMetastoreDropPartitionByNameArgs) (writable, error) {
	return byName(s, args.DbName, args.TblName, args.PartName, session.Write, func(values []string) (writable, error) {
		return dropPartition(s, &api.ThriftHiveMetastoreDropPartitionArgs{DbName: args.DbName, TblName: args.TblName, PartVals: values, DeleteData: args.DeleteData})
	})
}

// where returns the partitions that meet a serialized condition.
func (t partitioned) where(serialized []byte) ([]catalog.Partition, error) {
	clauses, err := dropClauses(serialized, t.s.Settings.Text(conf.DefaultPartition))
	var all []catalog.Partition
	for _, clause := range clauses {
		partitions, err := t.s.Matching(t.table, clause)
		if err != nil {
			return nil, err
		}
		all = append(all, partitions...)
	}
	return onceEach(all), err
}

func onceEach(partitions []catalog.Partition) []catalog.Partition {
	slices.SortFunc(partitions, func(a, b catalog.Partition) int { return slices.Compare(a.Values, b.Values) })
	return slices.CompactFunc(partitions, func(a, b catalog.Partition) bool { return slices.Equal(a.Values, b.Values) })
}

// getPartitionsByExpr is what Hive asks before it drops partitions. For a query's condition the call is unknown,
// and Hive then prunes by the partitions' names.
func getPartitionsByExpr(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsByExprArgs) (writable, error) {
	request := cmp.Or(args.Req, &api.PartitionsByExprRequest{})
	if _, err := dropClauses(request.Expr, warehouse.DefaultPartition); errors.Is(err, errUnknownCondition) {
		return nil, unknownMethod(err.Error())
	}
	return onTable(s, request.DbName, request.TblName, session.Read, func(t partitioned) (writable, error) {
		partitions, err := t.where(request.Expr)
		if errors.Is(err, errUnknownZone) {
			// Hive would report it as "Partition not found". It only locks these, and shows the error of the drop itself.
			partitions, err = t.like(nil)
		}
		reply := &api.PartitionsByExprResult_{Partitions: t.export(atMost(partitions, request.MaxParts)...)}
		return &api.ThriftHiveMetastoreGetPartitionsByExprResult{Success: reply}, err
	})
}

func dropPartitionsRequest(s *session.Statement, args *api.ThriftHiveMetastoreDropPartitionsReqArgs) (writable, error) {
	request := cmp.Or(args.Req, &api.DropPartitionsRequest{})
	return onTable(s, request.DbName, request.TblName, session.Write, func(t partitioned) (writable, error) {
		partitions, err := t.chosen(cmp.Or(request.Parts, &api.RequestPartsSpec{}), request.IfExists)
		if err != nil {
			return nil, err
		}
		reply := &api.DropPartitionsResult_{Partitions: t.export(partitions...)}
		return &api.ThriftHiveMetastoreDropPartitionsReqResult{Success: reply}, t.drop(request.GetDeleteData(), partitions...)
	})
}

// chosen returns, once each, the partitions that some names and conditions find.
func (t partitioned) chosen(spec *api.RequestPartsSpec, ifExists bool) ([]catalog.Partition, error) {
	all, err := t.named(spec.Names)
	if err != nil {
		return nil, err
	}
	missing := len(all) < len(spec.Names)
	for _, condition := range spec.Exprs {
		partitions, err := t.where(condition.Expr)
		if err != nil {
			return nil, err
		}
		all, missing = append(all, partitions...), missing || len(partitions) == 0
	}
	if missing && !ifExists {
		return nil, session.Refuse(session.CodeNoPartition, "Some partitions to drop are missing from %s", t.table.FullName())
	}
	return onceEach(all), nil
}
