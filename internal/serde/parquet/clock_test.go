package parquet

import (
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/javatime"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Each writer was in Los Angeles, which before 1883 was 7:52:58 behind UTC, and to old Java 8 hours.
func TestWritersCalendars(t *testing.T) {
	const (
		gregorian, julian = -354285, -354280 // the days from 1970 to each calendar's 1000-01-01
		meanTime, pacific = 7*3600 + 52*60 + 58, 8 * 3600
		zone              = "writer.time.zone=America/Los_Angeles "
	)
	for _, writer := range []struct {
		name, schema, keys, readIn string
		date, day, second          int64
	}{
		{"Hive 2", "hive_schema", "", "PST", julian, julian, pacific},
		{"Hive 3.1", "hive_schema", zone, "Asia/Tokyo", gregorian, gregorian, meanTime},
		{"Hive 4", "hive_schema", zone + "writer.date.proleptic=false", "UTC", julian, julian, meanTime},
		{"Hive 4, proleptic", "hive_schema", zone + "writer.date.proleptic=true", "UTC", gregorian, julian, meanTime},
		{"Hive 4, old zones", "hive_schema", zone + "writer.date.proleptic=false writer.zone.conversion.legacy=true", "UTC", julian, julian, pacific},
		{"Spark 2", "spark_schema", sparkSchema + "={}", "PST", julian, julian, pacific},
		{"Spark 3.0", "spark_schema", sparkSchema + "={} org.apache.spark.version=3.0.1", "PST", gregorian, julian, pacific},
		{"Spark 3.5", "spark_schema", sparkSchema + "={} org.apache.spark.version=3.5.5", "PST", gregorian, gregorian, meanTime},
	} {
		f := &footer{fileMetadata{CreatedBy: "parquet-mr version 1.10.0"}, &node{SchemaElement: &format.SchemaElement{Name: writer.schema}}}
		for pair := range strings.FieldsSeq(writer.keys) {
			key, value, _ := strings.Cut(pair, "=")
			f.Properties = append(f.Properties, property{Key: key, Value: value})
		}
		c, date, timestamp := newClock(dialectOf(f), javatime.Location(writer.readIn)), vector.New(types.Date), vector.New(types.Timestamp)
		date.Reset(1)
		timestamp.Reset(1)
		c.decodeDates(binary.LittleEndian.AppendUint32(nil, uint32(writer.date)), date)
		c.decodeInt96s(appendInt96(nil, types.Time(writer.day*86400+writer.second, 0)), timestamp)
		if date.Ints[0] != gregorian || timestamp.Wides[0].Hi != gregorian*86400 {
			t.Errorf("%s: 1000-01-01 was read as the date %s and the time %s", writer.name,
				time.Unix(date.Ints[0]*86400, 0).UTC(), time.Unix(timestamp.Wides[0].Hi, 0).UTC())
		}
	}
}
