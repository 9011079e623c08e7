package javatime

import (
	"strings"
	"time"

	"hivelite/internal/diag"
)

// field is what a pattern letter stands for. Letters that differ only in spelling share one.
type field uint8

const (
	era field = iota
	year
	weekYear
	month
	weekOfYear
	weekOfMonth
	dayOfYear
	dayOfMonth
	weekdayInMonth
	weekday // from 0 for Sunday
	afternoon
	hourOfDay
	hourOfHalfDay
	minute
	second
	millisecond
	zoneOffset
	fieldCount
)

const patternLetters = "GyYMLwWDdFEuaHkKhmsSzZX"

func fieldOf(letter byte) field {
	return [len(patternLetters)]field{
		era, year, weekYear, month, month, weekOfYear, weekOfMonth, dayOfYear, dayOfMonth, weekdayInMonth,
		weekday, weekday, afternoon, hourOfDay, hourOfDay, hourOfHalfDay, hourOfHalfDay, minute, second,
		millisecond, zoneOffset, zoneOffset, zoneOffset,
	}[strings.IndexByte(patternLetters, letter)]
}

// item is a run of one pattern letter, with the text that follows it.
type item struct {
	letter byte
	field  field
	count  int
	plain  bool     // the field is its number, as written
	abuts  bool     // another field follows at once, so this one has count digits
	names  []string // of the values, if it is spelled in words
	suffix string
}

// Format is a compiled SimpleDateFormat pattern, which goroutines may share.
type Format struct {
	prefix    string
	items     []item
	layout    layout
	zoneNames []zoneName
	// order has the place in the pattern, from 1, at which each field last occurs, or 0.
	order       [fieldCount]int
	dateRule    dateRule
	halfDays    bool
	centuryFrom time.Time // two-digit years fall in the hundred years from here
}

// Compile parses a pattern. Years of two digits are read as within 80 years before now, or 20 after.
func Compile(pattern string, now time.Time) (*Format, error) {
	f := &Format{centuryFrom: now.AddDate(-80, 0, 0)}
	quoted := false
	for rest := pattern; rest != ""; {
		c, length := rest[0], 1
		switch {
		case strings.HasPrefix(rest, "''"):
			f.addText("'")
			length = 2
		case c == '\'':
			quoted = !quoted
		case quoted || c|0x20 < 'a' || c|0x20 > 'z':
			f.addText(rest[:1])
		default:
			length = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			if !strings.Contains(patternLetters, rest[:1]) || c == 'X' && length > 3 {
				return nil, diag.Errorf(diag.Semantic, "invalid date pattern '%s': %s stands for no part of a date", pattern, rest[:length]).
					WithHint("put letters that stand for themselves in single quotes, as in \"yyyy-MM-dd'T'HH:mm:ss\"")
			}
			f.addField(c, length)
		}
		rest = rest[length:]
	}
	if quoted {
		return nil, diag.Errorf(diag.Semantic, "invalid date pattern '%s': a quote is not closed", pattern)
	}
	f.chooseRules()
	f.layout = newLayout(f)
	return f, nil
}

func (f *Format) addText(text string) {
	if len(f.items) == 0 {
		f.prefix += text
	} else {
		f.items[len(f.items)-1].suffix += text
	}
}

func (f *Format) addField(letter byte, count int) {
	if last := len(f.items) - 1; last >= 0 {
		f.items[last].abuts = f.items[last].suffix == ""
	}
	it := item{letter: letter, field: fieldOf(letter), count: count}
	switch {
	case it.field == month && count >= 3:
		it.names = strings.Fields("January February March April May June July August September October November December")
	case letter == 'E':
		it.names = strings.Fields("Sunday Monday Tuesday Wednesday Thursday Friday Saturday")
	case letter == 'a':
		it.names = []string{"AM", "PM"}
	case letter == 'G':
		it.names = []string{"BC", "AD"}
	case it.field == zoneOffset:
		f.zoneNames = zoneNames()
	case it.field == year || it.field == weekYear:
		it.plain = count > 2
	default:
		it.plain = !strings.ContainsRune("khu", rune(letter))
	}
	f.items = append(f.items, it)
	f.order[it.field] = len(f.items)
}

// dateRule says which fields make the date.
type dateRule uint8

const (
	byDayOfMonth dateRule = iota
	byDayOfYear
	byWeekOfMonth
	byWeekdayInMonth
	byWeekOfYear
	byWeekYear
)

// chooseRules settles what counts where fields could disagree: the complete set that ends last.
func (f *Format) chooseRules() {
	order := f.order
	both := func(a, b field) int {
		if order[a] == 0 || order[b] == 0 {
			return 0
		}
		return max(order[a], order[b])
	}
	f.halfDays = order[hourOfDay] == 0 || both(hourOfHalfDay, afternoon) > order[hourOfDay]

	week, weekRule := weekdayInMonth, byWeekdayInMonth
	if order[weekOfMonth] > order[week] {
		week, weekRule = weekOfMonth, byWeekOfMonth
	}
	if order[weekOfYear] > order[week] {
		week, weekRule = weekOfYear, byWeekOfYear
	}
	day := max(order[dayOfMonth], order[dayOfYear])
	switch {
	case order[weekYear] > order[year]:
		f.dateRule = byWeekYear
	case both(week, weekday) > day, day == 0 && order[week]+order[weekday] > 0:
		f.dateRule = weekRule
	case order[dayOfYear] > order[dayOfMonth]:
		f.dateRule = byDayOfYear
	}
}
