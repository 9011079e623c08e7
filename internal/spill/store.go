// Package spill sets rows aside in a compact form: in memory while the budget allows, and on disk after that.
//
// A block is a row count, then each column:
//
//	column    0, or 1 and a byte for each row that says whether it is NULL; then by layout
//	boolean   a byte for each row
//	integer   numbers
//	float     8 bytes for each row
//	wide      numbers (the high halves), numbers (the low halves)
//	string    numbers (the lengths), then the bytes
//	list      numbers (the lengths), then each child as a column
//	struct    each field as a column
//	numbers   the least (8 bytes), a width (0, 1, 2, 4 or 8), then each one's excess in that many bytes
//
// Blocks never outlive the process that wrote them, so they carry no types, version or checksum.
package spill

import (
	"bytes"
	"os"
	"sync"

	"hivelite/internal/diag"
	"hivelite/internal/memory"
	"hivelite/internal/vector"
)

// Store holds byte strings until it is closed. It is safe for concurrent use.
type Store struct {
	folder   string
	budget   *memory.Budget
	resident int64

	mu       sync.Mutex
	held     memory.Reservation
	file     *os.File
	fileSize int64
}

// Extent is some bytes in a Store.
type Extent struct {
	data         []byte // nil if they are on disk
	offset, size int64
}

// Size returns the number of bytes.
func (e Extent) Size() int64 { return e.size }

// Slice returns the bytes from up to to.
func (e Extent) Slice(from, to int64) Extent {
	if e.data != nil {
		e.data = e.data[from:to]
	}
	return Extent{data: e.data, offset: e.offset + from, size: to - from}
}

// NewStore returns a store that keeps up to resident bytes in memory and the rest in folder. It takes a quarter
// of the budget at most, and only while half is free, to leave room for what cannot be spilled.
func NewStore(folder string, budget *memory.Budget, resident int64) *Store {
	return &Store{folder: folder, budget: budget, resident: min(resident, budget.Limit()/4), held: budget.NewReservation()}
}

// Put stores a copy of data.
func (s *Store) Put(data []byte) (Extent, error) {
	e := Extent{size: int64(len(data))}
	file, err := s.allot(&e)
	switch {
	case err != nil:
		return e, err
	case file == nil:
		e.data = bytes.Clone(data)
	default:
		if _, err := file.WriteAt(data, e.offset); err != nil {
			return e, failure(err)
		}
	}
	return e, nil
}

// allot finds a place for e: in the file that it returns, or with none in memory.
func (s *Store) allot(e *Extent) (file *os.File, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.held.Size() + e.size
	if held <= s.resident && s.budget.Used()+e.size <= s.budget.Limit()/2 && s.held.Resize(held) {
		return nil, nil
	}
	if s.file == nil {
		if s.file, err = CreateFile(s.folder); err != nil {
			return nil, err
		}
	}
	e.offset = s.fileSize
	s.fileSize += e.size
	return s.file, nil
}

// Read lends the bytes of e. If they are on disk it reads them into *buffer, which it may replace.
func (s *Store) Read(e Extent, buffer *[]byte) ([]byte, error) {
	if e.data != nil || e.size == 0 {
		return e.data, nil
	}
	*buffer = vector.Resize(*buffer, int(e.size))
	if _, err := s.file.ReadAt(*buffer, e.offset); err != nil {
		return nil, failure(err)
	}
	return *buffer, nil
}

// Spilled returns the number of bytes that went to disk.
func (s *Store) Spilled() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fileSize
}

// Close frees the disk space and the share of the budget. It may be called again.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held.Release()
	if s.file != nil {
		s.file.Close()
		s.file = nil
	}
}

// CreateFile returns a file in folder, or with "" in the system's temporary folder. The file has no
// name, so that it goes away however the process ends.
func CreateFile(folder string) (*os.File, error) {
	if folder != "" {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, failure(err)
		}
	}
	file, err := os.CreateTemp(folder, "spill-")
	if err != nil {
		return nil, failure(err)
	}
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, failure(err)
	}
	return file, nil
}

func failure(err error) error {
	return diag.Errorf(diag.Execution, "cannot keep intermediate rows on disk: %w", err).
		WithHint("make room on that disk, or raise hivelite.memory.limit")
}
