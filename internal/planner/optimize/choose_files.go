package optimize

import (
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// chooseFiles gives each scan its files, leaving out the partitions and buckets that the filter
// above it rules out.
func (o *Optimizer) chooseFiles() error {
	for _, root := range o.roots() {
		if err := o.chooseFilesUnder(root); err != nil {
			return err
		}
	}
	return nil
}

func (o *Optimizer) chooseFilesUnder(place *plan.Node) error {
	n, conditions := *place, []plan.Expr(nil)
	if filter, ok := n.(*plan.Filter); ok {
		n, conditions = filter.Input, typed.Conjuncts(filter.Condition)
	}
	scan, ok := n.(*plan.Scan)
	if !ok {
		for _, input := range (*place).Inputs() {
			if err := o.chooseFilesUnder(input); err != nil {
				return err
			}
		}
		return nil
	}
	conditions, err := o.choosePartitions(scan, conditions)
	if err != nil {
		return err
	}
	size := int64(0)
	for i := range scan.Parts {
		files, err := o.Storage.Files(scan.Table, scan.Parts[i].Storage)
		if err != nil {
			return err
		}
		for _, file := range files {
			scan.Parts[i].Files = append(scan.Parts[i].Files, plan.FileRange{File: file, End: file.Size, Place: size})
			size += file.Size
		}
	}
	sample := o.Samples[scan]
	if sample.RowsInAll {
		n = &plan.Limit{Input: scan, Count: scan.RowsPerFile}
	}
	*place = typed.Filter(n, conditions...)
	sample.cut(scan)
	return o.chooseBuckets(scan, conditions, sample)
}

// choosePartitions sets the parts of a scan, and returns the conditions that its rows must still meet.
func (o *Optimizer) choosePartitions(scan *plan.Scan, conditions []plan.Expr) ([]plan.Expr, error) {
	t := scan.Table
	keys := scan.Out[len(t.Storage.Columns):][:len(t.PartitionKeys)]
	partitions := []*catalog.Partition{{Storage: t.Storage}}
	onKeys := typed.Implied(typed.And(conditions...), plan.SetOf(keys...))
	var err error
	if len(keys) > 0 {
		if o.NeedPartitionFilter && typed.Is(onKeys, true) {
			return nil, diag.Errorf(diag.Semantic, "No partition predicate found for table %s", t.FullName()).WithCode(10056).
				WithHint("filter on %s, or set hive.strict.checks.large.query=false and hive.mapred.mode=nonstrict", keys[0].Name)
		}
		if partitions, err = o.Storage.Partitions(t, o.narrowing(keys, typed.Conjuncts(onKeys))); err != nil {
			return nil, err
		}
	}
	if partitions, scan.Keys, err = o.Partitions.Select(t, partitions, keys, onKeys); err != nil {
		return nil, err
	}
	scan.Parts = make([]plan.Part, len(partitions))
	for i, partition := range partitions {
		scan.Parts[i].Storage = &partition.Storage
	}
	return slices.DeleteFunc(conditions, func(e plan.Expr) bool { return plan.SetOf(keys...).Covers(e) && !plan.IsVolatile(e) }), nil
}

// narrowing returns the values that conditions fix for the leading keys and the range that they give the
// next, so that the catalog need not list the other partitions.
func (o *Optimizer) narrowing(keys []plan.Column, conditions []plan.Expr) (filter catalog.PartitionFilter) {
	tests := o.exactTests(conditions)
	for _, key := range keys {
		// In other types, texts that differ can be one value.
		if oneSpelling := key.Type.Kind == types.KindString || key.Type.Kind == types.KindDate || key.Type.IsInteger(); !oneSpelling {
			break
		}
		bound := func(ops ...plan.PredicateOp) string {
			at := slices.IndexFunc(tests, func(t test) bool { return t.column.ID == key.ID && slices.Contains(ops, t.op) && t.values.Len == 1 })
			if at < 0 || tests[at].op != plan.OneOf && o.Partitions.Text(tests[at].values, 0) == o.Partitions.DefaultName {
				return ""
			}
			return o.Partitions.Text(tests[at].values, 0)
		}
		value := bound(plan.OneOf)
		if value == "" {
			filter.Low, filter.High = bound(plan.Greater, plan.GreaterOrEqual), bound(plan.Less, plan.LessOrEqual)
			break
		}
		filter.Prefix = append(filter.Prefix, value)
	}
	return filter
}

// keepFiles drops the files of a scan that fail a test, and notes the reason for EXPLAIN if it drops any.
func keepFiles(scan *plan.Scan, reason string, keep func(*catalog.Storage, *plan.FileRange) bool) {
	before, after := 0, 0
	for i := range scan.Parts {
		part := &scan.Parts[i]
		before += len(part.Files)
		kept := part.Files[:0]
		for _, file := range part.Files {
			if keep(part.Storage, &file) {
				kept = append(kept, file)
			}
		}
		part.Files = kept
		after += len(kept)
	}
	if after < before {
		scan.Pruning = append(scan.Pruning, fmt.Sprintf("%s: %d of %d files", reason, after, before))
	}
}
