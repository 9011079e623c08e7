package show

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/describe"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// Partitions runs SHOW PARTITIONS.
func Partitions(s *session.Statement, show *hiveql.ShowPartitions) error {
	table, err := s.NeedTable(show.Table, session.Read)
	if err != nil {
		return err
	}
	if err := session.NeedPartitionKeys(table, show.Table); err != nil {
		return err
	}
	partitions, err := s.Matching(table, show.Partition)
	if err != nil {
		return err
	}
	names := make([]string, len(partitions))
	for i, partition := range partitions {
		names[i] = warehouse.PartitionName(table.PartitionKeys, partition.Values)
	}
	if show.Where == nil && show.OrderBy == nil {
		slices.Sort(names)
	} else if names, err = selectNames(s, table, partitions, show); err != nil {
		return err
	}
	if limit := show.Limit; limit != nil {
		names = names[min(limit.Offset, int64(len(names))):]
		names = names[:min(limit.Count, int64(len(names)))]
	}
	if wantsJSON(s) {
		names = []string{describe.PartitionsJSON(names)}
	} else if s.Settings.Bool(conf.DecodePartitions) {
		for i, name := range names {
			names[i] = warehouse.UnescapeName(name)
		}
	}
	return result.List(s.Ctx, s.Out, "partition", names)
}

// selectNames returns the names of the partitions that WHERE keeps, as ORDER BY sorts them. It runs
//
//	SELECT name FROM (VALUES (name, CAST(value AS type), ...), ...) table (name, key, ...) WHERE ... ORDER BY ...
func selectNames(s *session.Statement, table *catalog.Table, partitions []catalog.Partition, show *hiveql.ShowPartitions) ([]string, error) {
	if len(partitions) == 0 {
		return nil, nil
	}
	const nameColumn = "partition name"
	columns := []hiveql.Ident{{Name: nameColumn}}
	for _, key := range table.PartitionKeys {
		columns = append(columns, hiveql.Ident{Name: key.Name})
	}
	rows := &hiveql.Values{}
	for _, partition := range partitions {
		row := []hiveql.Expr{&hiveql.Literal{Kind: hiveql.StringLiteral, Text: warehouse.PartitionName(table.PartitionKeys, partition.Values)}}
		for i, value := range partition.Values {
			row = append(row, &hiveql.Cast{Value: &hiveql.Literal{Kind: hiveql.StringLiteral, Text: value}, Type: table.PartitionKeys[i].Type})
		}
		rows.Rows = append(rows.Rows, row)
	}
	name := &hiveql.Column{Parts: []string{nameColumn}}
	batch, err := query.Fetch(s, query.Env(s), &hiveql.Query{
		Body: &hiveql.Select{
			Items: []hiveql.SelectItem{{Expr: name}}, Where: show.Where,
			From: &hiveql.Derived{Query: &hiveql.Query{Body: rows}, Alias: table.Name, Columns: columns},
		},
		OrderBy: append(slices.Clip(show.OrderBy), hiveql.SortKey{Expr: name}),
	})
	if err != nil {
		return nil, err
	}
	names := make([]string, batch.Len)
	for i := range names {
		names[i] = batch.Columns[0].Text(i)
	}
	return names, nil
}
