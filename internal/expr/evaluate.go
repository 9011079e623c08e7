package expr

import (
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// stepFunc computes n rows from the slots that earlier steps have filled.
type stepFunc func(slots []*vector.Vector, n int) (*vector.Vector, error)

// Evaluator runs a program on one goroutine. What it returns is on loan until its next call, and
// may share memory with the batch.
type Evaluator struct {
	program *Program
	steps   []stepFunc
	slots   []*vector.Vector
	results []*vector.Vector
	taken   []*vector.Vector // in a branch, the chosen rows of each input
}

// NewEvaluator returns an evaluator with buffers of its own.
func (p *Program) NewEvaluator() *Evaluator {
	e := &Evaluator{
		program: p,
		steps:   make([]stepFunc, len(p.steps)),
		slots:   make([]*vector.Vector, p.slots),
		results: make([]*vector.Vector, len(p.results)),
	}
	for i, s := range p.steps {
		e.steps[i] = s.start()
	}
	return e
}

// Eval returns the value of each expression for the rows of batch.
func (e *Evaluator) Eval(batch *vector.Batch) ([]*vector.Vector, error) {
	for _, in := range e.program.inputs {
		e.slots[in.slot] = batch.Columns[in.from]
	}
	return e.results, e.run(batch.Len)
}

func (e *Evaluator) run(n int) (err error) {
	for i, s := range e.steps {
		if e.slots[e.program.steps[i].slot], err = s(e.slots, n); err != nil {
			return err
		}
	}
	for i, slot := range e.program.results {
		e.results[i] = e.slots[slot]
	}
	return nil
}

// evalRows runs a branch on some of the n rows of the outer program's slots.
func (e *Evaluator) evalRows(outer []*vector.Vector, n int, rows []int32) (*vector.Vector, error) {
	for i, in := range e.program.inputs {
		v := outer[in.from]
		if len(rows) < n {
			if i == len(e.taken) {
				e.taken = append(e.taken, vector.New(in.typ))
			}
			e.taken[i].Take(v, rows)
			v = e.taken[i]
		}
		e.slots[in.slot] = v
	}
	err := e.run(len(rows))
	return e.results[0], err
}

func evaluators(programs []*Program) []*Evaluator {
	es := make([]*Evaluator, len(programs))
	for i, p := range programs {
		es[i] = p.NewEvaluator()
	}
	return es
}

// Constant returns the one value of an expression that names no column.
func Constant(e plan.Expr) (*vector.Vector, error) {
	if l, ok := e.(*plan.Literal); ok {
		return l.Value, nil
	}
	results, err := Compile([]plan.Expr{e}, nil).NewEvaluator().Eval(&vector.Batch{Len: 1})
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// TrueRows returns the rows of v that are true, in the memory of rows.
func TrueRows(rows []int32, v *vector.Vector) []int32 {
	rows = vector.Resize(rows, v.Len)
	n := 0
	if len(v.Nulls) == 0 {
		for i, b := range v.Bools {
			rows[n] = int32(i)
			n += count(b)
		}
		return rows[:n]
	}
	for i, b := range v.Bools {
		rows[n] = int32(i)
		n += count(b) &^ count(v.Nulls[i])
	}
	return rows[:n]
}

// allRows returns 0 up to n, in the memory of rows.
func allRows(rows []int32, n int) []int32 {
	rows = vector.Resize(rows, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

// count compiles to a move, not a branch, which matters where rows pass at random.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
