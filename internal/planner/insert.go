package planner

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

func (b *binder) insert(s *hiveql.Insert) error {
	ctx := b.top().with(s.With)
	var shared *sharedRelation
	if s.From != nil {
		from, err := b.source(s.From, ctx)
		if err != nil {
			return err
		}
		if ctx.from = &from; len(s.Branches) > 1 {
			shared = b.share("from", from)
		}
	}
	for i := range s.Branches {
		if shared != nil {
			from := b.read(shared)
			ctx.from = &from
		}
		if err := b.insertBranch(&s.Branches[i], ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *binder) insertBranch(branch *hiveql.InsertBranch, ctx context) error {
	if branch.Directory != nil {
		return b.insertDirectory(branch, ctx)
	}
	t, err := b.writable(branch.Table)
	if err != nil {
		return err
	}
	target := &plan.TableTarget{Table: t, Overwrite: branch.Overwrite, IfNotExists: branch.IfNotExists}
	if target.Static, err = b.staticValues(t, branch); err != nil {
		return err
	}
	all := targetFields(target)
	listed, positions, err := listedFields(all, branch.Columns)
	if err != nil {
		return err
	}
	var r relation
	if v, ok := branch.Query.Body.(*hiveql.Values); ok && branch.Query.Limit == nil && branch.Query.OrderBy == nil {
		r, err = b.values(v, t, listed, ctx)
	} else {
		r, err = b.query(branch.Query, ctx)
	}
	if err != nil {
		return err
	}
	exprs, err := b.arrange(t, plan.Exprs(r.columns()), positions, all, branch.Table)
	if err != nil {
		return err
	}
	return b.write(target, r.node, exprs, branch.Table)
}

func (b *binder) insertDirectory(branch *hiveql.InsertBranch, ctx context) error {
	r, err := b.query(branch.Query, ctx)
	if err != nil {
		return err
	}
	d := branch.Directory
	format, err := b.env.Format(d.RowFormat, d.FileFormat)
	if err != nil {
		return located(branch, err)
	}
	output := r.output()
	output.Directory = &plan.DirectoryTarget{Path: d.Path, Local: d.Local, Format: format}
	b.statement.Outputs = append(b.statement.Outputs, output)
	return nil
}

// writable returns the table that a statement writes to.
func (b *binder) writable(name hiveql.TableName) (*catalog.Table, error) {
	t, err := b.lookUp(name, b.top())
	if err == nil && t.Kind == catalog.View {
		err = refuse(name, codeWriteToView, "A view cannot be used as target table for LOAD or INSERT")
	}
	return t, err
}

// targetFields returns the columns that a write takes from its rows: all but the static keys.
func targetFields(target *plan.TableTarget) []types.Field {
	data := len(target.Table.Storage.Columns)
	return slices.Delete(fieldsOf(target.Table), data, data+len(target.Static))
}

// listedFields returns the fields that an INSERT's column list names, or all if it has none, and their positions.
func listedFields(all []types.Field, names []hiveql.Ident) (listed []types.Field, positions []int, err error) {
	known := make([]string, len(all))
	for i, f := range all {
		if known[i] = f.Name; len(names) == 0 {
			listed, positions = append(listed, f), append(positions, i)
		}
	}
	for _, name := range names {
		at := slices.Index(known, name.Name)
		if at < 0 {
			return nil, nil, refuse(name, codeInvalidColumn, "'%s' in insert schema specification is not found among regular columns or dynamic partition columns", name.Name).
				Suggest(name.Name, known)
		}
		if slices.Contains(positions, at) {
			return nil, nil, refuse(name, 0, "Duplicate column name '%s' in insert schema specification", name.Name)
		}
		listed, positions = append(listed, all[at]), append(positions, at)
	}
	return listed, positions, nil
}

// arrange puts each of exprs at its position among all fields, and gives the others their defaults.
func (b *binder) arrange(t *catalog.Table, exprs []plan.Expr, positions []int, all []types.Field, at hiveql.Node) ([]plan.Expr, error) {
	if len(exprs) != len(positions) {
		err := refuse(at, codeColumnMismatch, "Cannot insert into target table because column number/types are different: table %s takes %d columns, but the query has %d",
			t.Name, len(positions), len(exprs))
		if len(t.PartitionKeys) > 0 {
			return nil, err.WithHint("give the data columns, then the dynamic partition keys, but no key that PARTITION (...) fixes")
		}
		return nil, err
	}
	arranged := make([]plan.Expr, len(all))
	for i, e := range exprs {
		arranged[positions[i]] = e
	}
	for i, f := range all {
		var err error
		if arranged[i] == nil {
			if arranged[i], err = b.defaultOf(t, f.Name, at); err != nil {
				return nil, err
			}
		}
	}
	return arranged, nil
}

// defaultOf returns the value of a column that an INSERT leaves out.
func (b *binder) defaultOf(t *catalog.Table, column string, at hiveql.Node) (plan.Expr, error) {
	for _, c := range t.Constraints {
		if c.Kind == catalog.Default && !c.Disabled && slices.Contains(c.Columns, column) {
			var value plan.Expr
			e, err := hiveql.ParseExpr(c.Expression)
			if err == nil {
				value, err = b.constants(b.top(), "DEFAULT").expr(e)
			}
			if err != nil {
				return nil, b.top().within(at, "the DEFAULT of column "+column, err)
			}
			return value, nil
		}
	}
	return typed.Null(types.Void), nil
}

// valueFor binds what is to be stored in a column of t, which may be the word DEFAULT.
func (c clause) valueFor(t *catalog.Table, column types.Field, e hiveql.Expr) (value plan.Expr, err error) {
	if word, ok := e.(*hiveql.Column); ok && word.Quoted == "" && slices.Equal(word.Parts, []string{"default"}) && c.scope.byName["default"] == nil {
		value, err = c.defaultOf(t, column.Name, e)
	} else {
		value, err = c.expr(e)
	}
	if err != nil {
		return nil, err
	}
	return c.assign(t, value, column, e)
}

// assign casts a value to the type of the column of t that it is stored in.
func (b *binder) assign(t *catalog.Table, e plan.Expr, column types.Field, at hiveql.Node) (stored plan.Expr, err error) {
	if slices.ContainsFunc(t.PartitionKeys, func(key catalog.Column) bool { return key.Name == column.Name }) {
		stored, err = b.castKey(e, column)
	} else {
		stored, err = b.Cast(e, column.Type)
	}
	if err != nil {
		return nil, refuse(at, codeColumnMismatch, "Cannot insert into target table because column number/types are different: cannot convert column %s from %s to %s",
			column.Name, e.DataType(), column.Type)
	}
	return stored, nil
}

// write adds the output that stores exprs, one for each of the target's fields, for each row of node.
func (b *binder) write(target *plan.TableTarget, node plan.Node, exprs []plan.Expr, at hiveql.Node) (err error) {
	t, fields := target.Table, targetFields(target)
	stored, names := make([]plan.Expr, len(fields)), make([]string, len(fields))
	for i, f := range fields {
		if stored[i], err = b.assign(t, exprs[i], f, at); err != nil {
			return err
		}
		names[i] = f.Name
	}
	target.Distributed = slices.ContainsFunc(exprs[len(t.Storage.Columns):], b.distributed.Touches)
	node = b.Project(node, stored, names)
	columns := node.Columns()
	if node, err = b.constrain(t, node, plan.Exprs(columns), target.Static); err != nil {
		return located(at, err)
	}
	if buckets := t.Storage.Buckets; buckets.Count > 0 {
		bucket, err := b.Bucket(t, b.AsReadBack(t, typed.BucketColumns(t, columns)), buckets.Count)
		if err != nil {
			return located(at, err)
		}
		x := b.Extend()
		columns, names = append(slices.Clone(columns), x.Column(bucket)), append(names, "bucket")
		if node = x.Over(node); len(buckets.SortedBy) > 0 {
			keys := []sortKey{{expr: columns[len(columns)-1], nullsFirst: true}}
			for _, key := range buckets.SortedBy {
				keys = append(keys, sortKey{expr: columns[slices.Index(names, key.Name)], descending: key.Descending, nullsFirst: !key.Descending})
			}
			node = b.sort(node, keys)
		}
	}
	b.statement.Outputs = append(b.statement.Outputs, plan.Output{
		Root: typed.Pick(node, columns), Names: names, Qualifiers: make([]string, len(names)), Table: target,
	})
	return nil
}
