package rcfile

import "hivelite/internal/types"

// Misreading says which binary cells of one type give other values when they are read as another.
type Misreading uint8

// The extents of a misreading.
const (
	NoCells Misreading = iota
	EmptyStrings
	AllCells
)

// Misreads returns the cells of LazyBinaryColumnarSerDe that a change of type spoils. They do not say what they hold.
func Misreads(from, to types.Type) Misreading {
	switch {
	case !encodedAlike(from, to):
		return AllCells
	case from.Kind == types.KindString && to.Kind != types.KindString:
		return EmptyStrings
	default:
		return NoCells
	}
}

func encodedAlike(from, to types.Type) bool {
	isBytes := func(t types.Type) bool { return t.IsText() || t.Kind == types.KindBinary }
	if from.Kind != to.Kind {
		return from.Kind == types.KindInt && to.Kind == types.KindBigInt || isBytes(from) && isBytes(to)
	}
	// A struct may gain or lose fields at its end.
	for i := range min(len(from.Fields), len(to.Fields)) {
		if !encodedAlike(from.Fields[i].Type, to.Fields[i].Type) {
			return false
		}
	}
	return true
}
