package typed

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/function"
	"hivelite/internal/function/hashing"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// BucketColumns returns the columns that t is bucketed on. columns begin with t's data columns.
func BucketColumns(t *catalog.Table, columns []plan.Column) []plan.Column {
	var bucketed []plan.Column
	for _, name := range t.Storage.Buckets.Columns {
		if at := slices.IndexFunc(t.Storage.Columns, func(c catalog.Column) bool { return c.Name == name }); at >= 0 {
			bucketed = append(bucketed, columns[at])
		}
	}
	return bucketed
}

// AsReadBack returns columns that are about to be stored in t, with NULL for the string that t will read as NULL.
func (b *Builder) AsReadBack(t *catalog.Table, columns []plan.Column) []plan.Expr {
	values := plan.Exprs(columns)
	null, ok := formats.FidelityOf(t.Storage.Format, formats.SchemaOf(&t.Storage, t.Properties, nil)).NullText()
	for i, column := range columns {
		if kind := column.Type.Kind; ok && (kind == types.KindString || kind == types.KindVarchar) {
			values[i] = If(b.Must("=", column, Text(null)), Null(column.Type), column)
		}
	}
	return values
}

// Bucket returns the number, below count, of the bucket that keys fall in under t's hash.
func (b *Builder) Bucket(t *catalog.Table, keys []plan.Expr, count int) (plan.Expr, error) {
	version := t.BucketingVersion()
	name := [...]string{1: "hash", 2: "murmur_hash"}[version]
	hash, err := b.Bind(name, func(c function.Call) (kernel.Scalar, error) { return hashing.Bind(version, c.Types(), c.Env), nil }, keys...)
	if err != nil {
		return nil, err
	}
	return b.Bind("bucket", function.Fixed(types.Int, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i, h := range args[0].Ints {
			out.Ints[i] = int64(hashing.Bucket(h, count))
		}
		return nil
	}), types.Int), hash, Int(types.Int, int64(count)))
}
