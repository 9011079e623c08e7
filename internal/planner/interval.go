package planner

import (
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// intervalUnits has, for each single unit, its name and its months or seconds.
var intervalUnits = [...]struct {
	name string
	size int64
}{
	hiveql.Years: {"years", 12}, hiveql.Months: {"months", 1},
	hiveql.Days: {"days", textform.SecondsPerDay}, hiveql.Hours: {"hours", 3600}, hiveql.Minutes: {"minutes", 60}, hiveql.Seconds: {"seconds", 1},
}

// interval binds INTERVAL, whose value need not be a constant.
func (c clause) interval(e *hiveql.Interval) (plan.Expr, error) {
	value, err := c.expr(e.Value)
	if err != nil {
		return nil, err
	}
	result := types.DayTime
	if e.Unit == hiveql.YearToMonth || e.Unit == hiveql.Years || e.Unit == hiveql.Months {
		result = types.YearMonth
	}
	var bound plan.Expr
	if e.Unit == hiveql.YearToMonth || e.Unit == hiveql.DayToSecond {
		bound, err = c.Cast(value, result)
	} else {
		bound, err = c.Bind(intervalUnits[e.Unit].name, countOfUnits(e.Unit, result), value)
	}
	if err == nil && typed.IsNull(bound) && !typed.IsNull(value) {
		return nil, refuse(e, 0, "Invalid interval: the value does not fit the unit")
	}
	return bound, err
}

// countOfUnits binds the function that turns a number of units into an interval. Only seconds may
// have a fraction.
func countOfUnits(unit hiveql.IntervalUnit, result types.Type) func(function.Call) (kernel.Scalar, error) {
	count, size := types.Int, intervalUnits[unit].size
	if unit == hiveql.Seconds {
		count = types.Decimal(types.MaxShortPrecision, 9)
	}
	return function.Fixed(result, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i, n := range args[0].Ints {
			switch {
			case result.Kind == types.KindYearMonth:
				out.Ints[i] = n * size
			case unit == hiveql.Seconds:
				out.Wides[i] = types.Time(0, n)
			default:
				out.Wides[i] = types.Time(n*size, 0)
			}
		}
		return nil
	}), count)
}
