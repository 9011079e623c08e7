// Package unset refuses a statement that would write or drop by a ${name} that has no value.
//
// Hive leaves such a reference as it is, and as text it sorts before every date: a forgotten
// --hivevar makes `DROP PARTITION (day >= '${day}')` drop them all. So one is refused in the
// partitions, paths and conditions of these statements. Anywhere else it stays.
package unset

import (
	"slices"
	"strings"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
)

// The places in which a reference is refused.
const (
	inPartition = "a partition"
	inPath      = "a path"
	inCondition = "a condition"
)

// PartitionKeys returns the names of a table's partition keys.
type PartitionKeys func(hiveql.TableName) []string

// checker keeps the first fault of a statement.
type checker struct {
	names []string // that are left in its text
	keys  PartitionKeys
	// named has the columns of each WITH query that is in scope.
	named map[string][]column
	// visible are the columns that an expression can name, the innermost query's last.
	visible []column
	fault   error
}

// Check looks at a statement whose text still refers to the variables in names.
func Check(statement hiveql.Statement, names []string, keys PartitionKeys) error {
	if len(names) == 0 {
		return nil
	}
	c := &checker{names: names, keys: keys, named: map[string][]column{}}
	c.statement(statement)
	return c.fault
}

// CheckDfs is Check for the arguments of a dfs command.
func CheckDfs(args, names []string) error {
	reading := []string{"-cat", "-count", "-du", "-head", "-help", "-ls", "-lsr", "-tail", "-test", "-text"}
	if len(args) == 0 || slices.Contains(reading, args[0]) {
		return nil
	}
	c := &checker{names: names}
	for _, arg := range args {
		c.path(hiveql.At{}, arg)
	}
	return c.fault
}

// nameIn returns the first variable that text refers to, or "".
func (c *checker) nameIn(text string) string {
	for _, name := range conf.References(text) {
		if slices.Contains(c.names, name) {
			return name
		}
	}
	return ""
}

func (c *checker) refuse(at hiveql.Node, name, place string) {
	if name != "" && c.fault == nil {
		c.fault = diag.Errorf(diag.Semantic, "${%s} has no value, and is in %s of a statement that writes or drops", name, place).
			At(at.Position()).WithHint(`%s; for the text itself, write $\{%s}`, Remedy(name), name)
	}
}

// Remedy says how a variable gets a value.
func Remedy(name string) string {
	space, key, found := strings.Cut(name, ":")
	switch {
	case !found:
		return "give it one with --hivevar " + name + "=..., or write ${hiveconf:" + name + "} for a setting"
	case space == "hivevar" || space == "hiveconf":
		return "give it one with --" + space + " " + key + "=..."
	case space == "env":
		return "export " + key + " first"
	case space == "system":
		return "give it one with set " + name + "=..."
	default:
		return "the namespaces are hivevar, hiveconf, env and system"
	}
}

func (c *checker) path(at hiveql.Node, path string) { c.refuse(at, c.nameIn(path), inPath) }

func (c *checker) partitions(specs ...hiveql.PartitionSpec) {
	for _, entry := range slices.Concat(specs...) {
		if entry.Value != nil {
			c.refuse(entry.Value, c.nameIn(entry.Value.Text), inPartition)
		}
	}
}

func (c *checker) statement(statement hiveql.Statement) {
	switch s := statement.(type) {
	case *hiveql.Insert:
		c.insert(s)
	case *hiveql.Update:
		c.condition(s.Where)
		c.assignments(s.Table.Name, s.Set)
	case *hiveql.Delete:
		c.condition(s.Where)
	case *hiveql.Merge:
		c.merge(s)
	case *hiveql.Load:
		c.path(s, s.Path)
		c.partitions(s.Partition)
	case *hiveql.Truncate:
		c.partitions(s.Partition)
	case *hiveql.Repair:
		c.partitions(s.Partition)
	case *hiveql.CreateDatabase:
		c.path(s, s.Location)
	case *hiveql.AlterDatabase:
		c.path(s, s.Location)
	case *hiveql.CreateTable:
		c.createTable(s)
	case *hiveql.AlterTable:
		c.partitions(s.Partition)
		c.alteration(s)
	}
}

func (c *checker) createTable(s *hiveql.CreateTable) {
	c.path(s, s.Location)
	if s.As == nil {
		return
	}
	for _, out := range c.query(s.As) {
		if slices.ContainsFunc(s.PartitionBy, func(key hiveql.ColumnDef) bool { return key.Name == out.name }) {
			c.refuse(s, out.unset, inPartition)
		}
	}
}

func (c *checker) alteration(s *hiveql.AlterTable) {
	switch action := s.Action.(type) {
	case *hiveql.RenamePartition:
		c.partitions(action.To)
	case *hiveql.ExchangePartition:
		c.partitions(action.Spec)
	case *hiveql.DropPartitions:
		c.partitions(action.Specs...)
	case *hiveql.SetLocation:
		c.path(s, action.Location)
	case *hiveql.AddPartitions:
		for _, partition := range action.Partitions {
			c.partitions(partition.Spec)
			c.path(s, partition.Location)
		}
	}
}

func (c *checker) insert(s *hiveql.Insert) {
	c.with(s.With)
	c.visible = c.source(s.From)
	for _, branch := range s.Branches {
		c.partitions(branch.Partition)
		if row := c.query(branch.Query); branch.Directory != nil {
			c.path(branch, branch.Directory.Path)
		} else {
			c.row(branch, branch.Table, branch.Partition, branch.Columns, row)
		}
	}
}

func (c *checker) merge(s *hiveql.Merge) {
	c.with(s.With)
	c.visible = c.source(s.Source)
	c.condition(s.On)
	for _, clause := range s.Clauses {
		c.condition(clause.Condition)
		c.assignments(s.Target.Name, clause.Set)
		c.row(clause, s.Target.Name, nil, clause.Columns, c.values(clause.Values))
	}
}

func (c *checker) assignments(table hiveql.TableName, set []hiveql.Assignment) {
	for _, a := range set {
		c.row(a.Value, table, nil, []hiveql.Ident{a.Column}, c.values([]hiveql.Expr{a.Value}))
	}
}

// row checks the columns of a written row that choose its partition: those that are listed under the
// name of a key, or else the last, one for each key that has no value in spec.
func (c *checker) row(at hiveql.Node, table hiveql.TableName, spec hiveql.PartitionSpec, listed []hiveql.Ident, row []column) {
	if !slices.ContainsFunc(row, func(out column) bool { return out.unset != "" }) {
		return
	}
	keys := c.keys(table)
	last := len(keys)
	for _, entry := range spec {
		if entry.Value != nil {
			last--
		}
	}
	for i, out := range slices.Backward(row) {
		if out.isMany {
			return
		}
		if i < len(listed) && slices.Contains(keys, listed[i].Name) || i >= len(listed) && len(row)-i <= last {
			c.refuse(at, out.unset, inPartition)
		}
	}
}
