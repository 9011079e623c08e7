package hiveql

import (
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/types"
)

// ParseType parses a type as it is written in DDL or printed by types.Type.String.
func ParseType(text string) (types.Type, error) {
	if t, ok := simpleType(text); ok {
		return t, nil
	}
	return parse(quoteFieldNames(text), (*parser).dataType)
}

// quoteFieldNames puts back quotes around the names in a printed struct type, which may hold
// spaces, dashes and the like.
func quoteFieldNames(text string) string {
	if strings.Contains(text, "`") {
		return text
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, ":")
		if !found {
			return b.String() + text
		}
		start := strings.LastIndexAny(before, "<,") + 1
		b.WriteString(before[:start] + QuoteName(strings.TrimSpace(before[start:])) + ":")
		text = after
	}
}

func simpleType(name string) (types.Type, bool) {
	switch name {
	case "integer":
		return types.Int, true
	case "real":
		return types.Float, true
	}
	for kind := types.KindVoid; kind < types.KindArray; kind++ {
		if kind.String() == name {
			return types.Type{Kind: kind}, kind != types.KindDecimal && kind != types.KindVarchar && kind != types.KindChar
		}
	}
	return types.Type{}, false
}

func (p *parser) dataType() types.Type {
	defer p.leave(p.enter())
	if t, ok := simpleType(p.peek(0).key); ok {
		p.take()
		if t.Kind == types.KindDouble {
			p.accept("precision")
		}
		if t.Kind == types.KindTimestamp && (p.at("with", "local") || p.at("with", "time")) {
			panic(p.unsupported("timestamps with a time zone").WithHint("use TIMESTAMP, with from_utc_timestamp and to_utc_timestamp"))
		}
		if t.IsNumeric() && p.at("(") {
			panic(p.errorf("%s takes no size", strings.ToUpper(t.String())).WithHint("for a fixed number of digits, use DECIMAL(precision, scale)"))
		}
		return t
	}
	pos := p.peek(0).Pos
	switch p.acceptAny("decimal", "numeric", "dec", "varchar", "char", "array", "map", "struct") {
	case "decimal", "numeric", "dec":
		return p.decimalType(pos)
	case "varchar":
		return types.Varchar(p.length("varchar", types.MaxVarcharLength))
	case "char":
		return types.Char(p.length("char", types.MaxCharLength))
	case "array":
		p.expect("<")
		elem := p.dataType()
		p.expect(">")
		return types.Array(elem)
	case "map":
		return p.mapType()
	case "struct":
		p.expect("<")
		fields := list(p, p.structField)
		p.expect(">")
		return types.Struct(fields...)
	default:
		panic(p.notAType())
	}
}

func (p *parser) notAType() *diag.Error {
	p.mayFollow("tinyint", "smallint", "int", "bigint", "boolean", "float", "double", "string", "binary", "date", "timestamp")
	err := p.expected("a type")
	switch p.peek(0).key {
	case "uniontype":
		return p.unsupported("UNIONTYPE").WithHint("use a STRUCT with one field for each alternative")
	case "datetime":
		return err.WithHint("use TIMESTAMP")
	case "text", "varchar2", "nvarchar":
		return err.WithHint("use STRING")
	case "long":
		return err.WithHint("use BIGINT")
	case "bool":
		return err.WithHint("use BOOLEAN")
	default:
		return err
	}
}

func (p *parser) decimalType(pos diag.Pos) types.Type {
	precision, scale := 10, 0
	if p.accept("(") {
		precision = p.smallCount()
		if p.accept(",") {
			scale = p.smallCount()
		}
		p.expect(")")
	}
	if precision < 1 || precision > types.MaxPrecision {
		panic(diag.Errorf(diag.Semantic, "decimal precision %d is out of the allowed range [1, %d]", precision, types.MaxPrecision).At(pos))
	}
	if scale > precision {
		panic(diag.Errorf(diag.Semantic, "decimal scale must be less than or equal to precision").At(pos))
	}
	return types.Decimal(precision, scale)
}

func (p *parser) length(kind string, most int) int {
	if !p.accept("(") {
		panic(p.expected("a length in parentheses").WithHint("write %s(20), say, or STRING for any length", strings.ToUpper(kind)))
	}
	pos, length := p.peek(0).Pos, p.smallCount()
	if length < 1 || length > most {
		panic(diag.Errorf(diag.Semantic, "%s length %d is out of the allowed range [1, %d]", kind, length, most).At(pos))
	}
	p.expect(")")
	return length
}

func (p *parser) mapType() types.Type {
	p.expect("<")
	if p.peek(0).is("array", "map", "struct") {
		panic(p.expected("a primitive type for the keys"))
	}
	key := p.dataType()
	p.expect(",")
	value := p.dataType()
	p.expect(">")
	return types.Map(key, value)
}

// structField keeps the letter case of the name, as Hive does.
func (p *parser) structField() types.Field {
	name := p.peek(0)
	p.ident()
	p.expect(":")
	field := types.Field{Name: name.Name(), Type: p.dataType()}
	p.stringAfter("comment")
	return field
}
