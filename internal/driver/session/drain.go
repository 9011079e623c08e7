package session

import (
	"fmt"

	"hivelite/internal/catalog"
	"hivelite/internal/warehouse"
)

// Drain returns a scratch file with all that a pipe gave. The pipe's writer may need the statement's locks, so
// the first call lets go of them, empties the pipe, and returns an error that has the statement tried afresh.
func (s *Statement) Drain(pipe catalog.Location) (warehouse.Entry, error) {
	if entry, ok := s.drained[pipe]; ok {
		return entry, nil
	}
	s.locks.Release()
	scratch, err := s.Warehouse.Scratch()
	if err != nil {
		return warehouse.Entry{}, err
	}
	file := warehouse.Join(scratch, fmt.Sprintf("pipe-%d/%s", len(s.drained), warehouse.Base(pipe)))
	change := s.Warehouse.Begin()
	defer change.Discard()
	change.Remove(file) // of a statement that failed
	if err := change.Copy(s.Ctx, pipe, file, warehouse.Refuse); err != nil {
		return warehouse.Entry{}, err
	}
	if _, err := change.Commit(s.Ctx); err != nil {
		return warehouse.Entry{}, err
	}
	if s.drained[pipe], err = s.Warehouse.Stat(file); err != nil {
		return warehouse.Entry{}, err
	}
	s.stale = true
	return warehouse.Entry{}, errStale
}
