// Package memory keeps the one budget that a statement's joins, aggregates, sorts, windows and
// writers draw on. It only counts: a holder that is refused must spill or do with less.
package memory

import "sync/atomic"

// Budget is a number of bytes that goroutines share.
type Budget struct {
	whole      *Budget // that this is a share of, or nil
	limit      int64
	used, peak atomic.Int64
}

// NewBudget returns a budget of limit bytes. One of 0 bytes refuses everything, which forces spilling.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Share returns one statement's view of a budget that several draw on. It counts what the statement holds,
// so that Leave can give all of that back, however the statement ended.
func (b *Budget) Share() *Budget { return &Budget{whole: b, limit: b.limit} }

// Leave ends a Share, when nothing is using it. It does nothing to any other budget.
func (b *Budget) Leave() {
	if b.whole != nil {
		b.whole.Release(b.Used())
		b.whole = nil
	}
}

// Limit returns the size of the budget.
func (b *Budget) Limit() int64 { return b.limit }

// Used returns the bytes that are reserved now.
func (b *Budget) Used() int64 { return b.used.Load() }

// Peak returns the most bytes that were ever reserved at once.
func (b *Budget) Peak() int64 { return b.peak.Load() }

// Reserve takes n bytes, unless that would exceed the limit.
func (b *Budget) Reserve(n int64) bool {
	if b.whole != nil {
		granted := b.whole.Reserve(n)
		if granted {
			b.notePeak(b.used.Add(n))
		}
		return granted
	}
	for {
		used := b.used.Load()
		if used+n > b.limit {
			return false
		}
		if b.used.CompareAndSwap(used, used+n) {
			b.notePeak(used + n)
			return true
		}
	}
}

// Force takes n bytes even beyond the limit, for memory without which no progress can be made.
// Others are then refused sooner.
func (b *Budget) Force(n int64) {
	if b.notePeak(b.used.Add(n)); b.whole != nil {
		b.whole.Force(n)
	}
}

// Release gives back n bytes.
func (b *Budget) Release(n int64) { b.Force(-n) }

func (b *Budget) notePeak(used int64) {
	for peak := b.peak.Load(); used > peak && !b.peak.CompareAndSwap(peak, used); {
		peak = b.peak.Load()
	}
}

// Reservation is the part of a budget that stands for one growing structure. It is not safe for
// concurrent use.
type Reservation struct {
	budget *Budget
	size   int64
}

// NewReservation returns a reservation of no bytes.
func (b *Budget) NewReservation() Reservation { return Reservation{budget: b} }

// Size returns the bytes reserved.
func (r *Reservation) Size() int64 { return r.size }

// Resize makes the reservation size bytes, unless that is more than the budget has left.
func (r *Reservation) Resize(size int64) bool {
	if size <= r.size {
		r.budget.Release(r.size - size)
	} else if !r.budget.Reserve(size - r.size) {
		return false
	}
	r.size = size
	return true
}

// Force makes the reservation size bytes, even beyond the limit.
func (r *Reservation) Force(size int64) {
	r.budget.Force(size - r.size)
	r.size = size
}

// Release gives back all of the reservation, which can be used again.
func (r *Reservation) Release() { r.Force(0) }
