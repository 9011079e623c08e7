package optimize

import (
	"slices"

	"hivelite/internal/function/document"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// readJSONOnce replaces the calls of get_json_object on one column, in a run of projections, filters
// and lateral views, by a single call that finds all their paths.
func (o *Optimizer) readJSONOnce() error {
	o.walk(func(n plan.Node) {
		if top, ok := n.(*plan.Project); ok {
			for _, column := range plan.ColumnsOf(jsonDocuments(top)...) {
				o.sharePaths(top, column)
			}
		}
	})
	return nil
}

// asJSONPath recognizes get_json_object(column, constant).
func asJSONPath(e plan.Expr) (column plan.Column, path string, ok bool) {
	call, ok := e.(*plan.Call)
	if !ok || call.Name != "get_json_object" {
		return column, "", false
	}
	column, isColumn := call.Args[0].(plan.Column)
	literal, isLiteral := call.Args[1].(*plan.Literal)
	if !isColumn || !isLiteral || literal.Value.IsNull(0) {
		return column, "", false
	}
	return column, literal.Value.Text(0), true
}

func visitJSONPaths(p *plan.Project, f func(column plan.Column, path string)) {
	for _, e := range p.Exprs {
		plan.Visit(e, func(part plan.Expr) {
			if column, path, ok := asJSONPath(part); ok {
				f(column, path)
			}
		})
	}
}

func jsonDocuments(p *plan.Project) (columns []plan.Expr) {
	visitJSONPaths(p, func(column plan.Column, _ string) { columns = append(columns, column) })
	return columns
}

// jsonReaders returns the run from top down to the last projection that reads paths in a column, and those paths.
func jsonReaders(top *plan.Project, documents plan.Column) (run []plan.Node, paths []string) {
	length := 0
	for n := plan.Node(top); ; n = *n.Inputs()[0] {
		switch n := n.(type) {
		case *plan.Project:
			visitJSONPaths(n, func(column plan.Column, path string) {
				if column.ID == documents.ID {
					length, paths = len(run)+1, append(paths, path)
				}
			})
		case *plan.Filter, *plan.Generate:
		default:
			slices.Sort(paths)
			return run[:length], slices.Compact(paths)
		}
		run = append(run, n)
	}
}

func (o *Optimizer) sharePaths(top *plan.Project, documents plan.Column) {
	run, paths := jsonReaders(top, documents)
	if len(paths) < 2 {
		return
	}
	impl, place := document.Paths(paths), run[len(run)-1].Inputs()[0]
	all := &plan.Call{Name: "json_paths", Args: []plan.Expr{documents}, Impl: &impl}
	reader := typed.Pick(*place, slices.Clone((*place).Columns()))
	found := make([]plan.Column, len(paths))
	for k := range paths {
		found[k] = o.Build.NewColumn("", impl.Result.Fields[k].Type)
		reader.Exprs, reader.Out = append(reader.Exprs, typed.Field(all, k)), append(reader.Out, found[k])
	}
	*place = reader
	replace := func(e plan.Expr) plan.Expr {
		if column, path, ok := asJSONPath(e); ok && column.ID == documents.ID {
			return found[slices.Index(paths, path)]
		}
		return nil
	}
	for _, n := range slices.Backward(run) {
		p, ok := n.(*plan.Project)
		if !ok {
			typed.KeepAll(n)
			continue
		}
		p.Exprs = slices.Clone(p.Exprs)
		for i, e := range p.Exprs {
			p.Exprs[i] = plan.Rewrite(e, replace, typed.Fold)
		}
		if p != top {
			p.Exprs, p.Out = append(p.Exprs, plan.Exprs(found)...), slices.Concat(p.Out, found)
		}
	}
}
