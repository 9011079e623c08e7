package orc

import (
	"fmt"
	"math/bits"
	"time"

	"hivelite/internal/diag"
	"hivelite/internal/javatime"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A timestamp is an instant, to be shown in the zone that its stripe names. The data stream has its
// seconds since 2015 began in that zone. The secondary one has its nanoseconds without their trailing
// zeros, if there are two or more, shifted left over three bits that count those zeros less one.
//
// Java's writer rounds the instant's milliseconds toward zero to get the seconds, so before 1970
// they are one too high if there are any milliseconds.
const (
	nanosPerMilli = 1_000_000
	startOf2015   = 1420070400 // in UTC
)

// zoneClock is the clock of a writer in one zone.
type zoneClock struct {
	*binfile.Clock
	epoch int64
}

// clock returns the clock of a zone, or with no name that of the machine.
func (r *reader) clock(zone string) zoneClock {
	// Java's writer takes its offsets from java.util, in either calendar.
	key := clockKey{zone, r.tail.isJulian(r.format.proleptic)}
	if _, ok := r.clocks[key]; !ok {
		location := r.format.schema.Zone
		if zone != "" {
			location = javatime.Location(zone)
		}
		reckoning := binfile.Reckoning{Julian: key.julian, StandardTime: true}
		r.clocks[key] = zoneClock{binfile.NewClock(location, reckoning), time.Date(2015, 1, 1, 0, 0, 0, 0, location).Unix()}
	}
	return r.clocks[key]
}

type clockKey struct {
	zone   string
	julian bool
}

// timestampDecoder decodes timestamps. Those of the type that is an instant count from 2015 in UTC,
// and are shown in the machine's zone.
func (r *reader) timestampDecoder(c *stripeColumn, instant bool) decoder {
	clock := r.clock(r.stripe.zone)
	if instant {
		julian := r.tail.isJulian(r.format.proleptic)
		clock = zoneClock{binfile.NewClock(r.format.schema.Zone, binfile.Reckoning{Julian: julian}), startOf2015}
	}
	data, secondary := openInts[int64](&r.stripe, c, dataStream, true), openInts[int64](&r.stripe, c, secondaryStream, false)
	var seconds, fractions []int64
	return dense(func(out *vector.Vector, n int) error {
		seconds, fractions = vector.Resize(seconds, n), vector.Resize(fractions, n)
		if err := data.read(seconds); err != nil {
			return err
		}
		if err := secondary.read(fractions); err != nil {
			return err
		}
		scales := [8]int64{1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}
		for i, fraction := range fractions {
			second, nanos := seconds[i]+clock.epoch, fraction>>3*scales[fraction&7]
			if second < 0 && nanos >= nanosPerMilli {
				second--
			}
			out.Wides[i] = types.Wide{Hi: second, Lo: uint64(nanos)}
			if uint64(nanos) >= types.NanosPerSecond { // Arrow writes negative ones before 1970
				out.Wides[i] = types.Time(second, nanos)
			}
		}
		clock.Times(out.Wides[:n])
		return nil
	}, data, secondary)
}

// splitTimestamps appends the two numbers of each value, for a writer who is behind UTC by some seconds.
func splitTimestamps(seconds, fractions []int64, values []types.Wide, behind int64) (_, _ []int64) {
	for _, t := range values {
		second, nanos, zeros := t.Seconds()-startOf2015, t.Nanos(), int64(0)
		if t.Seconds()+behind < 0 && nanos >= nanosPerMilli {
			second++
		}
		if nanos != 0 && nanos%100 == 0 {
			for nanos, zeros = nanos/100, 1; nanos%10 == 0 && zeros < 7; nanos /= 10 {
				zeros++
			}
		}
		seconds, fractions = append(seconds, second), append(fractions, nanos<<3|zeros)
	}
	return seconds, fractions
}

// The rounding makes the last second of 1969 look like the first of 1970, so an instant in it cannot
// be stored. A stripe therefore names the first of the zones GMT, GMT-1, ... GMT-12 in which it has none.
const fixedZones = 13

// unusableZones returns a bit for each zone in which a timestamp of v, at any depth, is in that second.
func unusableZones(v *vector.Vector) (zones uint16) {
	for _, child := range v.Children {
		zones |= unusableZones(child)
	}
	if v.Type.Kind != types.KindTimestamp {
		return zones
	}
	for i, t := range v.Wides {
		if before := uint64(-1 - t.Seconds()); before < fixedZones*3600 && before%3600 == 0 && t.Nanos() >= nanosPerMilli && !v.IsNull(i) {
			zones |= 1 << (before / 3600)
		}
	}
	return zones
}

// chooseZone returns the zone for a stripe, and the seconds by which it is behind UTC.
func chooseZone(batches []*vector.Batch) (name string, behind int64, err error) {
	var unusable uint16
	for _, batch := range batches {
		for _, v := range batch.Columns {
			unusable |= unusableZones(v)
		}
	}
	switch hours := bits.TrailingZeros16(^unusable); hours {
	case 0:
		return "GMT", 0, nil
	case fixedZones:
		return "", 0, diag.Errorf(diag.Execution, "ORC cannot store fractional timestamps in the last second of every hour of the afternoon of 1969-12-31").
			WithHint("use STORED AS PARQUET")
	default:
		return fmt.Sprintf("Etc/GMT+%d", hours), int64(hours) * 3600, nil
	}
}
