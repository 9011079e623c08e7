package document

import (
	"github.com/antchfx/xpath"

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

func bindXPath(result types.Type) function.ScalarBinder {
	conversion := "number"
	switch result.Kind {
	case types.KindArray:
		conversion = ""
	case types.KindString, types.KindBoolean:
		conversion = result.Kind.String()
	}
	// As in Hive, an expression that does not compile has no value.
	compile := func(source string) (*xpath.Expr, error) {
		expr, _ := xpath.Compile(source)
		if expr != nil && conversion != "" {
			expr, _ = xpath.Compile(conversion + "(" + source + ")")
		}
		return expr, nil
	}
	return function.Fixed(result, func() kernel.Func {
		return function.EachRowWith(1, compile, func(expr *xpath.Expr, args []*vector.Vector, out *vector.Vector, i int) error {
			if expr == nil || args[0].Spans[i].Len == 0 {
				if result.Kind != types.KindArray {
					out.SetNull(i)
				}
				return nil
			}
			root, err := parseXML(args[0].Bytes(i))
			if err != nil {
				return err
			}
			return evaluate(expr, root, out, i)
		})
	}, types.String)
}

func evaluate(expr *xpath.Expr, root *node, out *vector.Vector, i int) (err error) {
	// The library reports a value of the wrong type by panicking.
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.Errorf(diag.Execution, "the XPath expression '%s' cannot be evaluated: %v", expr, cause)
		}
	}()
	value := expr.Evaluate(&cursor{node: root})
	switch out.Layout() {
	case types.LayoutBool:
		out.Bools[i] = value.(bool)
	case types.LayoutBytes:
		out.SetText(i, value.(string))
	case types.LayoutFloat:
		out.Floats[i] = textform.RoundFloat(value.(float64), out.Type.Bits())
	case types.LayoutInt:
		out.Ints[i] = function.Wrap(function.Truncate(value.(float64), max(32, out.Type.Bits())), out.Type.Bits())
	default:
		nodes, ok := value.(*xpath.NodeIterator)
		if !ok {
			return diag.Errorf(diag.Execution, "the XPath expression '%s' selects no nodes, but has a value", expr).
				WithHint("use xpath_string, xpath_boolean or xpath_number")
		}
		texts := out.Children[0]
		first := texts.Len
		for nodes.MoveNext() {
			if kind := nodes.Current().NodeType(); kind != xpath.ElementNode && kind != xpath.RootNode {
				texts.SetText(texts.Extend(1), nodes.Current().Value())
			}
		}
		out.SetRange(i, first, texts.Len)
	}
	return nil
}
