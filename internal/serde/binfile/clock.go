package binfile

import (
	"time"

	"hivelite/internal/javatime"
	"hivelite/internal/textform"
	"hivelite/internal/types"
)

// Clock turns the instants and days that a file's writer counted into the readings that it meant.
// It is for one goroutine.
type Clock struct {
	location  *time.Location
	zone, utc *javatime.Zone // made at the first use
	julian    bool
}

// NewClock returns the clock of a writer in a zone. With julian, the writer named the days before
// October 1582 by the Julian calendar, as Hive 2 and Spark 2 do.
func NewClock(location *time.Location, julian bool) *Clock {
	return &Clock{location: location, julian: julian}
}

// KeepsOrder reports whether a later instant always has a later reading.
func (c *Clock) KeepsOrder() bool {
	from, to := time.Unix(0, 0).In(c.location).ZoneBounds()
	return from.IsZero() && to.IsZero()
}

// Times changes instants to readings.
func (c *Clock) Times(times []types.Wide) {
	c.prepare()
	if c.julian {
		for i, t := range times {
			times[i].Hi = c.zone.Wall(t.Hi)
		}
		return
	}
	for i, t := range times {
		times[i].Hi += c.zone.Offset(t.Hi)
	}
}

// Dates changes the writer's days to those of the Gregorian calendar that have the same names.
func (c *Clock) Dates(days []int64) {
	if !c.julian {
		return
	}
	c.prepare()
	for i, day := range days {
		if day < 0 {
			days[i] = c.utc.Wall(day*textform.SecondsPerDay) / textform.SecondsPerDay
		}
	}
}

// HiveSecond returns the instant that Hive 2 writes for a reading.
func (c *Clock) HiveSecond(reading int64) int64 {
	c.prepare()
	return c.zone.Instant(reading)
}

// HiveDay returns the day that Hive 2 writes for a date.
func (c *Clock) HiveDay(day int64) int64 {
	c.prepare()
	return c.utc.Instant(day*textform.SecondsPerDay) / textform.SecondsPerDay
}

func (c *Clock) prepare() {
	if c.zone == nil {
		c.zone, c.utc = javatime.NewZone(c.location), javatime.NewZone(time.UTC)
	}
}
