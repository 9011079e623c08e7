package session

import (
	"sync/atomic"

	"hivelite/internal/exec/scan"
)

// Meter counts what a statement does. It may be read while the statement runs.
type Meter struct {
	Read scan.Progress
	// RowsWritten leaves out the rows of files that were loaded without being read.
	RowsWritten, FilesWritten, PartitionsWritten atomic.Int64

	waiting atomic.Pointer[string]
}

// SetWaiting says which lock the statement is waiting for, or with "" that it is not.
func (m *Meter) SetWaiting(what string) { m.waiting.Store(&what) }

// Waiting returns what SetWaiting was last told.
func (m *Meter) Waiting() string {
	if what := m.waiting.Load(); what != nil {
		return *what
	}
	return ""
}
