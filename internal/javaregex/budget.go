package javaregex

import "time"

const (
	// freeSteps is how often a search may backtrack or start again before it is watched. Lower, ordinary searches
	// would pay for the clock and the table of visits; higher, hopeless ones would go on for longer.
	freeSteps = 2000
	// stepsPerClockReading keeps the clock's cost out of sight. A step may scan the whole text, so
	// with more of them a long text would overshoot the limit.
	stepsPerClockReading = 64
	// maxVisitBits bounds the table of visits. A search that needs more relies on the time limit.
	maxVisitBits = 1 << 28
	// maxFrames bounds the points that regexp2 keeps to return to, and so its memory.
	maxFrames = 1 << 24
)

// budget bounds a search's backtracking. What follows an instruction depends on the position alone,
// so a second return to the same place must fail like the first. To skip those makes the time
// polynomial where Java's is exponential.
type budget struct {
	steps    int
	deadline time.Time
	visited  []uint64
}

func (b *budget) reset() { b.steps = 0 }

// exhausted is called for each step beyond freeSteps.
func (b *budget) exhausted() bool {
	if b.steps == freeSteps+1 {
		b.deadline, b.visited = time.Now().Add(TimeLimit), b.visited[:0]
	}
	return b.steps%stepsPerClockReading == 0 && time.Now().After(b.deadline)
}

// firstVisit notes a return to an instruction at pos, and reports whether it is the first.
func (b *budget) firstVisit(id, pos, instructions, textLength int) bool {
	size := instructions * (textLength + 1)
	if size > maxVisitBits {
		return true
	}
	if len(b.visited) == 0 {
		b.visited = append(b.visited, make([]uint64, size/64+1)...)
	}
	bit := pos*instructions + id
	word, mask := &b.visited[bit/64], uint64(1)<<(bit%64)
	first := *word&mask == 0
	*word |= mask
	return first
}
