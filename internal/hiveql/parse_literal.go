package hiveql

import (
	"encoding/hex"
	"strconv"
	"strings"

	"hivelite/internal/charset"
	"hivelite/internal/diag"
)

// literal parses a constant, or returns nil if none comes next.
func (p *parser) literal() *Literal {
	at, t := p.here(), p.peek(0)
	switch {
	case t.Kind == NumberToken:
		return numberLiteral(at, p.take().Text)
	case t.Kind == StringToken:
		return &Literal{at, StringLiteral, p.string()}
	case t.Kind == CharsetToken:
		return &Literal{at, StringLiteral, p.charsetString()}
	case t.key == "null":
		p.take()
		return &Literal{At: at}
	case t.is("true", "false"):
		return &Literal{at, BooleanLiteral, p.take().key}
	case t.is("date", "timestamp") && p.peek(1).Kind == StringToken:
		kind := DateLiteral
		if p.take().key == "timestamp" {
			kind = TimestampLiteral
		}
		return &Literal{At{span(at.Pos, p.peek(0).Pos)}, kind, p.string()}
	default:
		return nil
	}
}

// constant parses a literal, in which a number may have a sign.
func (p *parser) constant() *Literal {
	negative := p.peek(1).Kind == NumberToken && p.acceptAny("-", "+") == "-"
	literal := p.literal()
	if literal == nil {
		err := p.expected("a constant")
		if p.peek(0).Kind == WordToken && p.peek(1).key != "(" {
			err.Hint = "a string needs quotes"
		}
		panic(err)
	}
	if negative {
		literal.Text = "-" + literal.Text
	}
	return literal
}

func numberLiteral(at At, text string) *Literal {
	digits := strings.TrimRight(text, "bdlsyBDLSY")
	literal := &Literal{at, NumberLiteral, digits}
	switch strings.ToLower(text[len(digits):]) {
	case "y":
		literal.Kind = TinyIntLiteral
	case "s":
		literal.Kind = SmallIntLiteral
	case "l":
		literal.Kind = BigIntLiteral
	case "bd":
		literal.Kind = DecimalLiteral
	case "d":
		literal.Kind = DoubleLiteral
	default:
		if digitsLength(digits) == len(digits) {
			literal.Kind = IntegerLiteral
		}
	}
	return literal
}

// charsetString parses _UTF-8 'text' or _UTF-8 0x74657874, and decodes the bytes.
func (p *parser) charsetString() string {
	name := p.peek(0).Text[1:]
	encoding := charset.Lookup(name)
	if encoding == nil {
		panic(p.unsupported("the character set "+name).WithHint("the known ones are %s", charset.Known))
	}
	pos := p.take().Pos
	var encoded []byte
	var err error
	if t := p.peek(0); t.Kind == StringToken {
		encoded = []byte(p.string())
	} else if encoded, err = hex.DecodeString(strings.TrimPrefix(t.key, "0x")); err == nil {
		p.take()
	} else {
		panic(p.expected("pairs of hexadecimal digits"))
	}
	decoded, err := encoding.NewDecoder().Bytes(encoded)
	if err != nil {
		panic(diag.Errorf(diag.Semantic, "the literal is not %s text: %w", name, err).At(pos))
	}
	return string(decoded)
}

// intervalUnit returns the unit that a word names, in the singular or the plural.
func intervalUnit(word string) (IntervalUnit, bool) {
	for i, name := range [...]string{"year", "month", "day", "hour", "minute", "second"} {
		if strings.TrimSuffix(word, "s") == name {
			return Years + IntervalUnit(i), true
		}
	}
	return 0, false
}

func isWeek(word string) bool { return word == "week" || word == "weeks" }

// withUnit makes an interval of a string or a plain number that a unit follows, as in 30 DAYS.
func (p *parser) withUnit(value *Literal) Expr {
	if value.Kind != StringLiteral && value.Kind != IntegerLiteral && value.Kind != NumberLiteral {
		return value
	}
	if _, ok := intervalUnit(p.peek(0).key); !ok {
		return value
	}
	return p.intervalOf(value.At, value)
}

// atInterval tells the keyword INTERVAL from a column of that name.
func (p *parser) atInterval() bool {
	next := p.peek(1)
	if next.is("-", "+") {
		_, hasUnit := intervalUnit(p.peek(3).key)
		return p.peek(2).Kind == NumberToken && hasUnit
	}
	return next.Kind == StringToken || next.Kind == NumberToken || next.key == "("
}

func (p *parser) interval() *Interval {
	at := At{p.take().Pos}
	if p.accept("(") {
		value := p.expr()
		p.expect(")")
		return p.intervalOf(at, value)
	}
	value := p.constant()
	// INTERVAL '3 days' has its unit inside the string.
	if amount, word, ok := strings.Cut(value.Text, " "); ok {
		if unit, ok := intervalUnit(strings.ToLower(word)); ok {
			value.Text = amount
			return &Interval{at, value, unit}
		}
	}
	return p.intervalOf(at, value)
}

// intervalOf parses the unit that follows value.
func (p *parser) intervalOf(at At, value Expr) *Interval {
	if isWeek(p.peek(0).key) {
		p.take()
		return &Interval{at, weeksAsDays(at, value), Days}
	}
	unit, ok := intervalUnit(p.peek(0).key)
	if !ok {
		panic(p.expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND"))
	}
	p.take()
	switch {
	case unit == Years && p.accept("to"):
		p.expectAny("month", "months")
		unit = YearToMonth
	case unit == Days && p.accept("to"):
		p.expectAny("second", "seconds")
		unit = DayToSecond
	}
	return &Interval{at, value, unit}
}

func weeksAsDays(at At, weeks Expr) Expr {
	if literal, ok := weeks.(*Literal); ok {
		if n, err := strconv.ParseInt(literal.Text, 10, 32); err == nil {
			return &Literal{literal.At, StringLiteral, strconv.FormatInt(7*n, 10)}
		}
	}
	return call(at, "*", weeks, &Literal{at, IntegerLiteral, "7"})
}
