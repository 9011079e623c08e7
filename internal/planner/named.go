package planner

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
)

// Limits on views, named queries and macros, which can refer to each other without end or double in
// size at each step.
const (
	maxExpansionDepth = 100
	maxExpansions     = 20_000
)

// expand returns the context in which the text that n refers to is bound.
func (b *binder) expand(n hiveql.Node, ctx context) (context, error) {
	if b.expansions++; b.expansions > maxExpansions {
		return ctx, refuse(n, 0, "the statement expands views, named queries and macros more than %d times", maxExpansions)
	}
	if ctx.depth++; ctx.depth > maxExpansionDepth {
		return ctx, refuse(n, 0, "views or macros refer to themselves, or nest more than %d deep", maxExpansionDepth)
	}
	return ctx, nil
}

// withClause is the queries that one WITH names. As in Hive, each may use those after it too.
type withClause struct {
	queries []namedQuery
	outer   *withClause
}

type namedQuery struct {
	*hiveql.CTE
	ctx context
	// open is set while the query is being bound, when its name means what it did before the WITH.
	open   bool
	shared *sharedRelation
}

func (ctx context) with(ctes []hiveql.CTE) context {
	if len(ctes) == 0 {
		return ctx
	}
	ctx.named = &withClause{queries: make([]namedQuery, len(ctes)), outer: ctx.named}
	for i := range ctes {
		ctx.named.queries[i] = namedQuery{CTE: &ctes[i], ctx: context{database: ctx.database, named: ctx.named, depth: ctx.depth}}
	}
	return ctx
}

// namedQueries yields the queries that can be used, the innermost first.
func (ctx context) namedQueries(yield func(*namedQuery) bool) {
	for w := ctx.named; w != nil; w = w.outer {
		for i := range w.queries {
			if !w.queries[i].open && !yield(&w.queries[i]) {
				return
			}
		}
	}
}

// readNamed binds one use of a named query. One that only scans and filters is bound afresh each
// time, so that each use reads just what it needs; any other is computed once.
func (b *binder) readNamed(q *namedQuery, use *hiveql.Table) (relation, error) {
	if q.shared != nil {
		return b.read(q.shared), nil
	}
	if _, err := b.expand(use, context{}); err != nil {
		return relation{}, err
	}
	q.open = true
	r, err := b.query(q.Query, q.ctx)
	q.open = false
	if err == nil {
		r, err = r.as(q.Name, q.Columns)
	}
	if err != nil || isCheap(r.node) {
		return r, err
	}
	q.shared = b.share(q.Name, r)
	return b.read(q.shared), nil
}

// maxCheapNodes bounds what is bound afresh, so that a chain of named queries that each use the last
// twice stays small.
const maxCheapNodes = 32

func isCheap(root plan.Node) bool {
	cheap, nodes := true, 0
	plan.Walk(root, func(n plan.Node) {
		nodes++
		switch n := n.(type) {
		case *plan.Scan, *plan.Values, *plan.Union:
		case *plan.Filter:
			cheap = cheap && !plan.IsVolatile(n.Condition)
		case *plan.Project:
			cheap = cheap && !slices.ContainsFunc(n.Exprs, plan.IsVolatile)
		default:
			cheap = false
		}
	})
	return cheap && nodes <= maxCheapNodes
}

// sharedRelation is a relation that is computed once, however often it is read.
type sharedRelation struct {
	shared *plan.Shared
	fields []field
}

func (b *binder) share(name string, r relation) *sharedRelation {
	s := &sharedRelation{shared: &plan.Shared{Name: name, Input: r.node}, fields: r.fields}
	b.statement.Shared = append(b.statement.Shared, s.shared)
	return s
}

func (b *binder) read(s *sharedRelation) relation {
	scan := &plan.SharedScan{Shared: s.shared, From: relation{fields: s.fields}.columns()}
	scan.Out = b.Renew(scan.From)
	r := relation{node: scan, fields: slices.Clone(s.fields)}
	for i, c := range scan.Out {
		b.distributed[c.ID] = b.distributed[r.fields[i].column.ID]
		r.fields[i].column = c
	}
	return r
}

// view binds a view's query, and gives it the columns that the view was created with.
func (b *binder) view(t *catalog.Table, use *hiveql.Table, ctx context) (relation, error) {
	ctx, err := b.expand(use, context{database: t.ViewDatabase, depth: ctx.depth})
	if err != nil {
		return relation{}, err
	}
	var r relation
	q, err := hiveql.ParseQuery(t.ViewText)
	if err == nil {
		r, err = b.query(q, ctx)
	}
	if err != nil {
		return r, ctx.within(use, "view "+t.FullName(), err)
	}
	wanted, names := fieldsOf(t), r.names()
	fields := make([]field, len(wanted))
	for i, w := range wanted {
		at := i
		// A * has taken in columns that were added to a table, or lost some.
		if len(names) != len(wanted) {
			if at = slices.Index(names, w.Name); at < 0 {
				return r, refuse(use, codeInvalidColumn, "the tables of view %s have changed, and no longer give its column %s", t.FullName(), w.Name).
					WithHint("define it again with CREATE OR REPLACE VIEW")
			}
		}
		fields[i] = field{database: t.Database, name: w.Name, column: r.fields[at].column}
	}
	return relation{node: r.node, fields: fields}, nil
}
