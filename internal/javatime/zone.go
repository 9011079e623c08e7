// Package javatime reads and writes times as Java 8's SimpleDateFormat does in the US locale, and
// converts between instants and wall-clock readings as its TimeZone and GregorianCalendar do.
//
// An instant counts from 1970-01-01 00:00:00 UTC. A wall-clock reading is in seconds, as a
// timestamp holds it.
package javatime

import (
	"math"
	"time"

	"hivelite/internal/textform"
)

const (
	// FirstTransition is 1900-01-01. Before it, Java gives a zone the standard offset it has today.
	FirstTransition = -2208988800
	// FirstGregorianDay is 1582-10-15. Java names earlier days by the Julian calendar.
	FirstGregorianDay = -141427

	// A zone's cache has a slot for every 12 days of 34 years. With longer slots, more would hold
	// over two transitions and miss; with fewer, unsorted data of many years would.
	slotSecondsLog2 = 20
	slotCount       = 1024
)

// Zone converts times in one time zone. It caches offsets, so each goroutine needs its own.
type Zone struct {
	location *time.Location
	standard int64     // the offset today, outside summer time
	slots    []stretch // nil if the offset never changes
}

// stretch is the time from start up to end, in which the offset changes at most once, at split.
type stretch struct {
	start, split, end int64
	before, after     int32
}

// NewZone returns the converter of a location.
func NewZone(location *time.Location) *Zone {
	const january2037, july2037 = 2114380800, 2130019200
	z := &Zone{location: location}
	winter, start, end := z.period(january2037)
	summer, _, _ := z.period(july2037)
	z.standard = int64(min(winter, summer))
	if start != math.MinInt64 || end != math.MaxInt64 {
		z.slots = make([]stretch, slotCount)
	}
	return z
}

// period returns the offset at an instant, and from when up to when it holds.
func (z *Zone) period(instant int64) (offset int32, start, end int64) {
	if instant < FirstTransition {
		return int32(z.standard), math.MinInt64, FirstTransition
	}
	t := time.Unix(instant, 0).In(z.location)
	_, seconds := t.Zone()
	from, to := t.ZoneBounds()
	start, end = math.MinInt64, math.MaxInt64
	if !from.IsZero() {
		start = max(from.Unix(), FirstTransition)
	}
	if !to.IsZero() {
		end = to.Unix()
	}
	return int32(seconds), start, end
}

// Offset returns the seconds by which the zone is ahead of UTC at an instant in seconds.
func (z *Zone) Offset(instant int64) int64 {
	if z.slots == nil {
		return z.standard
	}
	return z.varyingOffset(instant)
}

func (z *Zone) varyingOffset(instant int64) int64 {
	s := &z.slots[instant>>slotSecondsLog2&(slotCount-1)]
	if instant < s.start || instant >= s.end {
		s.before, s.start, s.split = z.period(instant >> slotSecondsLog2 << slotSecondsLog2)
		s.after, _, s.end = z.period(s.split)
		if instant >= s.end {
			s.before, s.start, s.split = z.period(instant)
			s.end = s.split
			return int64(s.before)
		}
	}
	if instant < s.split {
		return int64(s.before)
	}
	return int64(s.after)
}

// Wall returns what the zone's clocks read at an instant in seconds.
func (z *Zone) Wall(instant int64) int64 { return AsNamed(instant + z.Offset(instant)) }

// Instant returns the instant, in seconds, at which the zone's clocks read wall. A reading that
// occurs twice is the later one, and one that is skipped has the offset from before the change.
func (z *Zone) Instant(wall int64) int64 {
	local := AsElapsed(wall)
	if z.slots == nil {
		return local - z.standard
	}
	later := z.varyingOffset(local + textform.SecondsPerDay)
	if z.varyingOffset(local-later) == later {
		return local - later
	}
	return local - z.varyingOffset(local-textform.SecondsPerDay)
}

// julianEpoch is the number of days from the Julian 0000-03-01 to 1970-01-01.
const julianEpoch = 719470

// AsElapsed returns the seconds that truly lie between 1970 and a wall-clock reading.
func AsElapsed(wall int64) int64 {
	if wall >= FirstGregorianDay*textform.SecondsPerDay {
		return wall
	}
	days, _ := textform.SplitSeconds(wall)
	year, month, _ := textform.Civil(days)
	if month < 3 {
		year--
	}
	march := int64(year*365+year>>2) - julianEpoch
	return wall + (march-textform.Days(year, 3, 1))*textform.SecondsPerDay
}

// AsNamed is the inverse of AsElapsed. A February 29 that only the Julian calendar has is March 1.
func AsNamed(elapsed int64) int64 {
	if elapsed >= FirstGregorianDay*textform.SecondsPerDay {
		return elapsed
	}
	days, _ := textform.SplitSeconds(elapsed)
	year := floorDiv(4*(days+julianEpoch)+3, 1461)
	march := year*365 + year>>2 - julianEpoch
	return elapsed + (textform.Days(int(year), 3, 1)-march)*textform.SecondsPerDay
}

func floorDiv(x, y int64) int64 {
	if x%y < 0 {
		return x/y - 1
	}
	return x / y
}
