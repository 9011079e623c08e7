// Package expr evaluates typed expressions on batches, for the planner and the operators alike.
//
// A program is a list of steps, each of which fills one slot with a vector. An expression that
// occurs twice gets one step. What is computed only for some rows, such as a branch of a CASE, is a
// program of its own, which takes those rows of the slots that it needs from the program around it.
package expr

import (
	"fmt"

	"hivelite/internal/plan"
	"hivelite/internal/types"
)

// Program is compiled expressions. It may be shared among goroutines.
type Program struct {
	slots   int
	inputs  []input
	steps   []step
	results []int
}

// input fills a slot from a column of the batch, or in a branch from a slot of the outer program.
type input struct {
	slot, from int
	typ        types.Type
}

// step fills a slot. start returns the function that does so for one evaluator.
type step struct {
	slot  int
	start func() stepFunc
}

// Compile returns a program that computes exprs from batches with the given columns.
func Compile(exprs []plan.Expr, columns []plan.Column) *Program {
	s := newScope(columns)
	for _, e := range exprs {
		s.results = append(s.results, s.compile(e))
	}
	return &s.Program
}

// scope is a program under construction.
type scope struct {
	Program
	outer   *scope
	numbers *plan.Numbering
	slotOf  map[int]int // by the number of an expression
	columns map[plan.ColumnID]int
}

func newScope(columns []plan.Column) *scope {
	s := &scope{numbers: &plan.Numbering{}, slotOf: map[int]int{}, columns: make(map[plan.ColumnID]int, len(columns))}
	for i, c := range columns {
		s.columns[c.ID] = i
	}
	return s
}

// branch compiles e into a program that runs on some of s's rows.
func (s *scope) branch(e plan.Expr) *Program {
	inner := &scope{outer: s, numbers: s.numbers, slotOf: map[int]int{}}
	inner.results = []int{inner.compile(e)}
	return &inner.Program
}

// has reports whether s, or a scope around it, already computes the expression with this number.
func (s *scope) has(number int) bool {
	for ; s != nil; s = s.outer {
		if _, ok := s.slotOf[number]; ok {
			return true
		}
	}
	return false
}

// compile adds what is needed to compute e, and returns its slot.
func (s *scope) compile(e plan.Expr) int {
	number := s.numbers.Of(e)
	if slot, ok := s.slotOf[number]; ok {
		return slot
	}
	column, isColumn := e.(plan.Column)
	_, isLiteral := e.(*plan.Literal)
	switch {
	case s.outer != nil && !isLiteral && (isColumn || s.outer.has(number)):
		s.inputs = append(s.inputs, input{slot: s.slots, from: s.outer.compile(e), typ: e.DataType()})
	case isColumn:
		from, ok := s.columns[column.ID]
		if !ok {
			panic(fmt.Sprintf("column %s#%d is not among an operator's inputs", column.Name, column.ID))
		}
		s.inputs = append(s.inputs, input{slot: s.slots, from: from})
	default:
		start := s.step(e)
		s.steps = append(s.steps, step{slot: s.slots, start: start})
	}
	s.slotOf[number] = s.slots
	s.slots++
	return s.slots - 1
}

func (s *scope) step(e plan.Expr) func() stepFunc {
	switch e := e.(type) {
	case *plan.Literal:
		return literal(e)
	case *plan.Call:
		return s.call(e.Impl, e.Args)
	case *plan.In:
		return s.call(membership(e.Values), []plan.Expr{e.Arg})
	case *plan.Logic:
		return s.logic(e)
	case *plan.Case:
		return s.choice(e)
	case *plan.Coalesce:
		return s.coalesce(e)
	default:
		panic(fmt.Sprintf("cannot evaluate %T", e))
	}
}

// cascade compiles expressions of which the first is computed for all rows, and so in s itself,
// where later ones can reuse its parts.
func (s *scope) cascade(exprs []plan.Expr) []*Program {
	s.compile(exprs[0])
	return s.branches(exprs)
}

func (s *scope) branches(exprs []plan.Expr) []*Program {
	programs := make([]*Program, len(exprs))
	for i, e := range exprs {
		programs[i] = s.branch(e)
	}
	return programs
}
