package datetime

import (
	"hivelite/internal/function"
	"hivelite/internal/javatime"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func partFunctions() []function.Declaration {
	part := func(help, result string, bind function.ScalarBinder, names ...string) function.Declaration {
		return function.Declaration{
			Names: names, Usage: names[0] + "(time)", Help: help, MinArgs: 1, MaxArgs: 1, Scalar: bind,
			Example: names[0] + "('2024-08-15 13:45:59')", Result: result,
		}
	}
	years := func(months int64) int64 { return months / 12 }
	months := func(months int64) int64 { return months % 12 }
	return []function.Declaration{
		part("Returns the year of a date, or the whole years of an interval.", "2024",
			orMonths(civilPart(func(year, _, _ int) int { return max(year, 1-year) }), years), "year"),
		part("Returns the quarter of the year, from 1 to 4.", "3", civilPart(func(_, month, _ int) int { return (month + 2) / 3 }), "quarter"),
		part("Returns the month, from 1 to 12, or the months that an interval has beyond whole years.", "8",
			orMonths(civilPart(func(_, month, _ int) int { return month }), months), "month"),
		part("Returns the day of the month, or the whole days of an interval.", "15",
			orSeconds(civilPart(func(_, _, day int) int { return day }), func(seconds int64) int64 { return seconds / textform.SecondsPerDay }), "day", "dayofmonth"),
		part("Returns the day of the week, from 1 for Sunday to 7 for Saturday.", "5",
			datePart(func(days int64) int { return javatime.Weekday(days) + 1 }), "dayofweek"),
		part("Returns the ISO week: weeks start on Monday, and week 1 holds January 4.", "33", datePart(isoWeekOf), "weekofyear"),
		part("Returns the hour of a timestamp, a time of day or an interval.", "13",
			clockPart(func(seconds int64) int64 { return seconds / 3600 % 24 }), "hour"),
		part("Returns the minute of a timestamp, a time of day or an interval.", "45",
			clockPart(func(seconds int64) int64 { return seconds / 60 % 60 }), "minute"),
		part("Returns the second of a timestamp, a time of day or an interval.", "59",
			clockPart(func(seconds int64) int64 { return seconds % 60 }), "second"),
	}
}

func dayOf(days int64) int {
	_, _, day := textform.Civil(days)
	return day
}

func mondayOf(days int64) int64 { return days - int64(javatime.Weekday(days-1)) }

func isoWeekOf(days int64) int {
	thursday := mondayOf(days) + 3
	year, _, _ := textform.Civil(thursday)
	return int(thursday-textform.Days(year, 1, 1))/7 + 1
}

// onDates binds a function whose first argument is a date in any form.
func onDates(result types.Type, f func(days []int64, args []*vector.Vector, out *vector.Vector), rest ...types.Type) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		params, err := dateParams(c, 1, rest...)
		return kernel.Scalar{Params: params, Result: result, New: func() kernel.Func {
			r := newReader()
			return func(args []*vector.Vector, out *vector.Vector) error {
				f(r.dates(args[0], out), args, out)
				return nil
			}
		}}, err
	}
}

func datePart(part func(days int64) int) function.ScalarBinder {
	bind := onDates(types.Int, func(days []int64, _ []*vector.Vector, out *vector.Vector) {
		for i, d := range days {
			out.Ints[i] = int64(part(d))
		}
	})
	return func(c function.Call) (kernel.Scalar, error) {
		if c.Args[0].Type.IsNumeric() {
			c.Args = []function.Arg{{Type: types.String}} // Hive reads the number's digits, and finds no date
		}
		return bind(c)
	}
}

// civilPart is datePart for what a string shows outright, unless its day carries over.
func civilPart(part func(year, month, day int) int) function.ScalarBinder {
	bind := datePart(func(days int64) int { return part(textform.Civil(days)) })
	return func(c function.Call) (kernel.Scalar, error) {
		bound, err := bind(c)
		if !c.Args[0].Type.IsText() {
			return bound, err
		}
		bound.New = func() kernel.Func {
			r := newReader()
			return func(args []*vector.Vector, out *vector.Vector) error {
				for i, s := range args[0].Spans {
					text := s.In(args[0].Data)
					year, month, day, ok := usualDate(text)
					if !ok {
						days, ok := r.parseDate(text)
						if year, month, day = textform.Civil(days); !ok {
							out.SetNull(i)
						}
					}
					out.Ints[i] = int64(part(year, month, day))
				}
				return nil
			}
		}
		return bound, err
	}
}

// orMonths lets bind take a year-month interval too.
func orMonths(bind function.ScalarBinder, part func(months int64) int64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		if c.Args[0].Type.Kind != types.KindYearMonth {
			return bind(c)
		}
		return function.Fixed(types.Int, function.Unary(vector.Ints, vector.Ints, part), types.YearMonth)(c)
	}
}

// orSeconds lets bind take a day-time interval too, whose parts all have its sign.
//
//go:noinline
func orSeconds(bind function.ScalarBinder, part func(seconds int64) int64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		if c.Args[0].Type.Kind != types.KindDayTime {
			return bind(c)
		}
		return function.Fixed(types.Int, function.Unary(vector.Wides, vector.Ints, func(t types.Wide) int64 {
			if t.Seconds() < 0 && t.Nanos() > 0 {
				return part(t.Seconds() + 1)
			}
			return part(t.Seconds())
		}), types.DayTime)(c)
	}
}

func clockPart(part func(seconds int64) int64) function.ScalarBinder {
	ofWall := func(wall int64) int64 {
		_, second := textform.SplitSeconds(wall)
		return part(int64(second))
	}
	ofTimestamps := function.Unary(vector.Wides, vector.Ints, func(t types.Wide) int64 { return ofWall(t.Seconds()) })
	ofTexts := func() kernel.Func {
		parse := newClockParser()
		return function.EachRow(func(args []*vector.Vector, out *vector.Vector, i int) error {
			wall, ok := parse(args[0].Bytes(i))
			if out.Ints[i] = ofWall(wall); !ok {
				out.SetNull(i)
			}
			return nil
		})
	}
	return orSeconds(func(c function.Call) (kernel.Scalar, error) {
		if c.Args[0].Type.Kind == types.KindTimestamp {
			return function.Fixed(types.Int, ofTimestamps, types.Timestamp)(c)
		}
		return function.Fixed(types.Int, ofTexts, types.String)(c)
	}, part)
}

// newClockParser returns what reads a date with a time, or a time alone.
func newClockParser() func(text []byte) (wall int64, ok bool) {
	dateAndClock, clock := fixedFormat(timePattern), fixedFormat(clockPattern)
	return func(text []byte) (int64, bool) {
		if wall, ok := parseUsualTime(text); ok {
			return wall, true
		}
		if wall, ok := dateAndClock.ParseWall(text); ok {
			return wall, true
		}
		return clock.ParseWall(text)
	}
}

// parseUsualTime is the quick way with a text that has the very shape of timePattern.
func parseUsualTime(text []byte) (wall int64, ok bool) {
	const n = len(timePattern)
	if len(text) < n || len(text) > n && text[n] != '.' || text[len(datePattern)] != ' ' {
		return 0, false
	}
	t, ok := textform.ParseTimestamp(text[:n])
	return t.Seconds(), ok
}
