package session

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
)

// Hive's error numbers for PARTITION clauses that do not fit their table.
const (
	codeNotAKey        = 10098
	codeIncompleteSpec = 10214
	codeNotPartitioned = 10241
)

// NeedPartitionKeys refuses a table that is not partitioned.
func NeedPartitionKeys(table *catalog.Table, at hiveql.Node) error {
	if len(table.PartitionKeys) == 0 {
		return Refuse(codeNotPartitioned, "Table %s is not a partitioned table", table.Name).At(at.Position())
	}
	return nil
}

func checkKeys(table *catalog.Table, spec hiveql.PartitionSpec) error {
	for _, entry := range spec {
		if err := NeedPartitionKeys(table, entry); err != nil {
			return err
		}
		if keys := schema.Names(table.PartitionKeys); !slices.Contains(keys, entry.Key) {
			return Refuse(codeNotAKey, "Partition spec %s contains non-partition columns", specText(spec)).At(entry.Pos).
				WithHint("%s is partitioned by %s", table.Name, strings.Join(keys, ", "))
		}
	}
	return nil
}

func specText(spec hiveql.PartitionSpec) string {
	entries := make([]string, len(spec))
	for i, entry := range spec {
		if entries[i] = entry.Key; entry.Value != nil {
			entries[i] += entry.Operator + entry.Value.Text
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// Values returns the values of a PARTITION clause that must give one for every key.
func (s *Statement) Values(table *catalog.Table, spec hiveql.PartitionSpec) ([]string, error) {
	if err := checkKeys(table, spec); err != nil {
		return nil, err
	}
	values := make([]string, len(table.PartitionKeys))
	for _, entry := range spec {
		i := schema.Index(table.PartitionKeys, entry.Key)
		switch {
		case values[i] != "":
			return nil, Refuse(codeIncompleteSpec, "partition spec %s names %s twice", specText(spec), entry.Key).At(entry.Pos)
		case entry.Value == nil:
			continue
		case entry.Value.Text == "":
			return nil, Refuse(codeIncompleteSpec, "partition spec is invalid; the value of %s is NULL or empty", entry.Key).At(entry.Pos)
		}
		var err error
		if values[i], err = planner.PartitionValue(s.Env(), table.PartitionKeys[i], entry.Value); err != nil {
			return nil, err
		}
	}
	if i := slices.Index(values, ""); i >= 0 {
		return nil, Refuse(codeIncompleteSpec, "partition spec %s doesn't contain all (%d) partition columns", specText(spec), len(values)).
			At(spec[0].Pos).WithHint("give %s a value", table.PartitionKeys[i].Name)
	}
	return values, nil
}

// NoPartition returns the error for a PARTITION clause that matches nothing.
func NoPartition(spec hiveql.PartitionSpec) error {
	return Refuse(CodeNoPartition, "Partition not found %s", specText(spec)).At(spec[0].Pos)
}

// NeedPartition returns the partition that a PARTITION clause names in full.
func (s *Statement) NeedPartition(table *catalog.Table, spec hiveql.PartitionSpec) (*catalog.Partition, error) {
	values, err := s.Values(table, spec)
	if err != nil {
		return nil, err
	}
	partition, err := s.FindPartition(table, values)
	if err == nil && partition == nil {
		err = NoPartition(spec)
	}
	return partition, err
}

// Matching returns the partitions that a PARTITION clause matches. It may compare, and leave out keys
// or their values.
func (s *Statement) Matching(table *catalog.Table, spec hiveql.PartitionSpec) ([]catalog.Partition, error) {
	return matching(s.Env(), table, spec)
}

// Among returns those of some partitions that a PARTITION clause matches.
func (s *Statement) Among(partitions []catalog.Partition, table *catalog.Table, spec hiveql.PartitionSpec) ([]catalog.Partition, error) {
	env := *s.Env()
	env.Catalog = WithPartitions(env.Catalog, partitions...)
	return matching(&env, table, spec)
}

// WithPartitions returns a catalog in which a table has just the given partitions.
func WithPartitions(base planner.Catalog, partitions ...catalog.Partition) planner.Catalog {
	return fixedPartitions{base, partitions}
}

type fixedPartitions struct {
	planner.Catalog
	partitions []catalog.Partition
}

func (f fixedPartitions) Partitions(_ *catalog.Table, filter catalog.PartitionFilter) ([]*catalog.Partition, error) {
	return pointers(withPrefix(slices.Clone(f.partitions), filter.Prefix)), nil
}

func matching(env *planner.Env, table *catalog.Table, spec hiveql.PartitionSpec) ([]catalog.Partition, error) {
	if err := checkKeys(table, spec); err != nil {
		return nil, err
	}
	spec = slices.DeleteFunc(slices.Clone(spec), func(entry hiveql.PartitionValue) bool { return entry.Value == nil })
	matches, err := planner.MatchPartitions(env, table, spec)
	partitions := make([]catalog.Partition, len(matches))
	for i, match := range matches {
		partitions[i] = *match
	}
	return partitions, err
}

// Folders returns the folders of a table that a PARTITION clause, which may be nil, matches. It is an
// error if the clause has values and matches none.
func (s *Statement) Folders(table *catalog.Table, spec hiveql.PartitionSpec) ([]Folder, error) {
	if len(table.PartitionKeys) == 0 {
		return []Folder{WholeTable(table)}, checkKeys(table, spec)
	}
	partitions, err := s.Matching(table, spec)
	if err == nil && len(partitions) == 0 && slices.ContainsFunc(spec, func(entry hiveql.PartitionValue) bool { return entry.Value != nil }) {
		err = NoPartition(spec)
	}
	return partitions, err
}
