package planner

import (
	"bytes"
	"math/big"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/function/cast"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// castKey converts the value of a dynamic partition key. It fails where that would name another partition,
// whose rows an OVERWRITE would replace. A time names the partition of its day.
func (b *binder) castKey(e plan.Expr, key types.Field) (plan.Expr, error) {
	from, to := e.DataType(), key.Type
	if from.Equal(to) || from.Kind == types.KindVoid || to.Kind == types.KindString || from.IsTemporal() && to.IsTemporal() ||
		from.IsInteger() && to.IsInteger() && from.Kind <= to.Kind {
		return b.Cast(e, to)
	}
	return b.Bind("partition_value", func(c function.Call) (kernel.Scalar, error) {
		plain, err := cast.Bind(from, to, c.Env)
		return kernel.Scalar{Params: c.Types(), Result: to, New: func() kernel.Func {
			convert, check := plain.New(), b.newKeyCheck(from, key)
			return func(args []*vector.Vector, out *vector.Vector) error {
				if err := plain.Call(convert, args, out.Len, out); err != nil {
					return err
				}
				return check(args[0], out)
			}
		}}, err
	}, e)
}

// mostKnownValues bounds the spellings that a key's check remembers. It is more than a statement has partitions.
const mostKnownValues = 1 << 14

func (b *binder) newKeyCheck(from types.Type, key types.Field) func(before, after *vector.Vector) error {
	spellBefore, spellAfter := textform.NewAppender(from), textform.NewAppender(key.Type)
	integers, known := from.IsInteger() && key.Type.IsInteger(), map[string]bool{}
	var text []byte
	return func(before, after *vector.Vector) error {
		for row := range before.Len {
			if before.IsNull(row) || integers && before.Ints[row] == after.Ints[row] {
				continue
			}
			if text = spellBefore(text[:0], before, row); key.Type.Kind == types.KindDate && !after.IsNull(row) {
				text, _, _ = bytes.Cut(bytes.TrimLeft(text, " "), []byte(" "))
				text, _, _ = bytes.Cut(text, []byte("T"))
			}
			if len(text) == 0 || string(text) == b.partitions.DefaultName {
				after.SetNull(row)
				continue
			}
			if known[string(text)] {
				continue
			}
			if after.IsNull(row) || !saysTheSame(key.Type, string(text), string(spellAfter(nil, after, row))) {
				return diag.Errorf(diag.Execution, "Cannot use '%.60s' for partition column %s of type %s", text, key.Name, key.Type).WithCode(codePartitionType).
					WithHint("leave out such rows, or CAST the value if it belongs in the partition %s", b.partitions.Text(after, row))
			}
			if len(known) < mostKnownValues {
				known[string(text)] = true
			}
		}
		return nil
	}
}

// saysTheSame reports whether a text lost nothing in becoming a value of a type, which prints as canonical.
func saysTheSame(t types.Type, text, canonical string) bool {
	switch {
	case text == canonical:
		return true
	case t.Kind == types.KindBoolean:
		return strings.EqualFold(text, canonical) || text == map[string]string{"false": "0", "true": "1"}[canonical]
	case t.IsNumeric():
		written, ok := new(big.Rat).SetString(strings.TrimSpace(text))
		value, isFinite := new(big.Rat).SetString(canonical)
		return ok && isFinite && written.Cmp(value) == 0
	case t.IsTemporal():
		return slices.Equal(timeFields(text), timeFields(canonical))
	default:
		return t.Kind == types.KindChar && strings.TrimRight(text, " ") == strings.TrimRight(canonical, " ")
	}
}

// timeFields returns the parts of a date or a timestamp, from the year to the fraction, without zeros that mean nothing.
func timeFields(text string) []string {
	text, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("- T:", r) })
	for i, field := range fields {
		fields[i] = strings.TrimLeft(field, "0")
	}
	const upToSeconds = 6
	return append(append(fields, make([]string, max(upToSeconds-len(fields), 0))...), strings.TrimRight(fraction, "0"))
}
