package operator

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// times adds or subtracts timestamps and day-time intervals.
func (op operation) times(x, y types.Wide) types.Wide {
	return types.Time(x.Seconds()+op.sign()*y.Seconds(), x.Nanos()+op.sign()*y.Nanos())
}

func (op operation) bindTimes(c function.Call) (kernel.Scalar, error) {
	a, b := c.Args[0].Type, c.Args[1].Type
	swapped := op == add && !b.IsInterval() && (a.IsInterval() || a.IsInteger())
	if swapped {
		a, b = b, a
	}
	if (a.IsText() || a.Kind == types.KindVoid) && b.IsInterval() {
		a = types.Timestamp
	}
	s, ok := op.onTimes(a, b, c.Env)
	if !ok {
		return s, c.Errorf("there is no operator for %s %s %s", c.Args[0].Type, c.Name, c.Args[1].Type)
	}
	if swapped {
		slices.Reverse(s.Params)
		s.New = swap(s.New)
	}
	return s, nil
}

// onTimes reckons days and seconds between instants, so that a change of the zone's offset shows.
func (op operation) onTimes(a, b types.Type, env *function.Env) (kernel.Scalar, bool) {
	s := kernel.Scalar{Params: []types.Type{a, b}, Result: a}
	switch months := b.Kind == types.KindYearMonth; {
	case months && a.Kind == types.KindYearMonth:
		s.New = function.Binary(vector.Ints, vector.Ints, vector.Ints, func(x, y int64) int64 {
			return function.Wrap(x+op.sign()*y, 32)
		})
	case b.IsInteger() && a.Kind == types.KindDate:
		s.New = function.Binary(vector.Ints, vector.Ints, vector.Ints, func(date, days int64) int64 {
			return function.Wrap(date+op.sign()*days, 32)
		})
	case months && a.Kind == types.KindDate:
		s.New = function.Binary(vector.Ints, vector.Ints, vector.Ints, func(days, months int64) int64 {
			return textform.AddMonths(days, int(op.sign()*months))
		})
	case months && a.Kind == types.KindTimestamp:
		s.New = function.Binary(vector.Wides, vector.Ints, vector.Wides, func(t types.Wide, months int64) types.Wide {
			days, _ := textform.SplitSeconds(t.Seconds())
			return add.times(t, textform.Midnight(textform.AddMonths(days, int(op.sign()*months))-days))
		})
	case b.Kind == types.KindDayTime && a.Kind == types.KindDayTime:
		s.New = function.Binary(vector.Wides, vector.Wides, vector.Wides, op.times)
	case b.Kind == types.KindDayTime && a.IsTemporal():
		s.Params[0], s.Result = types.Timestamp, types.Timestamp
		s.New = inZone(env, func(z function.Zone, t, interval types.Wide) types.Wide {
			return z.Clock(op.times(z.Instant(t), interval))
		})
	case op == subtract && a.IsTemporal() && b.IsTemporal():
		s.Params, s.Result = []types.Type{types.Timestamp, types.Timestamp}, types.DayTime
		s.New = inZone(env, func(z function.Zone, x, y types.Wide) types.Wide { return op.times(z.Instant(x), z.Instant(y)) })
	}
	return s, s.New != nil
}

func inZone(env *function.Env, f func(z function.Zone, x, y types.Wide) types.Wide) func() kernel.Func {
	return env.InZone(func(z function.Zone) func() kernel.Func {
		return function.Binary(vector.Wides, vector.Wides, vector.Wides, func(x, y types.Wide) types.Wide { return f(z, x, y) })
	})
}

// swap returns a kernel that takes its two arguments the other way round.
func swap(newKernel func() kernel.Func) func() kernel.Func {
	return func() kernel.Func {
		f, swapped := newKernel(), make([]*vector.Vector, 2)
		return func(args []*vector.Vector, out *vector.Vector) error {
			swapped[0], swapped[1] = args[1], args[0]
			return f(swapped, out)
		}
	}
}
