package parquet

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"reflect"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/diag"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// form is the way in which a file stores a leaf.
type form struct {
	*node
	clock *clock
}

// timer returns the clock that the values pass through, or nil.
func (f form) timer(c *clock) *binfile.Clock {
	switch logical := logicalType(f.SchemaElement).(type) {
	case *format.DateType:
		return c.dates
	case *format.TimestampType:
		if logical.IsAdjustedToUTC {
			return c.local
		}
	}
	if f.Type.V == format.Int96 {
		return c.int96
	}
	return nil
}

// readsAlike reports whether a file with another clock would mean the same by the same numbers.
func (f form) readsAlike(other *clock) bool {
	own := f.timer(f.clock)
	return own == nil || own.Equal(f.timer(other))
}

func (f form) equal(other form) bool {
	return f.Type == other.Type && f.meaning() == other.meaning() && f.readsAlike(other.clock) &&
		reflect.DeepEqual(logicalType(f.SchemaElement), logicalType(other.SchemaElement))
}

const instants = "instants"

// meaning names what the values are to other programs, if no type of Hive would tell them that. Otherwise it is "".
func (f form) meaning() string {
	if timer := f.timer(f.clock); timer != nil && !timer.InUTC() {
		return instants
	}
	switch logicalType(f.SchemaElement).(type) {
	case *format.TimeType:
		return "times of day"
	case *format.UUIDType:
		return "UUIDs"
	case *format.GeometryType, *format.GeographyType:
		return "shapes"
	}
	return map[deprecated.ConvertedType]string{
		deprecated.TimeMillis: "times of day", deprecated.TimeMicros: "times of day", deprecated.Interval: "intervals", deprecated.Bson: "BSON",
	}[f.ConvertedType.V]
}

// rawType returns the type as which the values are read without being decoded.
func (f form) rawType() types.Type {
	switch f.Type.V {
	case format.Int32:
		return types.Int
	case format.Int64:
		return types.BigInt
	default:
		return types.Binary
	}
}

// recoder lends the values of v as another type.
type recoder func(v *vector.Vector) (*vector.Vector, error)

// newRecoder returns the recoder from a declared type to rawType. It refuses a value that would not read back.
func (f form) newRecoder(declared types.Type, clock *clock, zone *time.Location) (recoder, error) {
	stored, err := storageOf(f.node, declared, clock)
	if err != nil {
		return nil, err
	}
	there, err := binfile.NewConverter(f.Name, declared, stored.Type, zone, new(binfile.Misfits))
	if err != nil {
		return nil, err
	}
	back, err := binfile.NewConverter(f.Name, stored.Type, declared, zone, new(binfile.Misfits))
	if err != nil {
		return nil, err
	}
	raw, _ := rawStorage(f.node) // storageOf has checked it
	var plain []byte
	out, one, again := vector.New(f.rawType()), vector.New(f.rawType()), vector.New(stored.Type)
	readsBack := func(v *vector.Vector, row int) bool {
		again.Reset(1)
		one.Reset(1)
		if stored.decode(&plainValues{data: plain}, 1, again) != nil || raw.decode(&plainValues{data: plain}, 1, one) != nil {
			return false
		}
		read, err := back.Convert(again)
		return err == nil && vector.Compare(v, row, read, 0) == 0
	}
	return func(v *vector.Vector) (*vector.Vector, error) {
		converted, err := there.Convert(v)
		if err != nil {
			return nil, err
		}
		out.Reset(0)
		for row := range v.Len {
			if v.IsNull(row) {
				out.AppendNull()
				continue
			}
			if plain = f.appendValue(plain[:0], converted, row, stored, clock); converted.IsNull(row) || !readsBack(v, row) {
				return nil, diag.Errorf(diag.Execution, "the file stores %s in a form that cannot hold %.60s", f.Name, textform.NewJSONAppender(declared)(nil, v, row)).
					WithHint("INSERT OVERWRITE the table from itself to store it in its declared types")
			}
			out.Append(one, 0, 1)
		}
		return out, nil
	}, nil
}

// appendValue appends the plain encoding that comes nearest to a value.
func (f form) appendValue(dst []byte, v *vector.Vector, row int, stored storage, clock *clock) []byte {
	switch timer := f.timer(clock); {
	case stored.Kind == types.KindTimestamp:
		t := v.Wides[row]
		if timer != nil {
			t.Hi = timer.Instant(t.Hi)
		}
		if f.Type.V == format.Int96 {
			return appendInt96(dst, t)
		}
		unit := int64(logicalType(f.SchemaElement).(*format.TimestampType).Unit.Value.Duration())
		return binary.LittleEndian.AppendUint64(dst, uint64(t.Seconds()*(types.NanosPerSecond/unit)+t.Nanos()/unit))
	case stored.Kind == types.KindDate:
		day := v.Ints[row]
		if timer.Julian {
			day, _ = binfile.HiveDay(day)
		}
		return binary.LittleEndian.AppendUint32(dst, uint32(day))
	case stored.IsInteger():
		return binary.LittleEndian.AppendUint64(dst, uint64(v.Ints[row]))[:len(dst)+stored.width]
	case stored.width == 0:
		return appendPlain(dst, v.Slice(row, row+1))
	case f.meaning() == "UUIDs" && stored.IsText():
		dst, _ = hex.AppendDecode(dst, bytes.ReplaceAll(v.Bytes(row), []byte("-"), nil)) // what is no UUID does not read back
		return dst
	default:
		return append(dst, v.Bytes(row)...)
	}
}

// rawStorage is that of a leaf that is read as its form's rawType.
func rawStorage(n *node) (storage, error) {
	if n.Type.V == format.Int96 {
		return storage{Type: types.Binary, width: int96Size, decode: stringDecoder(int96Size)}, nil
	}
	return storageOf(n, form{node: n}.rawType(), nil)
}
