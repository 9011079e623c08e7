package expr

import (
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func (s *scope) logic(e *plan.Logic) func() stepFunc {
	programs := s.cascade(e.Args)
	return func() stepFunc {
		args, out := evaluators(programs), vector.New(types.Boolean)
		var open []int32
		return func(slots []*vector.Vector, n int) (*vector.Vector, error) {
			out.Reset(n)
			open = allRows(open, n)
			for _, arg := range args {
				v, err := arg.evalRows(slots, n, open)
				if err != nil {
					return nil, err
				}
				if open = decide(out, open, v, e.Or); len(open) == 0 {
					break
				}
			}
			nulls, values, deciding := out.Nulls, out.Bools[:len(out.Nulls)], e.Or
			for i, null := range nulls {
				nulls[i] = count(null)&count(values[i] != deciding) != 0
			}
			return out, nil
		}
	}
}

// decide records v, the value of one operand for the open rows, and returns the rows where it was
// not the deciding value. A NULL is recorded, and holds unless a later operand decides the row.
func decide(out *vector.Vector, open []int32, v *vector.Vector, deciding bool) []int32 {
	kept, values, results := 0, v.Bools[:len(open)], out.Bools
	if len(v.Nulls) == 0 {
		for j, row := range open {
			results[row] = values[j]
			open[kept] = row
			kept += count(values[j] != deciding)
		}
		return open[:kept]
	}
	nulls, unknown := out.NullMask()[:len(results)], v.Nulls[:len(open)]
	for j, row := range open {
		null := count(unknown[j])
		undecided := count(values[j] != deciding) | null
		results[row] = (undecided == 0) == deciding
		nulls[row] = count(nulls[row])|null != 0
		open[kept] = row
		kept += undecided
	}
	return open[:kept]
}

func (s *scope) choice(e *plan.Case) func() stepFunc {
	whenPrograms := s.cascade(e.Whens)
	thenPrograms := append(s.branches(e.Thens), s.branch(e.Else))
	return func() stepFunc {
		whens, thens, out := evaluators(whenPrograms), evaluators(thenPrograms), vector.New(e.DataType())
		var open, met []int32
		return func(slots []*vector.Vector, n int) (*vector.Vector, error) {
			out.Reset(n)
			open = allRows(open, n)
			for i := 0; len(open) > 0; i++ {
				if i == len(whens) {
					met, open = open, met[:0]
				} else {
					condition, err := whens[i].evalRows(slots, n, open)
					if err != nil {
						return nil, err
					}
					met, open = split(vector.Resize(met, len(open)), open, condition)
				}
				if len(met) == 0 {
					continue
				}
				v, err := thens[i].evalRows(slots, n, met)
				if err != nil || len(met) == n {
					return v, err
				}
				out.Scatter(met, v)
			}
			return out, nil
		}
	}
}

// split moves to met the open rows whose condition is true, and returns both lists.
func split(met, open []int32, condition *vector.Vector) (_, _ []int32) {
	moved := 0
	for j, row := range open {
		met[moved], open[j-moved] = row, row
		moved += count(condition.Bools[j]) &^ count(condition.IsNull(j))
	}
	return met[:moved], open[:len(open)-moved]
}

func (s *scope) coalesce(e *plan.Coalesce) func() stepFunc {
	programs := s.cascade(e.Args)
	return func() stepFunc {
		args, out := evaluators(programs), vector.New(e.DataType())
		var open []int32
		return func(slots []*vector.Vector, n int) (*vector.Vector, error) {
			out.Reset(n)
			open = allRows(open, n)
			for _, arg := range args {
				v, err := arg.evalRows(slots, n, open)
				if err != nil || len(open) == n && len(v.Nulls) == 0 {
					return v, err
				}
				unsetNulls(out, open)
				out.Scatter(open, v)
				kept := 0
				for j, null := range v.Nulls {
					open[kept] = open[j]
					kept += count(null)
				}
				if open = open[:kept]; kept == 0 {
					break
				}
			}
			return out, nil
		}
	}
}

// unsetNulls makes rows of v, and of its fields, fit to be scattered over again.
func unsetNulls(v *vector.Vector, rows []int32) {
	if len(v.Nulls) != 0 {
		for _, row := range rows {
			v.Nulls[row] = false
		}
	}
	if v.Layout() == types.LayoutStruct {
		for _, field := range v.Children {
			unsetNulls(field, rows)
		}
	}
}
