package avro

import (
	"testing"

	"hivelite/internal/serde/binfile/binfiletest"
	"hivelite/internal/types"
)

func subject() binfiletest.Subject {
	return binfiletest.Subject{
		New: New, Columns: FileColumns, Endless: true,
		Allows: func(t types.Type) bool {
			return t.Kind != types.KindTimestamp && (t.Kind != types.KindMap || t.Key().Kind == types.KindString)
		},
		CodecKey: "avro.output.codec", Codecs: []string{"null", "deflate", "snappy", "zstandard"},
	}
}

func TestRoundTrip(t *testing.T) { subject().RoundTrip(t) }
func TestLongLists(t *testing.T) { subject().LongLists(t) }
func TestDamage(t *testing.T)    { subject().Damage(t) }
func FuzzReader(f *testing.F)    { subject().Fuzz(f) }
