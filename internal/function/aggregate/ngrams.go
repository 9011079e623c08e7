package aggregate

import (
	"bytes"
	"cmp"
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// maxGram bounds the n of ngrams, which is more words than any sentence has.
const maxGram = 1 << 16

func bindNGrams(c function.Call) (kernel.Aggregate, error) {
	n, ok := c.ConstantInt(1)
	if !ok || n < 1 || n > maxGram {
		return kernel.Aggregate{}, c.Errorf("n must be a constant integer from 1 to %d", maxGram)
	}
	context := vector.New(types.String)
	context.ResetNull(int(n))
	return countingGrams(c, context)
}

func bindContextNGrams(c function.Call) (kernel.Aggregate, error) {
	arg := c.Args[1]
	if arg.Value == nil || arg.Value.IsNull(0) || arg.Type.Kind != types.KindArray || arg.Type.Elem().IsNested() {
		return kernel.Aggregate{}, c.Mismatch(1, "a constant array of strings")
	}
	context := arg.Value.Children[0].Slice(arg.Value.Range(0)).Clone()
	if !slices.Contains(context.Nulls, true) || !context.Type.IsText() && slices.Contains(context.Nulls, false) {
		return kernel.Aggregate{}, c.Errorf("the context must hold strings, and at least one NULL")
	}
	return countingGrams(c, context)
}

// countingGrams counts exactly, so it has no use for Hive's precision factor.
func countingGrams(c function.Call, context *vector.Vector) (kernel.Aggregate, error) {
	words := types.Array(types.String)
	params := c.Types()
	switch t := params[0]; {
	case t.Kind != types.KindArray:
		return kernel.Aggregate{}, c.Mismatch(0, "an array of strings, or an array of those")
	case t.Elem().Kind == types.KindArray:
		params[0] = types.Array(words)
	default:
		params[0] = words
	}
	k, ok := c.ConstantInt(2)
	if !ok || k < 1 {
		return kernel.Aggregate{}, c.Errorf("k must be a constant integer of at least 1")
	}
	result := types.Array(types.Struct(types.Field{Name: "ngram", Type: words}, types.Field{Name: "estfrequency", Type: types.Double}))
	a := collecting(words, true, result, mostFrequent(int(k)))
	newCollector := a.New
	a.Params = params
	a.New = func() kernel.Accumulator {
		return &gramCounter{Accumulator: newCollector(), context: context, grams: vector.New(words)}
	}
	return a, nil
}

func mostFrequent(k int) finisher {
	return func(c *collector, groups []int32, out *vector.Vector) {
		for i, g := range groups {
			rows := c.rowsOf(g)
			if len(rows) == 0 {
				out.SetNull(i)
			}
			slices.SortFunc(rows, func(a, b int32) int {
				return cmp.Or(cmp.Compare(c.counts[b], c.counts[a]), vector.Compare(c.values, int(a), c.values, int(b)))
			})
			rows = rows[:min(k, len(rows))]
			from, fields := out.Children[0].Extend(len(rows)), out.Children[0].Children
			out.SetRange(i, from, from+len(rows))
			for j, row := range rows {
				fields[0].Set(from+j, c.values, int(row))
				fields[1].Floats[from+j] = float64(c.counts[row])
			}
		}
	}
}

// gramCounter passes on the words that fill the NULLs of context, wherever its other words match.
type gramCounter struct {
	kernel.Accumulator
	context, grams *vector.Vector
	owners         []int32
}

func (n *gramCounter) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	n.grams.Reset(0)
	n.owners = n.owners[:0]
	for i, g := range groups {
		n.scan(args[0], i, g)
	}
	return n.Accumulator.Update(n.owners, []*vector.Vector{n.grams}, first)
}

func (n *gramCounter) scan(v *vector.Vector, i int, group int32) {
	if v.IsNull(i) {
		return
	}
	words := v.Children[0]
	for at, end := v.Range(i); at < end; at++ {
		if words.Type.IsNested() {
			n.scan(words, at, group)
		} else if at+n.context.Len <= end && n.matches(words, at) {
			n.addGram(words, at)
			n.owners = append(n.owners, group)
		}
	}
}

func (n *gramCounter) matches(words *vector.Vector, at int) bool {
	for j, blank := range n.context.Nulls {
		if !blank && (words.IsNull(at+j) || !bytes.Equal(n.context.Bytes(j), words.Bytes(at+j))) {
			return false
		}
	}
	return true
}

func (n *gramCounter) addGram(words *vector.Vector, at int) {
	filled := n.grams.Children[0]
	from := filled.Len
	for j, blank := range n.context.Nulls {
		if blank {
			filled.Append(words, at+j, at+j+1)
		}
	}
	n.grams.SetRange(n.grams.Extend(1), from, filled.Len)
}
