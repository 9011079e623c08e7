package avro

import (
	"encoding/binary"
	"math"
	"time"

	"hivelite/internal/javatime"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Dates and timestamps are written as Hive 2 counts them, which is the only way that it reads them, and the
// metadata says so in the words of Hive 4. That count has no number for the ten days that October 1582
// lacks, or for the times that a zone's clocks skip. Such a value gets the number that Hive 2 gives it,
// which is that of a later one, in a varint that is padded with a last byte of 0. Any reader takes that for
// the same number. To this one, in a file with paddingKey, it means the value that was skipped.
const (
	prolepticKey = "writer.proleptic"
	paddingKey   = "hivelite.skipped.times"
)

// timeMetadata returns the keys and values that say how a writer in a zone counts.
func timeMetadata(zone *time.Location) binfile.Metadata {
	metadata := binfile.Metadata{prolepticKey: "false", binfile.StandardTimeKey: "true"}
	if name := javatime.Name(zone); name != "" {
		metadata[binfile.WriterZoneKey] = name
	}
	return metadata
}

// clock reads the dates and timestamps of one file.
type clock struct {
	*binfile.Clock
	pads bool
}

// newClock takes a file that does not name its writer for one of Hive 2, as every version of Hive does.
func newClock(metadata binfile.Metadata, local *time.Location) clock {
	reckoning, fromSpark := metadata.Spark(false)
	if !fromSpark {
		reckoning = metadata.Hive(prolepticKey)
	}
	return clock{binfile.NewClock(metadata.Zone(local), reckoning), metadata.Has(paddingKey)}
}

// read returns the next number, and whether it stands for a skipped value.
func (k clock) read(c *binfile.Cursor) (x int64, skipped bool) {
	start := c.At
	x = readLong(c)
	return x, k.pads && c.At > start+1 && c.Data[c.At-1] == 0
}

func (k clock) decodeDate(c *binfile.Cursor, out *vector.Vector, row int) {
	if day, skipped := k.read(c); skipped {
		out.Ints[row] = binfile.SkippedDay(int64(int32(day)))
	} else {
		out.Ints[row] = k.Day(int64(int32(day)))
	}
}

func (k clock) timestampDecoder(n *node) decoder {
	perSecond, local := n.unit()
	return func(c *binfile.Cursor, out *vector.Vector, row int) {
		x, skipped := k.read(c)
		t := types.Time(x/perSecond, x%perSecond*(types.NanosPerSecond/perSecond))
		if skipped {
			t.Hi = k.SkippedSecond(t.Hi)
		} else if !local {
			t.Hi = k.Second(t.Hi)
		}
		out.Wides[row] = t
	}
}

func (e *valueEncoder) appendDate(dst []byte, v *vector.Vector, i int) []byte {
	if !e.clock.Julian {
		return binary.AppendVarint(dst, v.Ints[i])
	}
	day, skipped := binfile.HiveDay(v.Ints[i])
	return appendTime(dst, day, skipped)
}

func (e *valueEncoder) timestampAppender(n *node, column types.Field) textform.Appender {
	perSecond, local := n.unit()
	asHive, unit, limit := e.clock.Reckoning == binfile.OldJava(), types.NanosPerSecond/perSecond, math.MaxInt64/perSecond
	return func(dst []byte, v *vector.Vector, i int) []byte {
		reading := v.Wides[i].Seconds()
		second, skipped, exists := reading, false, true
		if !local && asHive {
			second, skipped = e.clock.HiveSecond(reading)
		} else if !local {
			second = e.clock.Instant(reading)
			exists = e.clock.Second(second) == reading
		}
		if !exists || max(second, -second) >= limit {
			e.refuse(column, string(textform.NewJSONAppender(v.Type)(nil, v, i)))
		}
		return appendTime(dst, second*perSecond+v.Wides[i].Nanos()/unit, skipped)
	}
}

func appendTime(dst []byte, x int64, skipped bool) []byte {
	if dst = binary.AppendVarint(dst, x); skipped {
		dst[len(dst)-1] |= 0x80
		dst = append(dst, 0)
	}
	return dst
}
