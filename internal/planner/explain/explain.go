// Package explain prints plans, one operator a line with its inputs indented below it.
package explain

import (
	"fmt"
	"strings"

	"hivelite/internal/plan"
)

// Lines returns the plan of a statement. note, unless it is nil, gives words to add to a node's line.
func Lines(s *plan.Statement, note func(plan.Node) string) []string {
	p := printer{note: note}
	for _, shared := range s.Shared {
		p.lines = append(p.lines, "Shared "+shared.Name)
		p.node(shared.Input, 1)
	}
	for _, output := range s.Outputs {
		p.lines = append(p.lines, destination(output))
		p.node(output.Root, 1)
	}
	return p.lines
}

type printer struct {
	note  func(plan.Node) string
	lines []string
}

func destination(o plan.Output) string {
	switch {
	case o.Directory != nil:
		return "Overwrite directory " + o.Directory.Path
	case o.Changes != nil:
		return "Change rows of " + o.Changes.Table.FullName()
	case o.Table == nil:
		return "Result " + strings.Join(o.Names, ", ")
	}
	line := "Insert into "
	if o.Table.Overwrite {
		line = "Overwrite "
	}
	line += o.Table.Table.FullName()
	for k, key := range o.Table.Table.PartitionKeys {
		if line += " " + key.Name; k < len(o.Table.Static) {
			line += "=" + o.Table.Static[k]
		} else {
			line += "=*"
		}
	}
	return line
}

func (p *printer) node(n plan.Node, depth int) {
	line := strings.Repeat("  ", depth) + operator(n)
	if p.note != nil {
		if note := p.note(n); note != "" {
			line += "  [" + note + "]"
		}
	}
	p.lines = append(p.lines, line)
	if scan, ok := n.(*plan.Scan); ok {
		for _, detail := range scanDetails(scan) {
			p.lines = append(p.lines, strings.Repeat("  ", depth+1)+detail)
		}
	}
	for _, input := range n.Inputs() {
		p.node(*input, depth+1)
	}
}

func operator(n plan.Node) string {
	switch n := n.(type) {
	case *plan.Scan:
		return fmt.Sprintf("Scan %s (%s)", n.Table.FullName(), list(n.Out, column))
	case *plan.Values:
		return fmt.Sprintf("Values (%s): %d rows", list(n.Out, column), n.Rows.Len)
	case *plan.Filter:
		return "Filter " + expression(n.Condition)
	case *plan.Project:
		return "Project " + assignments(n.Out, n.Exprs)
	case *plan.Expand:
		return "Expand " + list(n.Sets, func(set []plan.Expr) string { return "(" + assignments(n.Out, set) + ")" })
	case *plan.Aggregate:
		return "Aggregate" + clause("", list(n.Calls, aggregateCall)) + clause("by ", list(n.Keys, column))
	case *plan.Sort:
		return "Sort " + list(n.Keys, sortKey) + limit("top ", n.Limit)
	case *plan.Limit:
		if n.Offset > 0 {
			return "Limit" + limit("", n.Count) + limit("after ", n.Offset)
		}
		return "Limit" + limit("", n.Count)
	case *plan.Union:
		return "Union " + list(n.Out, column)
	case *plan.ByBucket:
		return fmt.Sprintf("For each of %d buckets", n.Count)
	case *plan.Generate:
		return fmt.Sprintf("Generate %s = %s(%s)", list(n.Made, column), n.Name, list(n.Args, column))
	case *plan.Transform:
		return fmt.Sprintf("Transform %s using %q", list(n.Out, column), n.Command)
	case *plan.SharedScan:
		return fmt.Sprintf("Read shared %s (%s)", n.Shared.Name, list(n.Out, column))
	case *plan.Join:
		return join(n)
	case *plan.Window:
		return "Window " + list(n.Calls, func(c plan.WindowCall) string {
			return fmt.Sprintf("%s = %s(%s)", column(c.Out), c.Name, list(c.Args, column))
		}) + clause("by ", list(n.PartitionBy, column)) + clause("ordered by ", list(n.OrderBy, sortKey)) + limit("top ", n.Top)
	default:
		panic(fmt.Sprintf("cannot explain %T", n))
	}
}

// shownPartitions is how many of a scan's partitions are named; more would bury the plan.
const shownPartitions = 10

func scanDetails(scan *plan.Scan) []string {
	var details []string
	if keys := scan.Table.PartitionKeys; len(keys) > 0 {
		names := make([]string, min(len(scan.Parts), shownPartitions))
		for i := range names {
			for k, key := range keys {
				names[i] += "/" + key.Name + "=" + value(scan.Keys.Columns[k], i)
			}
			names[i] = names[i][1:]
		}
		if len(names) < len(scan.Parts) {
			names = append(names, "...")
		}
		details = append(details, fmt.Sprintf("partitions: %d [%s]", len(scan.Parts), strings.Join(names, ", ")))
	}
	files, bytes := 0, int64(0)
	for _, part := range scan.Parts {
		for _, file := range part.Files {
			files, bytes = files+1, bytes+file.End
		}
	}
	details = append(append(details, scan.Pruning...), fmt.Sprintf("files: %d, of %d bytes", files, bytes))
	if len(scan.KeyFilters) > 0 {
		details = append(details, "filtered by joins on: "+list(scan.KeyFilters, func(f plan.KeyFilter) string { return column(f.Column) }))
	}
	return details
}

func join(j *plan.Join) string {
	kind := [...]string{
		plan.InnerJoin: "Inner", plan.LeftJoin: "Left", plan.RightJoin: "Right", plan.FullJoin: "Full",
		plan.SemiJoin: "Semi", plan.AntiJoin: "Anti", plan.RightSemiJoin: "Right semi", plan.RightAntiJoin: "Right anti",
		plan.MarkJoin: "Mark", plan.SingleJoin: "Single",
	}[j.Kind]
	if j.Sorted {
		kind += " merge"
	}
	line := kind + " join" + clause("on ", list(j.Keys, func(key plan.JoinKey) string {
		if key.NullSafe {
			return column(key.Left) + " <=> " + column(key.Right)
		}
		return column(key.Left) + " = " + column(key.Right)
	}))
	if j.Condition != nil {
		line += " where " + expression(j.Condition)
	}
	if j.Kind == plan.MarkJoin {
		line += " as " + column(j.Mark)
	}
	return line
}

func aggregateCall(call plan.AggregateCall) string {
	phase := [...]string{plan.Complete: "", plan.Partial: "partial ", plan.Merge: "merged "}[call.Phase]
	s := fmt.Sprintf("%s = %s%s(%s)", column(call.Out), phase, call.Name, list(call.Args, column))
	if call.Only != nil {
		s += " where " + column(*call.Only)
	}
	return s
}

func sortKey(key plan.SortKey) string {
	s := column(key.Column)
	if key.Descending {
		s += " desc"
	}
	if key.NullsFirst == key.Descending {
		s += map[bool]string{true: " nulls first", false: " nulls last"}[key.NullsFirst]
	}
	return s
}

func assignments(out []plan.Column, exprs []plan.Expr) string {
	parts := make([]string, len(out))
	for i, e := range exprs {
		parts[i] = column(out[i])
		if c, ok := e.(plan.Column); !ok || c.ID != out[i].ID {
			parts[i] += " = " + expression(e)
		}
	}
	return strings.Join(parts, ", ")
}

func list[T any](items []T, spell func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
	}
	return strings.Join(parts, ", ")
}

func clause(word, text string) string {
	if text == "" {
		return ""
	}
	return " " + word + text
}

func limit(word string, n int64) string {
	if n == plan.NoLimit {
		return ""
	}
	return fmt.Sprintf(" %s%d", word, n)
}
