package typed

import (
	"hivelite/internal/catalog"
	"hivelite/internal/expr"
	"hivelite/internal/plan"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Partitions converts between the text of partition keys, as the catalog keeps it, and their values.
type Partitions struct {
	Build *Builder
	// DefaultName is the text that stands for NULL.
	DefaultName string
}

// Text returns the one spelling that the catalog has for row i of a key's values.
func (p Partitions) Text(v *vector.Vector, i int) string {
	if v.IsNull(i) || v.Layout() == types.LayoutBytes && len(v.Bytes(i)) == 0 {
		return p.DefaultName
	}
	return string(textform.NewAppender(v.Type)(nil, v, i))
}

// Values returns texts as values of a key's type. A text that does not fit is NULL.
func (p Partitions) Values(t types.Type, texts ...string) (*vector.Vector, error) {
	v := vector.OfTexts(types.String, texts...)
	for i, text := range texts {
		if text == p.DefaultName {
			v.SetNull(i)
		}
	}
	if t.Kind != types.KindBoolean {
		return p.Build.Convert(v, t)
	}
	// A cast would take any text but the empty one for true.
	bools := vector.New(t)
	bools.Reset(v.Len)
	for i := range v.Len {
		var ok bool
		if bools.Bools[i], ok = textform.ParseBool(v.Bytes(i)); !ok {
			bools.SetNull(i)
		}
	}
	return bools, nil
}

// Keys returns a row for each of t's given partitions, with a column for each key. As in Hive, a
// string key of the default partition holds that partition's name.
func (p Partitions) Keys(t *catalog.Table, partitions []*catalog.Partition) (*vector.Batch, error) {
	keys := &vector.Batch{Len: len(partitions)}
	texts := make([]string, len(partitions))
	for k, key := range t.PartitionKeys {
		for i, partition := range partitions {
			texts[i] = partition.Values[k]
		}
		v, err := p.Values(key.Type, texts...)
		if err != nil {
			return nil, err
		}
		if key.Type.Kind == types.KindString {
			v.Nulls = nil
		}
		keys.Columns = append(keys.Columns, v)
	}
	return keys, nil
}

// Select returns those of t's partitions, and their keys, for which a condition on the columns keys is true.
func (p Partitions) Select(t *catalog.Table, partitions []*catalog.Partition, keys []plan.Column, condition plan.Expr) ([]*catalog.Partition, *vector.Batch, error) {
	values, err := p.Keys(t, partitions)
	if err != nil || len(partitions) == 0 || Is(condition, true) {
		return partitions, values, err
	}
	rows, err := expr.CompileCondition(condition, keys).NewSelector().Select(values)
	if err != nil {
		return nil, nil, err
	}
	kept, keptValues := make([]*catalog.Partition, len(rows)), vector.NewBatch(values.Types())
	for i, row := range rows {
		kept[i] = partitions[row]
	}
	keptValues.Take(values, rows)
	return kept, keptValues, nil
}
