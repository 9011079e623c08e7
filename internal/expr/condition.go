package expr

import (
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// Condition is a compiled test of rows, for which NULL is as good as false. Each operand of an AND is
// therefore computed only for the rows where all before it were true. It may be shared among goroutines.
type Condition struct {
	common   *Program
	operands []*Program
}

// CompileCondition returns the test that e is true, for batches with the given columns.
func CompileCondition(e plan.Expr, columns []plan.Column) *Condition {
	operands, s := []plan.Expr{e}, newScope(columns)
	if and, ok := e.(*plan.Logic); ok && !and.Or {
		operands = and.Args
	}
	return &Condition{operands: s.cascade(operands), common: &s.Program}
}

// Selector applies a Condition on one goroutine.
type Selector struct {
	common       *Evaluator
	operands     []*Evaluator
	rows, passed []int32
}

// NewSelector returns a selector with buffers of its own.
func (c *Condition) NewSelector() *Selector {
	return &Selector{common: c.common.NewEvaluator(), operands: evaluators(c.operands)}
}

// Select lends the rows of batch for which the condition is true.
func (s *Selector) Select(batch *vector.Batch) ([]int32, error) {
	if _, err := s.common.Eval(batch); err != nil {
		return nil, err
	}
	s.rows = vector.Resize(s.rows, batch.Len) // as long as it has them all, only its length is looked at
	for _, operand := range s.operands {
		v, err := operand.evalRows(s.common.slots, batch.Len, s.rows)
		if err != nil {
			return nil, err
		}
		if s.passed = TrueRows(s.passed, v); len(s.rows) < batch.Len {
			for i, at := range s.passed {
				s.passed[i] = s.rows[at]
			}
		}
		if s.rows, s.passed = s.passed, s.rows; len(s.rows) == 0 {
			break
		}
	}
	return s.rows, nil
}
