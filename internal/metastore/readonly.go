package metastore

import (
	"errors"
	"os"
	"reflect"
	"strings"

	"golang.org/x/sys/unix"
)

// The bytes of its file that SQLite locks shared to read, and exclusively to fold the log in and delete it.
const (
	sharedFirst = 0x40000002
	sharedSize  = 510
)

func writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }

// guardLog prepares to read a catalog in a folder that cannot be written to, and returns what to add to its address.
//
// SQLite reads in WAL mode only if it finds the log or can make one. Without a log the file is complete, and
// is read as frozen; but its owner may start to write at any time. The guard keeps a log from being deleted,
// so for as long as none is seen, the file is as it was.
func (s *Store) guardLog() (options string) {
	if guard, err := os.Open(s.path); err == nil {
		// Where there are no locks there are no writers either.
		lock := unix.Flock_t{Type: unix.F_RDLCK, Start: sharedFirst, Len: sharedSize}
		for err = unix.EINTR; errors.Is(err, unix.EINTR); {
			err = unix.FcntlFlock(guard.Fd(), waitForLock, &lock)
		}
		s.guard = guard
	}
	if s.frozen = !s.logged(); s.frozen {
		return "&mode=ro&immutable=1"
	}
	return "&mode=ro"
}

func (s *Store) logged() bool {
	log, err := os.Stat(s.path + "-wal")
	return err == nil && log.Size() > 0
}

// eachFrozen is each for a frozen file. It holds the rows back until it knows that nobody wrote meanwhile.
func (s *Store) eachFrozen(query string, args, columns []any, visit func() error) error {
	var values []reflect.Value
	err := s.scan(query, args, columns, func() error {
		for _, column := range columns {
			values = append(values, reflect.ValueOf(reflect.ValueOf(column).Elem().Interface()))
		}
		return nil
	})
	if s.logged() {
		if err := s.Close(); err != nil {
			return s.failure(err)
		}
		return s.each(query, args, columns, visit)
	}
	for ; len(values) > 0 && err == nil; values = values[len(columns):] {
		for i, column := range columns {
			reflect.ValueOf(column).Elem().Set(values[i])
		}
		err = s.failure(visit())
	}
	return err
}

// canMigrate reports whether the file can be brought to the current format.
func (s *Store) canMigrate() bool { return !s.readOnly && writable(s.path) }

// emulate gives this connection alone the tables that an older file lacks. Every migration since the first
// only adds empty tables.
func (s *Store) emulate(version int) error {
	scripts := migrations()
	script := strings.ReplaceAll(strings.Join(scripts[version:], ""), "CREATE TABLE", "CREATE TEMP TABLE IF NOT EXISTS")
	return s.exec("PRAGMA temp_store = MEMORY;" + script)
}
