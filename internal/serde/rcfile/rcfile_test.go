package rcfile

import (
	"testing"

	"hivelite/internal/serde/binfile/binfiletest"
	"hivelite/internal/serde/codec"
	"hivelite/internal/types"
)

func subject() binfiletest.Subject {
	return binfiletest.Subject{
		New: NewBinary, Endless: true,
		Allows:   func(t types.Type) bool { return t.Kind != types.KindVarchar && t.Kind != types.KindBinary },
		CodecKey: "mapred.output.compression.codec", Codecs: []string{"", codec.Zlib.Class(), codec.HadoopSnappy.Class()},
	}
}

func TestTextRoundTrip(t *testing.T) {
	s := subject()
	s.New, s.Allows = NewText, func(t types.Type) bool { return !t.IsNested() }
	s.RoundTrip(t)
}

func TestRoundTrip(t *testing.T) { subject().RoundTrip(t) }
func TestLongLists(t *testing.T) { subject().LongLists(t) }
func TestDamage(t *testing.T)    { subject().Damage(t) }
func FuzzReader(f *testing.F)    { subject().Fuzz(f) }
