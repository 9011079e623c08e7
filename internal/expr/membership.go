package expr

import (
	"slices"

	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// membership returns the function that tests whether its argument is one of values.
func membership(values *vector.Vector) *kernel.Scalar {
	set := hashtable.New([]types.Type{values.Type})
	set.Insert([]*vector.Vector{values}, make([]int32, values.Len))
	hasNull := slices.Contains(values.Nulls, true)
	return &kernel.Scalar{Params: []types.Type{values.Type}, Result: types.Boolean, New: func() kernel.Func {
		var ids []int32
		return func(args []*vector.Vector, out *vector.Vector) error {
			ids = vector.Resize(ids, out.Len)
			set.Find(args, ids)
			for i, id := range ids {
				out.Bools[i] = id != hashtable.Missing
				if hasNull && id == hashtable.Missing {
					out.SetNull(i)
				}
			}
			return nil
		}
	}}
}
