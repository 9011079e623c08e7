package avro

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/vector"
)

// appendDefault appends the binary form of a field's default, and reports whether it is a value of n.
func appendDefault(dst []byte, n *node, j gjson.Result) ([]byte, bool) {
	switch n.kind {
	case nullKind:
		return dst, j.Type == gjson.Null
	case booleanKind:
		return binfile.AppendBool(dst, vector.OfBools(j.Bool()), 0), j.IsBool()
	case intKind, longKind:
		return binary.AppendVarint(dst, j.Int()), j.Type == gjson.Number
	case floatKind:
		return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(j.Float()))), j.Type == gjson.Number
	case doubleKind:
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(j.Float())), j.Type == gjson.Number
	case stringKind:
		return appendString(dst, j.Str), j.Type == gjson.String
	case enumKind:
		symbol := slices.Index(n.symbols, j.Str)
		return binary.AppendVarint(dst, int64(symbol)), symbol >= 0
	case bytesKind, fixedKind:
		var value []byte
		for _, r := range j.Str { // each character stands for one byte
			value = append(value, byte(r))
		}
		if n.kind == fixedKind {
			return append(dst, value...), int64(len(value)) == n.size
		}
		return appendString(dst, value), j.Type == gjson.String
	case unionKind:
		if len(n.parts) == 0 {
			return dst, false
		}
		return appendDefault(append(dst, 0), n.parts[0], j)
	default:
		return appendNestedDefault(dst, n, j)
	}
}

func appendNestedDefault(dst []byte, n *node, j gjson.Result) (_ []byte, ok bool) {
	if ok = j.IsArray() && n.kind == arrayKind || j.IsObject() && n.kind != arrayKind; !ok {
		return dst, false
	}
	if n.kind == recordKind {
		values := j.Map()
		for _, f := range n.fields {
			value, given := values[f.name]
			if !given {
				value = f.defaultValue
			}
			if dst, ok = appendDefault(dst, f.node, value); !ok {
				break
			}
		}
		return dst, ok
	}
	j.ForEach(func(key, value gjson.Result) bool {
		if dst = binary.AppendVarint(dst, 1); n.kind == mapKind {
			dst = appendString(dst, key.Str)
		}
		dst, ok = appendDefault(dst, n.parts[0], value)
		return ok
	})
	return append(dst, 0), ok
}
