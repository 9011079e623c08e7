package planner

import (
	"math/big"
	"slices"
	"strings"

	"hivelite/internal/types"
)

// saysTheSame reports whether a text lost nothing in becoming a value of a type, which prints as canonical.
func saysTheSame(t types.Type, text, canonical string) bool {
	switch {
	case text == canonical || t.Kind == types.KindBoolean:
		return true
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
