package query

import (
	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
)

// PartitionsWhere returns the partitions whose values meet a condition: those that a query with it would read.
func PartitionsWhere(s *session.Statement, table *catalog.Table, condition hiveql.Expr) ([]catalog.Partition, error) {
	var err error
	hiveql.Walk(condition, func(e hiveql.Expr) bool {
		if column, ok := e.(*hiveql.Column); ok && err == nil {
			_, err = schema.Find(table.PartitionKeys, hiveql.Ident{At: column.At, Name: column.Parts[len(column.Parts)-1]})
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	env, plain := OwnEnv(s), *table
	plain.Kind, plain.Storage.Buckets = catalog.External, catalog.Buckets{}
	spy := &pruning{Catalog: only{s.Env().Catalog, &plain, nil}, owners: map[*catalog.Storage]*catalog.Partition{}}
	env.Catalog = spy
	_, err = planner.Plan(env, &hiveql.Query{Body: &hiveql.Select{
		Items: []hiveql.SelectItem{{Expr: &hiveql.Literal{Kind: hiveql.NullLiteral}}},
		From:  &hiveql.Table{Name: hiveql.TableName{Database: table.Database, Name: table.Name}}, Where: condition,
	}})
	return spy.kept, err
}

// pruning notes the partitions whose files the planner asks for, and says that they have none.
type pruning struct {
	planner.Catalog
	owners map[*catalog.Storage]*catalog.Partition
	kept   []catalog.Partition
}

func (p *pruning) Partitions(table *catalog.Table, filter catalog.PartitionFilter) ([]*catalog.Partition, error) {
	partitions, err := p.Catalog.Partitions(table, filter)
	for _, partition := range partitions {
		p.owners[&partition.Storage] = partition
	}
	return partitions, err
}

func (p *pruning) Files(_ *catalog.Table, storage *catalog.Storage) ([]catalog.File, error) {
	if partition := p.owners[storage]; partition != nil {
		p.kept = append(p.kept, *partition)
	}
	return nil, nil
}
