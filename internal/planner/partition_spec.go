package planner

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// PartitionValue returns a value in a PARTITION clause as the catalog spells it. An empty text, which no partition has, stays empty.
func PartitionValue(env *Env, key catalog.Column, value hiveql.Expr) (string, error) {
	return newBinder(env).partitionValue(key, value)
}

// CanonicalValue returns the text of a partition key, such as a folder gives it, as the catalog spells it.
func CanonicalValue(env *Env, key catalog.Column, text string) (string, error) {
	return newBinder(env).canonicalValue(key, text)
}

func (b *binder) partitionValue(key catalog.Column, value hiveql.Expr) (string, error) {
	e, err := b.constants(b.top(), "PARTITION").expr(value)
	if err != nil {
		return "", err
	}
	l, ok := e.(*plan.Literal)
	if !ok {
		return "", refuse(value, codeInvalidPartition, "the value of partition key %s must be a constant", key.Name)
	}
	text := b.partitions.Text(l.Value, 0)
	if l.DataType().IsText() && !typed.IsNull(l) {
		text = l.Value.Text(0)
	}
	if text == "" && key.Type.IsText() {
		return "", nil
	}
	text, err = b.canonicalValue(key, text)
	return text, located(value, err)
}

func (b *binder) canonicalValue(key catalog.Column, text string) (string, error) {
	v, err := b.partitions.Values(key.Type, text)
	if err != nil {
		return "", err
	}
	canonical := b.partitions.Text(v, 0)
	if text == b.partitions.DefaultName || text == "" && key.Type.IsText() || !v.IsNull(0) && saysTheSame(key.Type, text, canonical) {
		return canonical, nil
	}
	refusal := diag.Errorf(diag.Semantic, "Cannot use '%s' for partition column %s of type %s", text, key.Name, key.Type).WithCode(codePartitionType)
	if !v.IsNull(0) {
		return "", refusal.WithHint("it would turn into '%s', which is another value", canonical)
	}
	return "", refusal
}

// keyPositions returns the position of each entry's key among the partition keys of t.
func keyPositions(t *catalog.Table, spec hiveql.PartitionSpec) ([]int, error) {
	names := make([]string, len(t.PartitionKeys))
	for k, key := range t.PartitionKeys {
		names[k] = key.Name
	}
	positions := make([]int, len(spec))
	for i, entry := range spec {
		if len(names) == 0 {
			return nil, refuse(entry, codeNotPartitioned, "Partition spec for non partitioned table %s", t.FullName())
		}
		if positions[i] = slices.Index(names, entry.Key); positions[i] < 0 {
			return nil, refuse(entry, codeNotPartitionKey, "Non-Partition column appears in the partition specification: %s", entry.Key).Suggest(entry.Key, names)
		}
	}
	return positions, nil
}

// staticValues checks the PARTITION clause of an INSERT, and returns the values that it fixes.
// With no clause, every key is dynamic.
func (b *binder) staticValues(t *catalog.Table, branch *hiveql.InsertBranch) ([]string, error) {
	spec := branch.Partition
	positions, err := keyPositions(t, spec)
	if err != nil || len(spec) == 0 {
		return nil, err
	}
	var static []string
	lastDynamic := -1
	for k, key := range t.PartitionKeys {
		at := slices.Index(positions, k)
		switch {
		case at < 0 || len(spec) != len(t.PartitionKeys):
			return nil, refuse(spec[0], codePartitionSpec, "Partition columns in partition specification are not the same as that defined in the table schema").
				WithHint("name each partition key of %s once", t.Name)
		case spec[at].Value == nil && at < lastDynamic:
			return nil, refuse(spec[at], codePartitionSpec, "Partition columns in partition specification are not in the order of the table schema")
		case spec[at].Value == nil:
			lastDynamic = at
		case lastDynamic >= 0:
			return nil, refuse(spec[at], codeDynamicParent, "Dynamic partition cannot be the parent of a static partition '%s'", key.Name)
		default:
			text, err := b.partitionValue(key, spec[at].Value)
			if err != nil {
				return nil, err
			}
			if text == "" {
				return nil, refuse(spec[at], codeInvalidPartition, "partition spec is invalid; the value of %s is empty", key.Name)
			}
			static = append(static, text)
		}
	}
	return static, nil
}

// MatchPartitions returns the partitions of t that meet every comparison in spec. A key with no
// value matches any.
func MatchPartitions(env *Env, t *catalog.Table, spec hiveql.PartitionSpec) ([]*catalog.Partition, error) {
	b := newBinder(env)
	positions, err := keyPositions(t, spec)
	if err != nil {
		return nil, err
	}
	keys := make([]plan.Column, len(t.PartitionKeys))
	for k, key := range t.PartitionKeys {
		keys[k] = b.NewColumn(key.Name, key.Type)
	}
	var conditions []plan.Expr
	fixed := map[int]string{}
	for i, entry := range spec {
		if entry.Value == nil {
			continue
		}
		k := positions[i]
		text, err := b.partitionValue(t.PartitionKeys[k], entry.Value)
		if err != nil {
			return nil, err
		}
		if entry.Operator == "=" {
			fixed[k] = text
		}
		condition, err := b.keyComparison(keys[k], entry.Operator, text)
		if err != nil {
			return nil, located(entry, err)
		}
		conditions = append(conditions, condition)
	}
	var prefix []string
	for text, ok := fixed[0]; ok; text, ok = fixed[len(prefix)] {
		prefix = append(prefix, text)
	}
	partitions, err := env.Catalog.Partitions(t, catalog.PartitionFilter{Prefix: prefix})
	if err != nil {
		return nil, err
	}
	partitions, _, err = b.partitions.Select(t, partitions, keys, typed.And(conditions...))
	return partitions, err
}

// keyComparison compares a key with a value's text. The default partition is equal only to its own name.
func (b *binder) keyComparison(key plan.Column, operator, text string) (plan.Expr, error) {
	v, err := b.partitions.Values(key.Type, text)
	if err != nil {
		return nil, err
	}
	var value plan.Expr = &plan.Literal{Value: v}
	if key.Type.Kind == types.KindString {
		value = typed.Text(text)
	}
	switch {
	case operator == "=":
		return b.Call("<=>", key, value)
	case operator == "<>" && typed.IsNull(value):
		return b.Call("isnotnull", key)
	default:
		return b.Call(operator, key, value)
	}
}
