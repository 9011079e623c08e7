package parquet

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/javatime"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// An INT96 timestamp is the nanoseconds of its day, in 8 bytes, and then the day's Julian day number.
const (
	int96Size       = 12
	julianDayOf1970 = 2440588
)

// Keys that Hive and Spark put in the footer.
const (
	prolepticKey   = "writer.date.proleptic"
	writerZoneKey  = "writer.time.zone"
	sparkVersion   = "org.apache.spark.version"
	sparkSchema    = "org.apache.spark.sql.parquet.row.metadata"
	sparkOldTimes  = "org.apache.spark.legacyDateTime"
	sparkOldInt96s = "org.apache.spark.legacyINT96"
)

// clock decodes the dates and timestamps of one file as the tool that wrote it meant them.
type clock struct {
	int96 *binfile.Clock
	// local is for the INT64 timestamps that are instants, and for dates.
	local *binfile.Clock
}

// newClock follows Hive: the INT96 timestamps of parquet-mr, and so of Hive and Spark, are instants,
// to be shown in the writer's zone if it is recorded and else in ours. Other writers' are readings.
func newClock(f *footer, local *time.Location) *clock {
	has := func(key string) bool { _, ok := f.property(key); return ok }
	proleptic, _ := f.property(prolepticKey)
	version, _ := f.property(sparkVersion)
	fromJava := strings.HasPrefix(f.CreatedBy, "parquet-mr")
	fromHive := fromJava && f.root.Name == "hive_schema"
	fromOldSpark := fromJava && has(sparkSchema) && (version == "" || strings.HasPrefix(version, "2."))

	zone := time.UTC
	if name, ok := f.property(writerZoneKey); ok {
		zone = javatime.Location(name)
	} else if fromJava {
		zone = local
	}
	return &clock{
		int96: binfile.NewClock(zone, fromHive || fromOldSpark || has(sparkOldInt96s) || strings.HasPrefix(version, "3.0.")),
		local: binfile.NewClock(local, fromHive && proleptic != "true" || fromOldSpark || has(sparkOldTimes)),
	}
}

func (c *clock) decodeDates(src []byte, out *vector.Vector) {
	decodeInt32s(src, out)
	c.local.Dates(out.Ints[:len(src)/4])
}

func (c *clock) decodeInt96s(src []byte, out *vector.Vector) {
	times := out.Wides[:len(src)/int96Size]
	for i := range times {
		value := src[i*int96Size:][:int96Size]
		days := int64(int32(binary.LittleEndian.Uint32(value[8:]))) - julianDayOf1970
		times[i] = types.Time(days*textform.SecondsPerDay, int64(binary.LittleEndian.Uint64(value)))
	}
	c.int96.Times(times)
}

func (c *clock) decodeInt64s(src []byte, out *vector.Vector, t *format.TimestampType) {
	times := out.Wides[:len(src)/8]
	unit := int64(t.Unit.Value.Duration())
	for i := range times {
		// The divisors are constants, which makes each a multiplication.
		switch x := int64(binary.LittleEndian.Uint64(src[8*i:])); unit {
		case int64(time.Millisecond):
			times[i] = types.Time(x/1e3, x%1e3*unit)
		case int64(time.Microsecond):
			times[i] = types.Time(x/1e6, x%1e6*unit)
		default:
			times[i] = types.Time(0, x)
		}
	}
	if t.IsAdjustedToUTC {
		c.local.Times(times)
	}
}

func appendInt96(dst []byte, t types.Wide) []byte {
	days, second := textform.SplitSeconds(t.Seconds())
	dst = binary.LittleEndian.AppendUint64(dst, uint64(int64(second)*types.NanosPerSecond+t.Nanos()))
	return binary.LittleEndian.AppendUint32(dst, uint32(days+julianDayOf1970))
}
