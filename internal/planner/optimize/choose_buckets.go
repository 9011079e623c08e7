package optimize

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/expr"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/vector"
)

// Sample is the part of its table that a scan reads. The zero value is all of it.
type Sample struct {
	// Bucket and OutOf, if set, say that a filter keeps only the rows whose hash of the table's bucket
	// columns leaves Bucket when divided by OutOf.
	Bucket, OutOf int
	// Bytes, or Percent of all bytes, are read from the start of the table if BySize is set.
	BySize  bool
	Bytes   int64
	Percent float64
	// RowsInAll makes the scan's RowsPerFile count for all its files together.
	RowsInAll bool
}

// cut applies the parts of a sample that need no knowledge of buckets.
func (s Sample) cut(scan *plan.Scan) {
	if !s.BySize {
		return
	}
	left := s.Bytes + int64(float64(scanBytes(scan))*s.Percent/100)
	keepFiles(scan, "sample", func(_ *catalog.Storage, f *plan.FileRange) bool {
		f.End = min(f.End, left)
		left -= f.End
		return f.End > 0
	})
}

func scanBytes(scan *plan.Scan) (total int64) {
	for _, part := range scan.Parts {
		for _, file := range part.Files {
			total += file.End
		}
	}
	return total
}

// chooseBuckets drops the files that are known to hold only buckets that the sample or the
// conditions rule out.
func (o *Optimizer) chooseBuckets(scan *plan.Scan, conditions []plan.Expr, sample Sample) error {
	t := scan.Table
	if t.Storage.Buckets.Count == 0 {
		return nil
	}
	columns := typed.BucketColumns(t, scan.Out)
	known := func(s *catalog.Storage, f *plan.FileRange) bool {
		return f.Bucket != catalog.NoBucket && hashesAlike(s, &t.Storage)
	}
	if sample.OutOf > 0 {
		keepFiles(scan, fmt.Sprintf("bucket %d out of %d", sample.Bucket+1, sample.OutOf), func(s *catalog.Storage, f *plan.FileRange) bool {
			return !known(s, f) || (f.Bucket-sample.Bucket)%gcd(s.Buckets.Count, sample.OutOf) == 0
		})
	}
	keys := combinations(columns, o.exactTests(conditions))
	if keys == nil {
		return nil
	}
	bucket, err := o.Build.Bucket(t, plan.Exprs(columns), t.Storage.Buckets.Count)
	if err != nil {
		return err
	}
	numbers, err := expr.Compile([]plan.Expr{bucket}, columns).NewEvaluator().Eval(keys)
	if err != nil {
		return err
	}
	wanted := map[int]bool{}
	for _, number := range numbers[0].Ints {
		wanted[int(number)] = true
	}
	keepFiles(scan, fmt.Sprint("buckets ", slices.Sorted(maps.Keys(wanted))), func(s *catalog.Storage, f *plan.FileRange) bool {
		return !known(s, f) || s.Buckets.Count != t.Storage.Buckets.Count || wanted[f.Bucket]
	})
	return nil
}

// hashesAlike reports whether a partition is bucketed on the same columns as its table, in the same
// places and of the same types.
func hashesAlike(partition, table *catalog.Storage) bool {
	return partition.Buckets.Count > 0 && slices.Equal(partition.Buckets.Columns, table.Buckets.Columns) &&
		holdsAlike(partition, table, table.Buckets.Columns...)
}

// holdsAlike reports whether a partition has some of its table's columns in the same places and of the same types.
func holdsAlike(partition, table *catalog.Storage, names ...string) bool {
	for i, c := range table.Columns {
		if slices.Contains(names, c.Name) &&
			(i >= len(partition.Columns) || partition.Columns[i].Name != c.Name || !partition.Columns[i].Type.Equal(c.Type)) {
			return false
		}
	}
	return true
}

// maxCombinations bounds the bucket keys that are hashed. More would likely reach every bucket anyway.
const maxCombinations = math.MaxUint16

// combinations returns every row of values that tests allow for columns, or nil if they do not fix each.
func combinations(columns []plan.Column, tests []test) *vector.Batch {
	values, total := make([]*vector.Vector, len(columns)), 1
	for c, column := range columns {
		at := slices.IndexFunc(tests, func(t test) bool { return t.column.ID == column.ID && t.op == plan.OneOf })
		// 0 and -0 are equal, but hash differently.
		if at < 0 || column.Type.IsFloating() {
			return nil
		}
		values[c] = tests[at].values
		if total *= values[c].Len; total > maxCombinations {
			return nil
		}
	}
	batch, rows, stride := vector.NewBatch(plan.Types(columns)), make([]int32, total), 1
	batch.Len = total
	for c, v := range values {
		for i := range rows {
			rows[i] = int32(i / stride % v.Len)
		}
		batch.Columns[c].Take(v, rows)
		stride *= v.Len
	}
	return batch
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
