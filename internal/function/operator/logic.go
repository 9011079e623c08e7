package operator

import (
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func onBoolean(c function.Call, f kernel.Func) (kernel.Scalar, error) {
	if !types.Implicit(c.Args[0].Type, types.Boolean) {
		return kernel.Scalar{}, c.Mismatch(0, "a boolean")
	}
	return kernel.Scalar{Params: []types.Type{types.Boolean}, Result: types.Boolean, New: function.Stateless(f)}, nil
}

func bindNot(c function.Call) (kernel.Scalar, error) {
	return onBoolean(c, func(args []*vector.Vector, out *vector.Vector) error {
		results := out.Bools
		for i, x := range args[0].Bools[:len(results)] {
			results[i] = !x
		}
		return nil
	})
}

// nullTest binds the test that gives ifNull for NULL.
func nullTest(ifNull bool) function.ScalarBinder {
	test := function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := out.Bools
		clear(results)
		copy(results, args[0].Nulls)
		if !ifNull {
			for i, null := range results {
				results[i] = !null
			}
		}
		return nil
	})
	return func(c function.Call) (kernel.Scalar, error) {
		return kernel.Scalar{Params: c.Types(), Result: types.Boolean, New: test, SeesNulls: true}, nil
	}
}

// truthTest binds the test that gives ifMatch for the value wanted, and the opposite otherwise.
//
//go:noinline
func truthTest(wanted, ifMatch bool) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		s, err := onBoolean(c, func(args []*vector.Vector, out *vector.Vector) error {
			for i, x := range args[0].Bools {
				out.Bools[i] = (x == wanted && !args[0].IsNull(i)) == ifMatch
			}
			return nil
		})
		s.SeesNulls = true
		return s, err
	}
}
