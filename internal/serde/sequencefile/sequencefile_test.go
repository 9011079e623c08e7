package sequencefile

import (
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile/binfiletest"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/delimited"
	"hivelite/internal/types"
)

func subject() binfiletest.Subject {
	return binfiletest.Subject{
		New: func(schema serde.Schema) (serde.Format, error) {
			rows, err := delimited.New(schema)
			if err != nil {
				return nil, err
			}
			return New(rows, schema)
		},
		Endless: true, Allows: func(t types.Type) bool { return !t.IsNested() },
		CodecKey: "mapred.output.compression.codec", Codecs: []string{"", codec.Gzip.Class(), codec.HadoopSnappy.Class()},
	}
}

func TestRoundTrip(t *testing.T) { subject().RoundTrip(t) }
func TestDamage(t *testing.T)    { subject().Damage(t) }
func FuzzReader(f *testing.F)    { subject().Fuzz(f) }
