// Package datetime declares the functions on dates and timestamps.
//
// Most of them also take a string, which they read as Hive does: leniently, so that February 30 is
// in March, and ignoring whatever follows the part that they need.
package datetime

import (
	"slices"
	"time"

	"hivelite/internal/function"
	"hivelite/internal/javatime"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations.
func Family() function.Family {
	return function.Family{
		Title:     "Dates and times",
		Functions: slices.Concat(instantFunctions(), partFunctions(), calendarFunctions(), floorFunctions()),
	}
}

const (
	datePattern  = "yyyy-MM-dd"
	clockPattern = "HH:mm:ss"
	timePattern  = datePattern + " " + clockPattern
)

// fixedFormat compiles one of the patterns above.
func fixedFormat(pattern string) *javatime.Format {
	format, err := javatime.Compile(pattern, time.Time{})
	if err != nil {
		panic(err)
	}
	return format
}

// dateParams returns the types that the arguments are cast to. The first count are each a date, a
// timestamp or a string, and the others are as in rest.
func dateParams(c function.Call, count int, rest ...types.Type) ([]types.Type, error) {
	var params []types.Type
	for i, arg := range c.Args[:count] {
		switch {
		case arg.Type.IsTemporal():
			params = append(params, arg.Type)
		case arg.Type.IsText() || arg.Type.Kind == types.KindVoid:
			params = append(params, types.String)
		default:
			return nil, c.Mismatch(i, "a date, a timestamp or a string")
		}
	}
	return c.Params(append(params, rest...)...)
}

// reader turns columns of dates, timestamps or strings into one form, for one kernel. Its results
// are valid until its next call.
type reader struct {
	date  *javatime.Format
	days  []int64
	times []types.Wide
}

func newReader() *reader { return &reader{date: fixedFormat(datePattern)} }

// dates returns the date in each row of in, and makes a row of out NULL where there is none.
func (r *reader) dates(in, out *vector.Vector) []int64 {
	if in.Type.Kind == types.KindDate {
		return in.Ints
	}
	r.days = vector.Resize(r.days, in.Len)
	for i, t := range in.Wides {
		r.days[i], _ = textform.SplitSeconds(t.Seconds())
	}
	for i := range in.Spans {
		var ok bool
		if r.days[i], ok = r.parseDate(in.Bytes(i)); !ok {
			out.SetNull(i)
		}
	}
	return r.days
}

// usualDate is the quick way with a text that starts in the very shape of datePattern, with a day
// that the month has in every year.
func usualDate(text []byte) (year, month, day int, ok bool) {
	const n, monthLengths = len(datePattern), "\x00\x1f\x1c\x1f\x1e\x1f\x1e\x1f\x1f\x1e\x1f\x1e\x1f"
	if len(text) < n || len(text) > n && text[n]-'0' < 10 {
		return 0, 0, 0, false
	}
	year, month, day, ok = textform.ScanDate(text[:n])
	return year, month, day, ok && month < len(monthLengths) && uint(day-1) < uint(monthLengths[month])
}

func (r *reader) parseDate(text []byte) (int64, bool) {
	if year, month, day, ok := usualDate(text); ok {
		return textform.Days(year, month, day), true
	}
	seconds, ok := r.date.ParseWall(text)
	return seconds / textform.SecondsPerDay, ok
}

// timestamps is dates for timestamps. A string that is not one may still start with a date.
func (r *reader) timestamps(in, out *vector.Vector) []types.Wide {
	if in.Type.Kind == types.KindTimestamp {
		return in.Wides
	}
	r.times = vector.Resize(r.times, in.Len)
	for i, days := range in.Ints {
		r.times[i] = textform.Midnight(days)
	}
	for i := range in.Spans {
		t, ok := textform.CastTimestamp(in.Bytes(i))
		if !ok {
			days, ok := r.parseDate(in.Bytes(i))
			if t = textform.Midnight(days); !ok {
				out.SetNull(i)
			}
		}
		r.times[i] = t
	}
	return r.times
}
