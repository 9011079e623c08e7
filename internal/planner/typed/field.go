package typed

import (
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// FieldPrefix begins the Name of a plan.Call that takes a struct's field. The field's name follows.
const FieldPrefix = "."

// Field returns field f of a struct, or of each struct in an array.
func Field(e plan.Expr, f int) plan.Expr {
	t := e.DataType()
	if made, ok := e.(*plan.Call); ok && (made.Name == "struct" || made.Name == "named_struct") {
		argsPerField := len(made.Args) / len(t.Fields)
		return made.Args[(f+1)*argsPerField-1]
	}
	impl := &kernel.Scalar{Params: []types.Type{t}}
	var field types.Field
	if t.Kind == types.KindArray {
		field = t.Elem().Fields[f]
		impl.Result, impl.New = types.Array(field.Type), fieldOfEach(f, field.Type)
	} else {
		field = t.Fields[f]
		impl.Result, impl.New = field.Type, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			takeField(out, args[0], f)
			return nil
		})
	}
	return Fold(&plan.Call{Name: FieldPrefix + field.Name, Args: []plan.Expr{e}, Impl: impl})
}

func fieldOfEach(f int, t types.Type) func() kernel.Func {
	return func() kernel.Func {
		elements := vector.New(t)
		return func(args []*vector.Vector, out *vector.Vector) error {
			takeField(elements, args[0].Children[0], f)
			copy(out.Spans, args[0].Spans)
			out.BorrowChildren(elements)
			return nil
		}
	}
}

// takeField resets out to field f of structs, with NULL where the struct is.
func takeField(out, structs *vector.Vector, f int) {
	out.Share(structs.Children[f])
	out.MergeNulls(structs)
	out.Const = structs.Const
}
