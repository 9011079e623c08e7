package parquet

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go/format"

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

// Keys of the footer: the calendar of Hive 4's dates, and the schema that every version of Spark adds.
const (
	prolepticKey = "writer.date.proleptic"
	sparkSchema  = "org.apache.spark.sql.parquet.row.metadata"
)

// dialect is the parts of a footer by which readers know how its writer counted dates and times.
type dialect struct {
	fromJava bool
	root     string // the name of the schema
	metadata binfile.Metadata
}

const hiveSchema = "hive_schema"

func ownDialect() dialect {
	return dialect{root: hiveSchema, metadata: binfile.Metadata{prolepticKey: "true"}}
}

func dialectOf(f *footer) dialect {
	d := dialect{fromJava: strings.HasPrefix(f.CreatedBy, "parquet-mr"), root: f.root.Name, metadata: binfile.Metadata{}}
	hasSparkSchema := false
	for _, p := range f.Properties {
		if p.Key == sparkSchema {
			hasSparkSchema = true
		} else if strings.HasPrefix(p.Key, "writer.") || strings.HasPrefix(p.Key, "org.apache.spark.") {
			d.metadata[p.Key] = p.Value
		}
	}
	if _, named := d.metadata.Spark(false); d.fromJava && hasSparkSchema && !named && d.root != hiveSchema {
		d.metadata[binfile.SparkVersionKey] = "2.4.0" // the later ones name themselves, and the earlier count alike
	}
	return d
}

// anyClock returns the clock of a reader in a zone that no file names, to compare with another.
func (d dialect) anyClock() *clock { return newClock(d, time.FixedZone("", 7*60)) }

// clock decodes the dates and timestamps of one file as the tool that wrote it meant them.
type clock struct {
	dates, int96 *binfile.Clock
	// local is for the INT64 timestamps that are instants.
	local *binfile.Clock
}

// newClock follows Hive: the INT96 timestamps of parquet-mr, and so of Hive and Spark, are instants,
// to be shown in the writer's zone if it is recorded and else in ours. Other writers' are readings.
func newClock(d dialect, local *time.Location) *clock {
	metadata, fromJava := d.metadata, d.fromJava
	dates, _ := metadata.Spark(false)
	int96, _ := metadata.Spark(true)
	int64s := dates
	switch {
	case fromJava && d.root == hiveSchema:
		// Whatever calendar it names for dates, Hive 4 gives INT96 the Julian one.
		dates = metadata.Hive(prolepticKey)
		if int96 = dates; dates.StandardTime {
			int96 = binfile.OldJava()
		} else if metadata.Has(prolepticKey) {
			int96 = binfile.Reckoning{JulianInUTC: true}
		}
	case metadata.Has(prolepticKey):
		dates = metadata.Hive(prolepticKey)
	}
	zone := time.UTC
	if fromJava {
		zone = local
	}
	return &clock{
		dates: binfile.NewClock(time.UTC, dates), int96: binfile.NewClock(metadata.Zone(zone), int96), local: binfile.NewClock(local, int64s),
	}
}

func (c *clock) decodeDates(src []byte, out *vector.Vector) {
	decodeInt32s(src, out)
	c.dates.Dates(out.Ints[:len(src)/4])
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
