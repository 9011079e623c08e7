// Package metastore keeps the catalog in SQLite: databases, tables and partitions, what is known of
// the files that hivelite wrote, and the journal of statements that are being published.
//
// Many processes may use one file. Each call sees a whole transaction or none of it; to see one state
// across calls, hold the warehouse's locks.
package metastore

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"

	"hivelite/internal/diag"
)

// busyMilliseconds is how long to wait for another process's transaction. The longest ones, which
// add a million partitions, take seconds; a lower limit would fail statements on a busy machine.
const busyMilliseconds = 300_000

// Options say how a catalog is kept.
type Options struct {
	// NoSync gives up safety against power loss, for a catalog that will be thrown away.
	NoSync bool
	// BeforeCommit, if set, is called at the end of each transaction, and fails it by returning an error.
	BeforeCommit func() error
}

// Store is one connection to a catalog, for one goroutine at a time.
type Store struct {
	path    string
	options Options
	db      *sql.DB
	conn    *sql.Conn // nil until first use

	// readOnly is set once the file's folder is found not to be writable; guardLog explains the other two.
	readOnly, frozen bool
	guard            *os.File
}

// New returns the catalog in the file at an absolute path. The file is opened, and made if need be,
// on first use.
func New(path string, options Options) *Store { return &Store{path: path, options: options} }

// Close releases the file. The next use opens it again.
func (s *Store) Close() error {
	var err error
	if s.conn != nil {
		err = errors.Join(s.conn.Close(), s.db.Close())
	}
	if s.guard != nil {
		err = errors.Join(err, s.guard.Close())
	}
	s.conn, s.db, s.guard, s.frozen = nil, nil, nil, false
	return err
}

// Open opens the file now rather than on first use. It refuses a format that is newer than this program.
func (s *Store) Open() error {
	if s.conn != nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o777); err != nil {
		return s.failure(err)
	}
	db := sql.OpenDB(connector(s.address()))
	conn, err := db.Conn(context.Background())
	if err != nil {
		return s.failure(errors.Join(err, db.Close(), s.Close()))
	}
	s.db, s.conn = db, conn
	if err := s.prepare(); err != nil {
		return errors.Join(err, s.Close())
	}
	return nil
}

// address returns the URI that tells SQLite how to open the file.
func (s *Store) address() string {
	query := fmt.Sprintf("_busy_timeout=%d&_stmt_cache_size=64&_mutex=no&_cache_size=-32768", busyMilliseconds)
	if s.options.NoSync {
		query += "&_sync=OFF"
	} else {
		query += "&_sync=FULL"
	}
	if s.readOnly = s.readOnly || !writable(filepath.Dir(s.path)); s.readOnly {
		query += s.guardLog()
	}
	return (&url.URL{Scheme: "file", Path: s.path, RawQuery: query}).String()
}

// connector opens SQLite at an address.
type connector string

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(string(c)) }
func (connector) Driver() driver.Driver                          { return &sqlite3.SQLiteDriver{} }

// Tx is a transaction. Reads through it see its writes.
type Tx struct{ *Store }

// Update runs edit as one transaction, which is on disk when Update returns nil.
func (s *Store) Update(edit func(Tx) error) error { return s.transact(edit, true) }

// Rehearse runs edit as a transaction, and then takes it back.
func (s *Store) Rehearse(edit func(Tx) error) error { return s.transact(edit, false) }

func (s *Store) transact(edit func(Tx) error, keep bool) error {
	if err := s.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	err := diag.Guard(func() error { return edit(Tx{s}) })
	if err == nil && keep {
		if s.options.BeforeCommit != nil {
			err = s.options.BeforeCommit()
		}
		if err == nil {
			if err = s.exec("COMMIT"); err == nil {
				return nil
			}
		}
	}
	// After some errors, such as a full disk, SQLite has rolled back already and says so.
	if rollback := s.exec("ROLLBACK"); err == nil {
		return rollback
	}
	return err
}

func (s *Store) exec(statement string, args ...any) error {
	if err := s.Open(); err != nil {
		return err
	}
	_, err := s.conn.ExecContext(context.Background(), statement, args...)
	return s.failure(err)
}

// each scans every row of a query into columns, and calls visit after each.
func (s *Store) each(query string, args, columns []any, visit func() error) error {
	if err := s.Open(); err != nil {
		return err
	}
	if s.frozen {
		return s.eachFrozen(query, args, columns, visit)
	}
	return s.scan(query, args, columns, visit)
}

func (s *Store) scan(query string, args, columns []any, visit func() error) error {
	rows, err := s.conn.QueryContext(context.Background(), query, args...)
	if err != nil {
		return s.failure(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return s.failure(err)
		}
		if err := visit(); err != nil {
			return s.failure(err)
		}
	}
	return s.failure(rows.Err())
}

// column returns the values of a query with one column.
func column[T any](s *Store, query string, args ...any) ([]T, error) {
	var values []T
	var value T
	err := s.each(query, args, []any{&value}, func() error {
		values = append(values, value)
		return nil
	})
	return values, err
}

// failure words an error from SQLite for the user.
func (s *Store) failure(err error) error {
	if err == nil {
		return nil
	}
	return diag.Errorf(diag.Execution, "metastore %s: %w", s.path, err)
}

// below returns the bounds of the paths that lie inside a folder: '0' is the byte after '/'.
func below(folder string) (low, high string) {
	if folder != "" && folder[len(folder)-1] == '/' {
		folder = folder[:len(folder)-1]
	}
	return folder + "/", folder + "0"
}
