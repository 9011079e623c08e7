package dynpart

import (
	"slices"
	"unsafe"

	"hivelite/internal/flow"
	"hivelite/internal/vector"
)

const (
	// runBytes is the size at which a run is closed. With less, a flush gathers from more places; with
	// more, each worker keeps more memory half used.
	runBytes = 1 << 20
	// runWeight closes a run of rows that pack very well. Blocks are cut between runs, so with more they
	// would miss their size by more.
	runWeight = 4 * runBytes
)

// run is consecutive rows of one piece, in stretches that each belong to one file. A stretch is lines of
// text, or columns as package spill packs them; either way a flush reads it from one place in memory.
type run struct {
	data      []byte
	stretches []stretch
	// weight is about how many bytes the rows take as the writer gets them.
	weight   int64
	reserved int64 // of the budget
}

// stretch starts where the one before it ends.
type stretch struct {
	file      *file
	end, rows uint32
}

// part is a stretch as its file sees it.
type part struct {
	data   []byte
	weight int64
}

// makeRoom lets n more bytes be appended without moving the data.
func (r *run) makeRoom(n int) {
	room := len(r.data) + n
	if room <= cap(r.data) {
		return
	}
	// A run that has outgrown a few rows is likely to be filled, and then ends with a batch like this one.
	if room > runBytes/16 {
		room = max(room, runBytes+n+n/4)
	}
	r.data = vector.Reserve(r.data, room-len(r.data))
}

// add notes that the data up to end is some more rows for a file.
func (r *run) add(f *file, end int, rows int32) {
	if last := len(r.stretches) - 1; last >= 0 && r.stretches[last].file == f {
		r.stretches[last].end = uint32(end)
		r.stretches[last].rows += uint32(rows)
		return
	}
	r.stretches = append(r.stretches, stretch{file: f, end: uint32(end), rows: uint32(rows)})
}

func (r *run) isFull(t flow.Thresholds) bool {
	return len(r.data) >= runBytes || r.weight >= t.Of(runWeight)
}

// memory counts the parts that the run will be cut into as well.
func (r *run) memory() int64 {
	return int64(cap(r.data) + cap(r.stretches)*int(unsafe.Sizeof(stretch{})) + len(r.stretches)*int(unsafe.Sizeof(part{})))
}

func (r *run) reset() { r.data, r.stretches, r.weight = r.data[:0], r.stretches[:0], 0 }

// clone returns a copy of r in no more memory than it needs.
func (r *run) clone() *run {
	return &run{data: slices.Clone(r.data), stretches: slices.Clone(r.stretches), weight: r.weight}
}

// takeRun returns an empty run.
func (s *Sink) takeRun() *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		return &run{}
	}
	r := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return r
}

// account reserves the memory of a run that is being closed, and reports whether the budget had room for it.
func (s *Sink) account(r *run) bool {
	growth := max(r.memory()-r.reserved, 0)
	fits := s.options.Budget.Reserve(growth)
	if !fits {
		s.options.Budget.Force(growth)
	}
	r.reserved += growth
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved += growth
	return fits
}

// recycle keeps runs that have been flushed for more rows. It frees those that are too small to be worth
// it, and all while the budget is exceeded.
func (s *Sink) recycle(runs []*run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range runs {
		if budget := s.options.Budget; r.reserved < runBytes || budget.Used() > budget.Limit() {
			budget.Release(r.reserved)
			s.reserved -= r.reserved
			continue
		}
		r.reset()
		s.spare = append(s.spare, r)
	}
}
