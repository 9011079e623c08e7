package binfile

import (
	"strings"
	"time"

	"hivelite/internal/javatime"
)

// Keys that Hive puts in the metadata of Parquet and Avro files: the first since 3.1.2, the second since 4.
const (
	WriterZoneKey   = "writer.time.zone"
	StandardTimeKey = "writer.zone.conversion.legacy"
)

// Keys that Spark puts there. It sets the last two where it was asked to count as Spark 2 did.
const (
	SparkVersionKey = "org.apache.spark.version"
	sparkZoneKey    = "org.apache.spark.timeZone"
	sparkOldTimes   = "org.apache.spark.legacyDateTime"
	sparkOldInt96s  = "org.apache.spark.legacyINT96"
)

// Metadata is the keys and values that a writer has added to a file.
type Metadata map[string]string

// Has reports whether a key is there, even with no value.
func (m Metadata) Has(key string) bool {
	_, ok := m[key]
	return ok
}

// Zone returns the zone that Hive wrote the file in, or else fallback.
func (m Metadata) Zone(fallback *time.Location) *time.Location {
	if name, ok := m[WriterZoneKey]; ok {
		return javatime.ZoneID(name)
	}
	return fallback
}

// Hive returns the reckoning of a file by Hive, whose version 4 names the calendar under prolepticKey.
// Version 3.1 is Gregorian and names only its zone. Version 2 names nothing.
func (m Metadata) Hive(prolepticKey string) Reckoning {
	if !m.Has(prolepticKey) && !m.Has(WriterZoneKey) {
		return OldJava()
	}
	return Reckoning{
		Julian:       strings.EqualFold(m[prolepticKey], "false"),
		StandardTime: strings.EqualFold(m[StandardTimeKey], "true"),
	}
}

// Spark returns the reckoning of a file that names a version of Spark, and whether it does. With int96,
// it is that of Parquet's INT96, which turned Gregorian in 3.1, a version later than the other types.
func (m Metadata) Spark(int96 bool) (_ Reckoning, ok bool) {
	version, oldKey := m[SparkVersionKey], sparkOldTimes
	old := strings.HasPrefix(version, "2.")
	if int96 {
		old, oldKey = old || strings.HasPrefix(version, "3.0."), sparkOldInt96s
	}
	if !old && !m.Has(oldKey) {
		return Reckoning{}, version != ""
	}
	reckoning := OldJava()
	if name, ok := m[sparkZoneKey]; ok {
		reckoning.Rebased = javatime.ZoneID(name)
	}
	return reckoning, true
}
