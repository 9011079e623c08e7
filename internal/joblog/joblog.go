// Package joblog keeps a home's history of statements in one file of bounded size. It is apart from
// the catalog and never synced, so that recording a statement costs microseconds; a power loss may
// lose the newest entries.
//
// The file is a ring. Entry n is in slot n mod Capacity, and numbers are little-endian:
//
//	file = the newest entry's number (8 bytes), then the slots
//	slot = CRC-32 of the rest of the entry (4 bytes), number (8), length (2), data, unused bytes
package joblog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const (
	// Capacity is how many entries are kept.
	Capacity = 1000
	// MaxData is the most bytes that one entry holds.
	MaxData = slotBytes - slotHeader

	fileHeader = 8
	slotHeader = 14
	slotBytes  = 4096
)

// Entry is the record of one statement. Entries are numbered from 1.
type Entry struct {
	ID   int64
	Data []byte
}

// Log is the history of one home. Many processes may use it at once.
type Log struct{ path string }

// New returns the history of a home. It touches no file.
func New(home string) Log { return Log{filepath.Join(home, "jobs")} }

func offset(id int64) int64 { return fileHeader + id%Capacity*slotBytes }

// open returns the file, locked until it is closed, and the number of its newest entry.
func (l Log) open(flags, lock int) (*os.File, int64, error) {
	file, err := os.OpenFile(l.path, flags, 0o600)
	if err != nil {
		return nil, 0, err
	}
	var header [fileHeader]byte
	if err = unix.Flock(int(file.Fd()), lock); err == nil {
		_, err = file.ReadAt(header[:], 0)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, int64(binary.LittleEndian.Uint64(header[:]) & (1<<62 - 1)), nil
}

// Append adds an entry in place of the oldest, and returns its number. The home's folder must exist.
func (l Log) Append(data []byte) (int64, error) {
	if len(data) > MaxData {
		return 0, fmt.Errorf("a job's record has %d bytes, and may have %d", len(data), MaxData)
	}
	file, id, err := l.open(os.O_RDWR|os.O_CREATE, unix.LOCK_EX)
	if err != nil {
		return 0, err
	}
	id++
	slot := binary.LittleEndian.AppendUint64(make([]byte, 4, slotHeader+len(data)), uint64(id))
	slot = append(binary.LittleEndian.AppendUint16(slot, uint16(len(data))), data...)
	binary.LittleEndian.PutUint32(slot, crc32.ChecksumIEEE(slot[4:]))
	if _, err = file.WriteAt(slot, offset(id)); err == nil {
		_, err = file.WriteAt(slot[4:12], 0)
	}
	return id, errors.Join(err, file.Close())
}

// Recent returns up to n of the newest entries, the oldest first.
func (l Log) Recent(n int) ([]Entry, error) {
	return l.read(func(newest int64) (first, last int64) { return newest - int64(min(n, Capacity)) + 1, newest })
}

// Get returns an entry, or nil if it is no longer kept.
func (l Log) Get(id int64) (*Entry, error) {
	entries, err := l.read(func(newest int64) (first, last int64) { return id, min(id, newest) })
	if len(entries) == 0 {
		return nil, err
	}
	return &entries[0], err
}

// read returns the intact entries in a range of numbers.
func (l Log) read(wanted func(newest int64) (first, last int64)) ([]Entry, error) {
	file, newest, err := l.open(os.O_RDONLY, unix.LOCK_SH)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var entries []Entry
	first, last := wanted(newest)
	for id := max(first, 1); id <= last; id++ {
		slot := make([]byte, slotBytes)
		if _, err := file.ReadAt(slot, offset(id)); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		end := min(slotHeader+int(binary.LittleEndian.Uint16(slot[12:])), slotBytes)
		if binary.LittleEndian.Uint64(slot[4:]) == uint64(id) && binary.LittleEndian.Uint32(slot) == crc32.ChecksumIEEE(slot[4:end]) {
			entries = append(entries, Entry{id, slot[slotHeader:end]})
		}
	}
	return entries, nil
}
