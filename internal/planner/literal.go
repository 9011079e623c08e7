package planner

import (
	"strconv"
	"strings"

	"hivelite/internal/decimal"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func literal(l *hiveql.Literal) (plan.Expr, error) {
	switch l.Kind {
	case hiveql.NullLiteral:
		return typed.Null(types.Void), nil
	case hiveql.BooleanLiteral:
		return typed.Bool(l.Text == "true"), nil
	case hiveql.StringLiteral:
		return typed.Text(l.Text), nil
	case hiveql.DateLiteral:
		if days, ok := textform.ParseDate([]byte(l.Text)); ok {
			return typed.Int(types.Date, days), nil
		}
		return nil, refuse(l, 0, "Unable to convert '%s' to a date", l.Text).WithHint("write DATE 'yyyy-mm-dd'")
	case hiveql.TimestampLiteral:
		if t, ok := textform.CastTimestamp([]byte(l.Text)); ok {
			return &plan.Literal{Value: vector.OfWides(types.Timestamp, t)}, nil
		}
		return nil, refuse(l, 0, "Unable to convert '%s' to a timestamp", l.Text).WithHint("write TIMESTAMP 'yyyy-mm-dd hh:mm:ss'")
	default:
		if v := number(l.Kind, l.Text); v != nil {
			return &plan.Literal{Value: v}, nil
		}
		return nil, refuse(l, codeInvalidNumber, "Invalid numerical constant '%s'", l.Text)
	}
}

// number returns a numeric literal in the narrowest type that Hive allows for its spelling, or nil.
func number(kind hiveql.LiteralKind, text string) *vector.Vector {
	var widths []types.Type
	switch kind {
	case hiveql.TinyIntLiteral:
		widths = []types.Type{types.TinyInt}
	case hiveql.SmallIntLiteral:
		widths = []types.Type{types.SmallInt}
	case hiveql.BigIntLiteral:
		widths = []types.Type{types.BigInt}
	case hiveql.IntegerLiteral:
		widths = []types.Type{types.Int, types.BigInt}
	default:
	}
	for _, t := range widths {
		if x, err := strconv.ParseInt(text, 10, t.Bits()); err == nil {
			return vector.OfInts(t, x)
		}
	}
	if len(widths) == 1 {
		return nil
	}
	if kind == hiveql.DecimalLiteral || kind != hiveql.DoubleLiteral && !hasExponent(text) {
		if v := exactDecimal(text); v != nil {
			return v
		}
		if kind == hiveql.DecimalLiteral {
			return vector.Null(types.Decimal(1, 0))
		}
	}
	x, ok := textform.ParseFloat([]byte(text), 64)
	if !ok {
		return nil
	}
	return vector.OfFloats(types.Double, x)
}

// exactDecimal returns text as a decimal with no more digits than it needs, or nil if it is too large.
func exactDecimal(text string) *vector.Vector {
	for scale := types.MaxPrecision; scale >= 0; scale-- {
		x, ok := decimal.Parse([]byte(text), types.MaxPrecision, scale)
		if !ok {
			continue
		}
		x, scale = decimal.Trim(x, scale)
		precision := max(scale, 1)
		for !decimal.Fits(x, precision) {
			precision++
		}
		v := vector.New(types.Decimal(precision, scale))
		v.Reset(1)
		v.SetDecimal(0, x)
		return v
	}
	return nil
}

// signed returns e as one literal if it is one, or a minus before a number.
func signed(e hiveql.Expr) (*hiveql.Literal, bool) {
	if call, ok := e.(*hiveql.Call); ok && call.Name == "negative" && len(call.Args) == 1 {
		l, ok := call.Args[0].(*hiveql.Literal)
		if !ok || !isNumber(l) {
			return nil, false
		}
		return &hiveql.Literal{At: call.At, Kind: l.Kind, Text: "-" + l.Text}, true
	}
	l, ok := e.(*hiveql.Literal)
	return l, ok
}

func isNumber(l *hiveql.Literal) bool {
	return l.Kind >= hiveql.IntegerLiteral && l.Kind <= hiveql.DoubleLiteral
}

func hasExponent(number string) bool { return strings.ContainsAny(number, "eE") }
