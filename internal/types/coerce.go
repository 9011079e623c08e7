package types

import "strings"

// Common returns the type that both branches of a CASE, or two arguments of coalesce or array, are cast to.
func Common(a, b Type) (Type, bool) { return unify(a, b, commonPrimitive) }

// CommonForComparison returns the type in which a and b are compared.
func CommonForComparison(a, b Type) (Type, bool) { return unify(a, b, comparisonPrimitive) }

// CommonForUnion returns the type of a UNION's column. Like Hive, it does not mix numbers with strings.
func CommonForUnion(a, b Type) (Type, bool) { return unify(a, b, unionPrimitive) }

// Implicit reports whether a value of type from is accepted, without a CAST, where to is wanted.
func Implicit(from, to Type) bool {
	switch {
	case from.Kind == KindVoid:
		return true
	case from.IsNested() || to.IsNested():
		if from.Kind != to.Kind || len(from.Fields) != len(to.Fields) {
			return false
		}
		for i, f := range from.Fields {
			if !Implicit(f.Type, to.Fields[i].Type) {
				return false
			}
		}
		return true
	case to.IsText():
		return from.IsText() || from.IsNumeric() || from.IsTemporal()
	case from.IsText():
		return to.Kind == KindDouble
	case from.IsNumeric() && to.IsNumeric():
		return from.Kind <= to.Kind
	default:
		return from.Kind == to.Kind
	}
}

// AsDecimal returns the decimal type that Hive gives to values of t when they meet a decimal.
func (t Type) AsDecimal() Type {
	switch t.Kind {
	case KindDecimal:
		return t
	case KindVoid:
		return Decimal(1, 0)
	case KindTinyInt:
		return Decimal(3, 0)
	case KindSmallInt:
		return Decimal(5, 0)
	case KindInt:
		return Decimal(10, 0)
	case KindBigInt:
		return Decimal(19, 0)
	default:
		return Decimal(MaxPrecision, 18)
	}
}

// IsExact reports whether t is an integer or decimal type.
func (t Type) IsExact() bool { return t.IsInteger() || t.Kind == KindDecimal }

// Bits returns the width of an integer or floating-point type, and 64 for any other.
func (t Type) Bits() int {
	switch t.Kind {
	case KindTinyInt:
		return 8
	case KindSmallInt:
		return 16
	case KindInt, KindFloat:
		return 32
	default:
		return 64
	}
}

// unify applies a rule for primitive types of different kinds to any two types, part by part.
func unify(a, b Type, rule func(a, b Type) (Type, bool)) (Type, bool) {
	switch {
	case b.Kind == KindVoid:
		return a, true
	case a.Kind == KindVoid:
		return b, true
	case a.IsNested() || b.IsNested():
		return unifyNested(a, b, rule)
	case a.IsNumeric() && b.IsNumeric():
		return widerNumber(a, b), true
	case a.Kind == b.Kind:
		a.Length = max(a.Length, b.Length)
		return a, true
	case a.IsText() && b.IsText():
		return String, true
	case a.IsTemporal() && b.IsTemporal():
		return Timestamp, true
	}
	if t, ok := rule(a, b); ok {
		return t, true
	}
	return rule(b, a)
}

func unifyNested(a, b Type, rule func(a, b Type) (Type, bool)) (Type, bool) {
	if a.Kind != b.Kind || len(a.Fields) != len(b.Fields) {
		return Void, false
	}
	fields := make([]Field, len(a.Fields))
	for i, f := range a.Fields {
		t, ok := unify(f.Type, b.Fields[i].Type, rule)
		if !ok || !strings.EqualFold(f.Name, b.Fields[i].Name) {
			return Void, false
		}
		fields[i] = Field{Name: f.Name, Type: t}
	}
	return Type{Kind: a.Kind, Fields: fields}, true
}

func widerNumber(a, b Type) Type {
	if kind := max(a.Kind, b.Kind); kind != KindDecimal {
		return Type{Kind: kind}
	}
	a, b = a.AsDecimal(), b.AsDecimal()
	whole := max(a.Precision-a.Scale, b.Precision-b.Scale)
	scale := min(max(a.Scale, b.Scale), MaxPrecision-whole)
	return Decimal(whole+scale, scale)
}

func commonPrimitive(a, b Type) (Type, bool) {
	return String, a.IsText() && (b.IsNumeric() || b.IsTemporal())
}

func comparisonPrimitive(a, b Type) (Type, bool) {
	switch {
	case a.IsText() && b.IsTemporal():
		return b, true
	case a.IsNumeric() && b.Kind == KindDate:
		return String, true
	}
	return Double, a.IsNumeric() && (b.IsText() || b.Kind == KindTimestamp)
}

func unionPrimitive(Type, Type) (Type, bool) { return Void, false }
