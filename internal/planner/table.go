package planner

import (
	"cmp"
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/optimize"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// lookUp returns the table or view that a name refers to.
func (b *binder) lookUp(name hiveql.TableName, ctx context) (*catalog.Table, error) {
	database := cmp.Or(name.Database, ctx.database)
	t, err := b.env.Catalog.Table(database, name.Name)
	if t != nil || err != nil {
		return t, located(name, err)
	}
	names, _ := b.env.Catalog.TableNames(database) // only for a hint
	for q := range ctx.namedQueries {
		names = append(names, q.Name)
	}
	return nil, refuse(name, codeTableNotFound, "Table not found '%s'", name.Written()).Suggest(name.Name, names)
}

// stored binds a table or a view of the catalog.
func (b *binder) stored(use *hiveql.Table, ctx context) (relation, error) {
	t, err := b.lookUp(use.Name, ctx)
	if err != nil {
		return relation{}, err
	}
	if t.Kind == catalog.View {
		return b.view(t, use, ctx)
	}
	if len(use.Properties) > 0 {
		changed := *t
		changed.Properties = map[string]string{}
		maps.Copy(changed.Properties, t.Properties)
		maps.Copy(changed.Properties, use.Properties)
		t = &changed
	}
	return b.scan(t), nil
}

// The names of the virtual columns.
const (
	fileNameColumn   = "input__file__name"
	fileOffsetColumn = "block__offset__inside__file"
	lineColumn       = "input__line"
)

// scan returns all columns of a table: those of its data, its partition keys, and the virtual ones.
func (b *binder) scan(t *catalog.Table) relation {
	scan := &plan.Scan{Table: t, RowsPerFile: plan.NoLimit}
	r := relation{node: scan}
	add := func(name string, typ types.Type, source plan.Source) {
		c := b.NewColumn(name, typ)
		scan.Out, scan.Sources = append(scan.Out, c), append(scan.Sources, source)
		r.fields = append(r.fields, field{
			database: t.Database, name: name, column: c,
			partitionKey: source.Kind == plan.PartitionKey, virtual: source.Kind >= plan.FileName,
		})
	}
	for i, c := range t.Storage.Columns {
		add(c.Name, c.Type, plan.Source{Kind: plan.DataColumn, Index: i})
	}
	for i, c := range t.PartitionKeys {
		add(c.Name, c.Type, plan.Source{Kind: plan.PartitionKey, Index: i})
	}
	add(fileNameColumn, types.String, plan.Source{Kind: plan.FileName})
	add(fileOffsetColumn, types.BigInt, plan.Source{Kind: plan.FileOffset})
	add(lineColumn, types.String, plan.Source{Kind: plan.Line})
	return r
}

// sample applies TABLESAMPLE to a table.
func (b *binder) sample(r relation, s *hiveql.Sample, ctx context) (relation, error) {
	scan, ok := r.node.(*plan.Scan)
	if !ok {
		return r, unsupported(s, "TABLESAMPLE needs a table, not a view or a named query")
	}
	switch s.Kind {
	case hiveql.RowSample:
		scan.RowsPerFile = s.Count
	case hiveql.ByteSample:
		b.samples[scan] = optimize.Sample{BySize: true, Bytes: s.Count}
	case hiveql.PercentSample:
		if s.Percent < 0 || s.Percent > 100 {
			return r, refuse(s, 0, "Sampling percentage should be between 0 and 100")
		}
		b.samples[scan] = optimize.Sample{BySize: true, Percent: s.Percent}
	case hiveql.BucketSample:
		return b.sampleBucket(r, scan, s, ctx)
	}
	return r, nil
}

func (b *binder) sampleBucket(r relation, scan *plan.Scan, s *hiveql.Sample, ctx context) (relation, error) {
	if s.Bucket < 1 || s.Bucket > s.OutOf {
		return r, refuse(s, codeSampleNumerator, "Numerator should not be bigger than denominator in sample clause for table %s, nor less than 1", scan.Table.Name)
	}
	c := b.newClause(r.fields, ctx, "TABLESAMPLE")
	c.subqueries = nil
	on, err := c.exprs(s.On)
	if err != nil {
		return r, err
	}
	bucketed := plan.Exprs(typed.BucketColumns(scan.Table, scan.Out))
	if len(on) == 0 {
		if on = bucketed; len(on) == 0 {
			return r, refuse(s, codeNotBucketed, "Sampling expression needed for non-bucketed table %s", scan.Table.Name).
				WithHint("add ON a column, or ON rand()")
		}
	}
	if slices.EqualFunc(on, bucketed, b.Numbers.Same) {
		b.samples[scan] = optimize.Sample{Bucket: s.Bucket - 1, OutOf: s.OutOf}
	}
	bucket, err := b.Bucket(scan.Table, on, s.OutOf)
	if err != nil {
		return r, located(s, err)
	}
	r.node = typed.Filter(scan, b.Must("=", bucket, typed.Int(types.Int, int64(s.Bucket-1))))
	return r, nil
}
