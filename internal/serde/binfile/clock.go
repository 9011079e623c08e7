package binfile

import (
	"time"

	"hivelite/internal/javatime"
	"hivelite/internal/textform"
	"hivelite/internal/types"
)

// Reckoning is how a file's writer counted old days and times. From 1900 on, all agree. The zero
// value is that of the formats' specifications: the Gregorian calendar, and each zone's true history.
type Reckoning struct {
	// Julian is set if days before October 1582 are named by the Julian calendar.
	Julian bool
	// JulianInUTC is the same for a writer that turned to that calendar after it had left its zone.
	JulianInUTC bool
	// StandardTime is set if a zone has, before 1900, the standard offset that it has today.
	StandardTime bool
	// Rebased, if set, is the zone in which Spark turned true instants to the reckoning of OldJava.
	Rebased *time.Location
}

// OldJava is the reckoning of java.util and java.sql, and so of Hive 2 and Spark 2.
func OldJava() Reckoning { return Reckoning{Julian: true, StandardTime: true} }

// Clock turns the instants and days that a file's writer counted into the readings that it meant.
// It is for one goroutine.
type Clock struct {
	location *time.Location
	Reckoning
	zone, rebased *javatime.Zone // made at the first use
}

// NewClock returns the clock that shows in a zone what was counted by a reckoning.
func NewClock(location *time.Location, reckoning Reckoning) *Clock {
	return &Clock{location: location, Reckoning: reckoning}
}

// Equal reports whether two clocks have one zone and one reckoning.
func (c *Clock) Equal(other *Clock) bool {
	own, theirs := c.Reckoning, other.Reckoning
	if own.Rebased != nil && theirs.Rebased != nil && own.Rebased.String() == theirs.Rebased.String() {
		own.Rebased = theirs.Rebased
	}
	name := javatime.Name(c.location)
	return own == theirs && (c.location == other.location || name != "" && name == javatime.Name(other.location))
}

// InUTC reports whether the clock's zone has never had an offset.
func (c *Clock) InUTC() bool { return javatime.IsFixed(c.location) && c.trueOffset(0) == 0 }

// KeepsOrder reports whether a later instant always has a later reading. In the Julian calendar it has
// not: a February 29 that the Gregorian lacks is read as March 1.
func (c *Clock) KeepsOrder() bool {
	return javatime.IsFixed(c.location) && !c.Julian && !c.JulianInUTC
}

// Times changes instants to readings.
func (c *Clock) Times(times []types.Wide) {
	c.prepare()
	for i, t := range times {
		if t.Hi >= javatime.FirstTransition {
			times[i].Hi += c.zone.Offset(t.Hi)
		} else {
			times[i].Hi = c.Second(t.Hi)
		}
	}
}

// Second returns the reading of an instant.
func (c *Clock) Second(instant int64) int64 {
	c.prepare()
	switch {
	case instant >= javatime.FirstTransition:
		return instant + c.zone.Offset(instant)
	case c.Rebased != nil:
		wall := time.Unix(c.rebased.Wall(instant), 0).UTC()
		instant = time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, c.Rebased).Unix()
		return instant + c.trueOffset(instant)
	case c.JulianInUTC:
		instant = javatime.AsNamed(instant)
	}
	offset := c.zone.Offset(instant)
	if !c.StandardTime {
		offset = c.trueOffset(instant)
	}
	if c.Julian {
		return javatime.AsNamed(instant + offset)
	}
	return instant + offset
}

// Instant returns an instant for which Second gives a reading, or a nearby one if the clock skips that.
func (c *Clock) Instant(reading int64) int64 {
	const tries = 4 // a guess may cross a change of calendar and one of offset
	instant := reading
	for range tries {
		instant += reading - c.Second(instant)
	}
	return instant
}

func (c *Clock) trueOffset(instant int64) int64 {
	_, offset := time.Unix(instant, 0).In(c.location).Zone()
	return int64(offset)
}

// Dates changes the writer's days to those of the Gregorian calendar that have the same names.
func (c *Clock) Dates(days []int64) {
	if !c.Julian {
		return
	}
	for i, day := range days {
		days[i] = c.Day(day)
	}
}

// Day is Dates for one day.
func (c *Clock) Day(day int64) int64 {
	if !c.Julian || day >= javatime.FirstGregorianDay {
		return day
	}
	return javatime.AsNamed(day*textform.SecondsPerDay) / textform.SecondsPerDay
}

// skippedDays is how many days, from 1582-10-05 on, the change of calendars left out.
const skippedDays = 10

// HiveDay returns the day that Hive 2 writes for a date, and whether that is ten days later
// because its calendar skips the date.
func HiveDay(date int64) (day int64, skipped bool) {
	return javatime.AsElapsed(date*textform.SecondsPerDay) / textform.SecondsPerDay,
		date < javatime.FirstGregorianDay && date >= javatime.FirstGregorianDay-skippedDays
}

// SkippedDay returns the skipped date for which HiveDay gave a day.
func SkippedDay(day int64) int64 { return day - skippedDays }

// HiveSecond returns the instant that Hive 2 writes for a reading, and whether that has a later reading
// because the calendar or the zone's clocks skip this one.
func (c *Clock) HiveSecond(reading int64) (instant int64, skipped bool) {
	c.prepare()
	instant = c.zone.Instant(reading)
	return instant, c.zone.Wall(instant) != reading
}

// SkippedSecond returns the skipped reading for which HiveSecond gave an instant.
func (c *Clock) SkippedSecond(instant int64) int64 {
	c.prepare()
	reading := instant + c.zone.Offset(instant-textform.SecondsPerDay)
	if reading < (javatime.FirstGregorianDay+skippedDays)*textform.SecondsPerDay {
		return reading - skippedDays*textform.SecondsPerDay
	}
	return reading
}

func (c *Clock) prepare() {
	if c.zone == nil {
		c.makeZones()
	}
}

func (c *Clock) makeZones() {
	if c.zone = javatime.NewZone(c.location); c.Rebased != nil {
		c.rebased = javatime.NewZone(c.Rebased)
	}
}
