package datetime

import (
	"bytes"
	"math"

	"hivelite/internal/function"
	"hivelite/internal/function/numeric"
	"hivelite/internal/javatime"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func calendarFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"to_date"}, Usage: "to_date(time)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the date of a timestamp, or the date that a string starts with.",
			Example: "to_date('2024-08-15 13:45:59')", Result: "2024-08-15",
			Scalar: onDates(types.Date, func(days []int64, _ []*vector.Vector, out *vector.Vector) { copy(out.Ints, days) }),
		},
		{
			Names: []string{"date_add"}, Usage: "date_add(date, days)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the date that is a number of days later.",
			Example: "date_add('2024-02-27', 3)", Result: "2024-03-01", Scalar: addDays(1),
		},
		{
			Names: []string{"date_sub"}, Usage: "date_sub(date, days)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the date that is a number of days earlier.",
			Example: "date_sub('2024-03-01', 3)", Result: "2024-02-27", Scalar: addDays(-1),
		},
		{
			Names: []string{"datediff"}, Usage: "datediff(end, start)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the number of days from start to end. Times of day are ignored.",
			Example: "datediff('2024-03-01', '2024-02-01')", Result: "29", Scalar: bindDateDiff,
		},
		{
			Names: []string{"add_months"}, Usage: "add_months(date, months[, pattern])", MinArgs: 2, MaxArgs: 3,
			Help: "Returns, as a string, the date that is a number of months later. The last day of a month stays " +
				"the last. With a pattern, the result is spelled that way and keeps the time of day.",
			Example: "add_months('2024-02-29', 1)", Result: "2024-03-31", Scalar: bindAddMonths,
		},
		{
			Names: []string{"months_between"}, Usage: "months_between(end, start[, round])", MinArgs: 2, MaxArgs: 3,
			Help: "Returns the months from start to end: a whole number if both are the same day of the month or both " +
				"the last, and otherwise with a fraction of a 31-day month, to 8 places unless round is false.",
			Example: "months_between('2024-03-16', '2024-01-01')", Result: "2.48387097", Scalar: bindMonthsBetween,
		},
		{
			Names: []string{"last_day"}, Usage: "last_day(date)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns, as a string, the last day of a date's month.",
			Example: "last_day('2024-02-10')", Result: "2024-02-29", Scalar: toDateText(lastDay),
		},
		{
			Names: []string{"next_day"}, Usage: "next_day(date, weekday)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns, as a string, the first later date that is a weekday, named in full or by 2 or 3 letters.",
			Example: "next_day('2024-08-15', 'Mon')", Result: "2024-08-19", Scalar: toDateText(nextDay),
		},
		{
			Names: []string{"trunc"}, Usage: "trunc(date, unit) or trunc(number[, places])", MinArgs: 1, MaxArgs: 2,
			Help: "Returns, as a string, the first day of a date's 'MONTH' ('MON', 'MM'), 'QUARTER' ('Q') or 'YEAR' " +
				"('YYYY', 'YY'). Given a number, drops its digits beyond some decimal places.",
			Example: "trunc('2024-08-15', 'Q')", Result: "2024-07-01", Scalar: bindTrunc,
		},
	}
}

func addDays(sign int64) function.ScalarBinder {
	return onDates(types.Date, func(days []int64, args []*vector.Vector, out *vector.Vector) {
		for i, n := range args[1].Ints {
			out.Ints[i] = int64(int32(days[i] + sign*n))
		}
	}, types.Int)
}

func bindDateDiff(c function.Call) (kernel.Scalar, error) {
	params, err := dateParams(c, 2)
	return kernel.Scalar{Params: params, Result: types.Int, New: func() kernel.Func {
		first, second := newReader(), newReader()
		return func(args []*vector.Vector, out *vector.Vector) error {
			ends, starts := first.dates(args[0], out), second.dates(args[1], out)
			for i := range out.Ints {
				out.Ints[i] = int64(int32(ends[i] - starts[i]))
			}
			return nil
		}
	}}, err
}

// asText binds a function whose result is a date, which Hive gives as a string.
func asText(bind function.ScalarBinder) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		ofDates, err := bind(c)
		return kernel.Scalar{Params: ofDates.Params, Result: types.String, New: func() kernel.Func {
			compute, dates, spell := ofDates.New(), vector.New(types.Date), textform.NewPrinter(types.Date)
			return func(args []*vector.Vector, out *vector.Vector) error {
				err := ofDates.Call(compute, args, out.Len, dates)
				out.MergeNulls(dates)
				spell(dates, out)
				return err
			}
		}}, err
	}
}

// toDateText binds a function of a date, and perhaps a word, whose result is a date as a string.
//
//go:noinline
func toDateText(f func(days int64, word []byte) (int64, bool)) function.ScalarBinder {
	return asText(onDates(types.Date, func(days []int64, args []*vector.Vector, out *vector.Vector) {
		var word []byte
		for i, d := range days {
			if len(args) > 1 {
				word = args[1].Bytes(i)
			}
			var ok bool
			if out.Ints[i], ok = f(d, word); !ok {
				out.SetNull(i)
			}
		}
	}, types.String))
}

func lastDay(days int64, _ []byte) (int64, bool) {
	year, month, _ := textform.Civil(days)
	return textform.Days(year, month+1, 0), true
}

func nextDay(days int64, name []byte) (int64, bool) {
	for weekday, full := range [...]string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"} {
		if n := len(name); (n == 2 || n == 3 || n == len(full)) && name[0]|0x20 == full[0] && bytes.EqualFold(name, []byte(full[:n])) {
			return days + 1 + int64(weekday+6-javatime.Weekday(days))%7, true
		}
	}
	return 0, false
}

func bindTrunc(c function.Call) (kernel.Scalar, error) {
	if len(c.Args) == 1 || c.Args[0].Type.IsNumeric() {
		return numeric.BindTrunc(c)
	}
	return toDateText(func(days int64, unit []byte) (int64, bool) {
		switch string(unit) {
		case "MONTH", "MON", "MM":
			return firstDay(days, 1), true
		case "QUARTER", "Q":
			return firstDay(days, 3), true
		case "YEAR", "YYYY", "YY":
			return firstDay(days, 12), true
		}
		return 0, false
	})(c)
}

// firstDay returns the start of the period of so many months that a date is in.
func firstDay(days int64, months int) int64 {
	year, month, _ := textform.Civil(days)
	return textform.Days(year, month-(month-1)%months, 1)
}

func addMonths(days, months int64) int64 {
	if dayOf(days+1) == 1 {
		return textform.AddMonths(days+1, int(months)) - 1
	}
	return textform.AddMonths(days, int(months))
}

func bindAddMonths(c function.Call) (kernel.Scalar, error) {
	if len(c.Args) == 2 {
		return asText(onDates(types.Date, func(days []int64, args []*vector.Vector, out *vector.Vector) {
			for i, months := range args[1].Ints {
				out.Ints[i] = addMonths(days[i], months)
			}
		}, types.Int))(c)
	}
	params, err := dateParams(c, 1, types.Int, types.String)
	return kernel.Scalar{Params: params, Result: types.String, New: newFormatKernel(c.Env, func(t types.Wide, args []*vector.Vector, i int) int64 {
		days, second := textform.SplitSeconds(t.Seconds())
		return addMonths(days, args[1].Ints[i])*textform.SecondsPerDay + int64(second)
	}, 2)}, err
}

func bindMonthsBetween(c function.Call) (kernel.Scalar, error) {
	params, err := dateParams(c, 2, types.Boolean)
	return kernel.Scalar{Params: params, Result: types.Double, New: func() kernel.Func {
		first, second := newReader(), newReader()
		return func(args []*vector.Vector, out *vector.Vector) error {
			ends, starts := first.timestamps(args[0], out), second.timestamps(args[1], out)
			for i := range out.Floats {
				out.Floats[i] = monthsBetween(ends[i], starts[i], len(args) == 2 || args[2].Bools[i])
			}
			return nil
		}
	}}, err
}

func monthsBetween(end, start types.Wide, round bool) float64 {
	endDays, endSecond := textform.SplitSeconds(end.Seconds())
	startDays, startSecond := textform.SplitSeconds(start.Seconds())
	endYear, endMonth, endDay := textform.Civil(endDays)
	startYear, startMonth, startDay := textform.Civil(startDays)
	months := float64((endYear-startYear)*12 + endMonth - startMonth)
	if endDay == startDay || dayOf(endDays+1) == 1 && dayOf(startDays+1) == 1 {
		return months
	}
	months += float64((endDay-startDay)*textform.SecondsPerDay+endSecond-startSecond) / (31 * textform.SecondsPerDay)
	if round {
		return math.Round(months*1e8) / 1e8
	}
	return months
}

func floorFunctions() []function.Declaration {
	floor := func(unit, result string, f func(days int64, second int) (int64, int)) function.Declaration {
		return function.Declaration{
			Names: []string{"floor_" + unit}, Usage: "floor_" + unit + "(timestamp)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the start of the " + unit + " that a timestamp is in. Also written floor(timestamp to " + unit + ").",
			Example: "floor_" + unit + "(timestamp '2024-08-15 13:45:59.5')", Result: result,
			Scalar: function.Fixed(types.Timestamp, function.Unary(vector.Wides, vector.Wides, func(t types.Wide) types.Wide {
				days, second := f(textform.SplitSeconds(t.Seconds()))
				return types.Time(days*textform.SecondsPerDay+int64(second), 0)
			}), types.Timestamp),
		}
	}
	toMonths := func(months int) func(int64, int) (int64, int) {
		return func(days int64, _ int) (int64, int) { return firstDay(days, months), 0 }
	}
	toSeconds := func(seconds int) func(int64, int) (int64, int) {
		return func(days int64, second int) (int64, int) { return days, second - second%seconds }
	}
	return []function.Declaration{
		floor("year", "2024-01-01 00:00:00", toMonths(12)),
		floor("quarter", "2024-07-01 00:00:00", toMonths(3)),
		floor("month", "2024-08-01 00:00:00", toMonths(1)),
		floor("week", "2024-08-12 00:00:00", func(days int64, _ int) (int64, int) { return mondayOf(days), 0 }),
		floor("day", "2024-08-15 00:00:00", toSeconds(textform.SecondsPerDay)),
		floor("hour", "2024-08-15 13:00:00", toSeconds(3600)),
		floor("minute", "2024-08-15 13:45:00", toSeconds(60)),
		floor("second", "2024-08-15 13:45:59", toSeconds(1)),
	}
}
