package document

import (
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func xpathFunctions() []function.Declaration {
	declare := func(names, help, expression, result string, t types.Type) function.Declaration {
		d := function.DeclareScalar(names, "", help, "", result, 2, 2, bindXPath(t))
		d.Usage, d.Example = d.Names[0]+"(xml, expression)", d.Names[0]+"('<cart><n>2</n><n>5</n></cart>', '"+expression+"')"
		return d
	}
	const asNumber = "Returns the value of an XPath 1.0 expression as "
	return []function.Declaration{
		declare("xpath", "Returns the texts and attribute values that an XPath 1.0 expression selects. Elements are left out.",
			"cart/n/text()", `["2","5"]`, types.Array(types.String)),
		declare("xpath_string", "Returns the text of the first node that an XPath 1.0 expression selects, or its value as a string.",
			"cart/n[2]", "5", types.String),
		declare("xpath_boolean", "Tells whether an XPath 1.0 expression is true or selects a node.", "cart/n > 4", "true", types.Boolean),
		declare("xpath_short", asNumber+"a smallint, which is 0 if it is not a number.", "count(//n)", "2", types.SmallInt),
		declare("xpath_int", asNumber+"an int, which is 0 if it is not a number.", "sum(//n)", "7", types.Int),
		declare("xpath_long", asNumber+"a bigint, which is 0 if it is not a number.", "//n[1] * //n[2]", "10", types.BigInt),
		declare("xpath_float", asNumber+"a float, which is NaN if it is not a number.", "sum(//n) div 2", "3.5", types.Float),
		declare("xpath_double xpath_number", asNumber+"a double, which is NaN if it is not a number.", "//n div 8", "0.25", types.Double),
	}
}

// maxXPathLength bounds an expression, and with it how deep its parser and its evaluation recurse.
const maxXPathLength = 1 << 16

func bindXPath(result types.Type) function.ScalarBinder {
	// As in Hive, an expression that does not compile has no value.
	compile := func(source string) (func(focus, *vector.Vector, int), error) {
		if len(source) > maxXPathLength {
			return nil, diag.Errorf(diag.Unsupported, "an XPath expression is longer than %d bytes", maxXPathLength)
		}
		e, ok, unsupported := compileXPath(source)
		if unsupported != "" {
			return nil, diag.Errorf(diag.Unsupported, "XPath's %s is not supported", unsupported)
		}
		if !ok {
			return nil, nil
		}
		if result.Kind == types.KindArray && e.nodes == nil {
			return nil, diag.Errorf(diag.Execution, "the XPath expression '%s' has a value rather than nodes", source).
				WithHint("use xpath_string, xpath_boolean or xpath_number")
		}
		return setter(e, result), nil
	}
	return function.Fixed(result, func() kernel.Func {
		return function.EachRowWith(1, compile, func(set func(focus, *vector.Vector, int), args []*vector.Vector, out *vector.Vector, i int) error {
			if set == nil || args[0].Spans[i].Len == 0 {
				if result.Kind != types.KindArray {
					out.SetNull(i)
				}
				return nil
			}
			root, err := parseXML(args[0].Bytes(i))
			if err == nil {
				set(focus{root, 1, 1}, out, i)
			}
			return err
		})
	}, types.String)
}

// setter returns what stores the value of e, as type t, in a row.
func setter(e expr, t types.Type) func(f focus, out *vector.Vector, i int) {
	text, number, truth := e.asText(), e.asNumber(), e.asTruth()
	return func(f focus, out *vector.Vector, i int) {
		switch t.Layout() {
		case types.LayoutBool:
			out.Bools[i] = truth(f)
		case types.LayoutBytes:
			out.SetText(i, text(f))
		case types.LayoutFloat:
			out.Floats[i] = textform.RoundFloat(number(f), t.Bits())
		case types.LayoutInt:
			out.Ints[i] = function.Wrap(function.Truncate(number(f), max(32, t.Bits())), t.Bits())
		default:
			texts := out.Children[0]
			first := texts.Len
			for _, n := range e.nodes(f) {
				if n.kind > elementNode {
					texts.SetText(texts.Extend(1), n.text)
				}
			}
			out.SetRange(i, first, texts.Len)
		}
	}
}
