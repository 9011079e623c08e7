package join

import (
	"context"

	"hivelite/internal/diag"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/expr"
	"hivelite/internal/hashtable"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// prober matches left rows against a table, for one goroutine.
type prober struct {
	*table
	ctx      context.Context
	push     pipe.Push
	selector *expr.Selector
	searcher *searcher // nil if the table has no ranges

	batch   *vector.Batch
	matched []bool // for each row of batch
	own     []bool
	ids     []int32 // the key of each row of batch, or Missing
	// The next pair to list has left row next, and the right row at skip among its candidates.
	next, skip    int
	candidates    []int32
	pairs, padded pairs

	keyColumns      []*vector.Vector
	tested, results view
}

// pairs is left rows, which never decrease, and a right row for each.
type pairs struct{ left, right []int32 }

// view builds the columns of pairs.
type view struct {
	sources []source
	own     *vector.Batch
	batch   vector.Batch
}

func (t *table) newProber(ctx context.Context, push pipe.Push) *prober {
	p := &prober{table: t, ctx: ctx, push: push, results: view{sources: t.out, own: newBatch(t.out)}}
	if t.condition != nil {
		p.selector, p.tested = t.condition.NewSelector(), view{sources: t.tested, own: newBatch(t.tested)}
	}
	if t.ranges != nil {
		p.searcher = &searcher{ranges: t.ranges, leftBounds: t.bounds.left.NewEvaluator()}
	}
	return p
}

// probe pushes the results for some left rows. matched says which had a match in earlier tables, and
// is brought up to date. What depends on having no match is only produced for the last table.
func (p *prober) probe(batch *vector.Batch, matched []bool, last bool) error {
	p.keyColumns, p.ids = pipe.Pick(p.keyColumns[:0], batch.Columns, p.leftKeys), vector.Resize(p.ids, batch.Len)
	p.keys.Find(p.keyColumns, p.ids)
	return p.pushMatches(batch, matched, last)
}

// pushMatches is the rest of probe, once p.keyColumns and p.ids have been set.
func (p *prober) pushMatches(batch *vector.Batch, matched []bool, last bool) error {
	p.batch, p.matched = batch, matched
	for k, v := range p.keyColumns {
		if !p.Keys[k].NullSafe {
			dropNulls(p.ids, v)
		}
	}
	if p.found != nil && p.condition == nil {
		p.mark(p.ids)
	}
	if p.yieldsPairs() || p.condition != nil {
		if err := p.probePairs(last); err != nil {
			return err
		}
	} else {
		for i, id := range p.ids {
			matched[i] = matched[i] || id != hashtable.Missing
		}
	}
	if last && p.is(plan.SemiJoin, plan.AntiJoin, plan.MarkJoin) {
		return p.pushLeftRows()
	}
	return nil
}

// noneMatched lends a value of matched for rows that meet their first table.
func (p *prober) noneMatched(rows int) []bool {
	p.own = vector.Resize(p.own, rows)
	clear(p.own)
	return p.own
}

func dropNulls(ids []int32, v *vector.Vector) {
	for i, null := range v.Nulls {
		if null {
			ids[i] = hashtable.Missing
		}
	}
}

func (p *prober) probePairs(last bool) error {
	if p.next, p.skip = 0, 0; p.searcher != nil {
		p.searcher.begin(p.batch)
	}
	for p.next < p.batch.Len {
		if p.ctx.Err() != nil {
			return context.Cause(p.ctx)
		}
		first := p.next
		p.listPairs()
		if err := p.test(); err != nil {
			return err
		}
		if err := p.noteMatches(); err != nil {
			return err
		}
		if !p.yieldsPairs() {
			continue
		}
		result := p.pairs
		if last && p.padsLeft() {
			result = p.pad(first, p.next)
		}
		if len(result.left) > 0 {
			if err := p.push(p.build(&p.results, result)); err != nil {
				return err
			}
		}
	}
	return nil
}

// listPairs lists about a batch of the next pairs whose keys are equal.
func (p *prober) listPairs() {
	if p.members == nil {
		p.listUniquePairs()
		return
	}
	room := p.env.BatchRows
	left, right, n := vector.Resize(p.pairs.left, room), vector.Resize(p.pairs.right, room), 0
	oneIsEnough := p.is(plan.SemiJoin, plan.AntiJoin, plan.MarkJoin)
	row, skip := p.next, p.skip
	for ; row < len(p.ids) && n < room; row, skip = row+1, 0 {
		id := p.ids[row]
		if id == hashtable.Missing || oneIsEnough && p.matched[row] {
			continue
		}
		if skip == 0 {
			p.candidates = p.candidatesOf(row, p.starts[id], p.starts[id+1])
		}
		members := p.candidates[skip:]
		fit := min(len(members), room-n)
		for k, member := range members[:fit] {
			left[n+k], right[n+k] = int32(row), member
		}
		if n += fit; fit < len(members) {
			skip += fit
			break
		}
	}
	p.next, p.skip, p.pairs = row, skip, pairs{left[:n], right[:n]}
}

// candidatesOf lends those of the members from up to to that are worth testing against a left row.
func (p *prober) candidatesOf(row int, from, to int32) []int32 {
	if p.searcher != nil {
		if near, ok := p.searcher.narrow(int32(row), from, to); ok {
			return near
		}
	}
	return p.members[from:to]
}

func (p *prober) listUniquePairs() {
	left, right, n := vector.Resize(p.pairs.left, len(p.ids)), vector.Resize(p.pairs.right, len(p.ids)), 0
	for row, id := range p.ids {
		left[n], right[n] = int32(row), id
		n += int(^uint32(id) >> 31)
	}
	p.next, p.pairs = len(p.ids), pairs{left[:n], right[:n]}
}

// test keeps the pairs for which the condition is true.
func (p *prober) test() error {
	if p.condition == nil || len(p.pairs.left) == 0 {
		return nil
	}
	passed, err := p.selector.Select(p.build(&p.tested, p.pairs))
	left, right := p.pairs.left, p.pairs.right
	for i, at := range passed {
		left[i], right[i] = left[at], right[at]
	}
	p.pairs = pairs{left[:len(passed)], right[:len(passed)]}
	if p.found != nil {
		p.mark(p.pairs.right)
	}
	return err
}

func (p *prober) noteMatches() error {
	if p.is(plan.InnerJoin, plan.RightJoin) {
		return nil
	}
	single := p.Kind == plan.SingleJoin
	for _, row := range p.pairs.left {
		if single && p.matched[row] {
			return errSecondMatch()
		}
		p.matched[row] = true
	}
	return nil
}

func errSecondMatch() error {
	return diag.Errorf(diag.Execution, "Scalar subquery expression returns more than one row")
}

// pad returns the pairs with, in their places, the left rows from up to to that had no match.
func (p *prober) pad(from, to int) pairs {
	in, room := p.pairs, len(p.pairs.left)+to-from
	left, right, n, taken := vector.Resize(p.padded.left, room), vector.Resize(p.padded.right, room), 0, 0
	for row := int32(from); row < int32(to); row++ {
		if !p.matched[row] {
			left[n], right[n] = row, int32(p.rows)
			n++
		}
		for ; taken < len(in.left) && in.left[taken] == row; taken++ {
			left[n], right[n] = row, in.right[taken]
			n++
		}
	}
	p.padded = pairs{append(left[:n], in.left[taken:]...), append(right[:n], in.right[taken:]...)}
	return p.padded
}

// pushLeftRows pushes the results of a join that produces each left row at most once.
func (p *prober) pushLeftRows() error {
	left, n := vector.Resize(p.pairs.left, p.batch.Len), 0
	all, wanted := p.Kind == plan.MarkJoin, p.Kind == plan.SemiJoin
	for row, matched := range p.matched {
		left[n] = int32(row)
		if all || matched == wanted {
			n++
		}
	}
	if p.pairs.left = left; n == 0 {
		return nil
	}
	return p.push(p.build(&p.results, pairs{left: left[:n]}))
}

// build lends the columns of some pairs.
func (p *prober) build(v *view, some pairs) *vector.Batch {
	whole := len(some.left) == p.batch.Len && (p.members == nil || isSequence(some.left))
	v.batch.Len, v.batch.Columns = len(some.left), append(v.batch.Columns[:0], v.own.Columns...)
	for c, source := range v.sources {
		switch out := v.own.Columns[c]; {
		case source.side == rightSide:
			p.take(out, source.at, some.right)
		case source.side == markSide:
			p.setMarks(out)
		case whole:
			v.batch.Columns[c] = p.batch.Columns[source.at]
		default:
			out.Take(p.batch.Columns[source.at], some.left)
		}
	}
	return &v.batch
}

func isSequence(rows []int32) bool {
	for i, row := range rows {
		if int(row) != i {
			return false
		}
	}
	return true
}

func (p *prober) setMarks(out *vector.Vector) {
	out.Reset(p.batch.Len)
	copy(out.Bools, p.matched)
	if !p.NullAware || p.rightIsEmpty {
		return
	}
	for i, matched := range p.matched {
		if !matched && (p.nullKey || p.keyColumns[0].IsNull(i)) {
			out.SetNull(i)
		}
	}
}
