package avro

import (
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hivelite/internal/javatime"
	"hivelite/internal/serde/binfile"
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
		name, keys, readIn string
		day, second        int64
	}{
		{"Hive 2", "", "PST", julian, pacific},
		{"Hive 3.1", zone, "Asia/Tokyo", gregorian, meanTime},
		{"Hive 4", zone + "writer.proleptic=false", "UTC", julian, meanTime},
		{"Hive 4, proleptic", zone + "writer.proleptic=true", "UTC", gregorian, meanTime},
		{"Spark 2", "org.apache.spark.version=2.4.8", "PST", julian, pacific},
		{"Spark 3", "org.apache.spark.version=3.5.5", "PST", gregorian, meanTime},
		{"Spark 3, as 2", "org.apache.spark.version=3.5.5 org.apache.spark.legacyDateTime=", "PST", julian, pacific},
		{"hivelite", pairsOf(timeMetadata(javatime.Location("PST"))), "Asia/Tokyo", julian, pacific},
	} {
		metadata := binfile.Metadata{}
		for pair := range strings.FieldsSeq(writer.keys) {
			key, value, _ := strings.Cut(pair, "=")
			metadata[key] = value
		}
		k, date, timestamp := newClock(metadata, javatime.Location(writer.readIn)), vector.New(types.Date), vector.New(types.Timestamp)
		date.Reset(1)
		timestamp.Reset(1)
		c := &binfile.Cursor{Data: binary.AppendVarint(binary.AppendVarint(nil, writer.day), (writer.day*86400+writer.second)*1000)}
		k.decodeDate(c, date, 0)
		k.timestampDecoder(&node{json: gjson.Parse(`{"logicalType":"timestamp-millis"}`)})(c, timestamp, 0)
		if date.Ints[0] != gregorian || timestamp.Wides[0].Hi != gregorian*86400 {
			t.Errorf("%s: 1000-01-01 was read as the date %s and the time %s", writer.name,
				time.Unix(date.Ints[0]*86400, 0).UTC(), time.Unix(timestamp.Wides[0].Hi, 0).UTC())
		}
	}
}

func pairsOf(metadata binfile.Metadata) (pairs string) {
	for key, value := range metadata {
		pairs += key + "=" + value + " "
	}
	return pairs
}
