package parquet

import (
	"testing"

	"hivelite/internal/serde/binfile/binfiletest"
)

func subject() binfiletest.Subject {
	return binfiletest.Subject{
		New: New, Columns: Columns, CodecKey: "parquet.compression",
		Codecs: []string{"uncompressed", "snappy", "snappy", "gzip", "zstd", "lz4", "brotli"},
	}
}

func TestRoundTrip(t *testing.T) { subject().RoundTrip(t) }
func TestLongLists(t *testing.T) { subject().LongLists(t) }
func TestSkipping(t *testing.T)  { subject().Skipping(t) }
func TestDamage(t *testing.T)    { subject().Damage(t) }
func FuzzReader(f *testing.F)    { subject().Fuzz(f) }
