package flow

// Thresholds says where the sizes lie from which the planner, an operator or a format takes another way.
// Most lie at thousands of rows or more, beyond the inputs of most tests.
type Thresholds uint8

const (
	// Tuned leaves each size where it serves speed best.
	Tuned Thresholds = iota
	// Zero sends even a few rows down every fast path, in as many pieces, runs, blocks and pages as can be.
	Zero
)

// Of returns a size as it is to be used. Every constant that chooses between two ways goes through it.
func (t Thresholds) Of(tuned int64) int64 {
	if t == Zero {
		return 0
	}
	return tuned
}

// Count is Of for a number of rows or other things, of which there must be at least some.
func (t Thresholds) Count(tuned, least int) int { return max(int(t.Of(int64(tuned))), least) }
