package metastore

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"hivelite/internal/diag"
)

// FormatVersion is the version of the home that this program writes. It is SQLite's user_version.
const FormatVersion = 2

// migrations returns the script that takes each version to the next, starting from an empty file.
// A script that was released never changes: add one, raise FormatVersion, and see that emulate copes.
func migrations() [FormatVersion]string {
	return [...]string{`
CREATE TABLE databases (
	name TEXT PRIMARY KEY, comment TEXT NOT NULL, location TEXT NOT NULL, owner TEXT NOT NULL,
	owner_kind TEXT NOT NULL, properties TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO databases VALUES ('default', 'Default Hive database', '', 'public', 'ROLE', '');

CREATE TABLE tables (
	id INTEGER PRIMARY KEY AUTOINCREMENT, database TEXT NOT NULL, name TEXT NOT NULL, kind INTEGER NOT NULL,
	owner TEXT NOT NULL, created INTEGER NOT NULL, location TEXT NOT NULL, layout TEXT NOT NULL,
	partition_keys TEXT NOT NULL, properties TEXT NOT NULL, view_text TEXT NOT NULL, view_database TEXT NOT NULL,
	skew TEXT NOT NULL, constraints TEXT NOT NULL, UNIQUE (database, name)
);
CREATE INDEX tables_by_location ON tables (location);

CREATE TABLE layouts (id INTEGER PRIMARY KEY, table_id INTEGER NOT NULL, layout TEXT NOT NULL);
CREATE INDEX layouts_by_table ON layouts (table_id);

CREATE TABLE partitions (
	table_id INTEGER NOT NULL, search_key BLOB NOT NULL, key_values TEXT NOT NULL, created INTEGER NOT NULL,
	location TEXT NOT NULL, layout_id INTEGER NOT NULL, properties TEXT NOT NULL,
	PRIMARY KEY (table_id, search_key, key_values)
) WITHOUT ROWID;
CREATE INDEX partitions_by_location ON partitions (location);

CREATE TABLE files (
	path TEXT PRIMARY KEY, size INTEGER NOT NULL, modified INTEGER NOT NULL,
	bucket INTEGER NOT NULL, bucketing INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE journal (owner TEXT NOT NULL, phase TEXT NOT NULL, steps TEXT NOT NULL);
`, `
CREATE TABLE home (
	id INTEGER PRIMARY KEY, path TEXT NOT NULL, device INTEGER NOT NULL, inode INTEGER NOT NULL, owns_since INTEGER NOT NULL
);
CREATE TABLE vacancies (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE mounts (prefix TEXT PRIMARY KEY, dir TEXT NOT NULL) WITHOUT ROWID;
`}
}

// prepare brings a file that was just opened to the current format.
func (s *Store) prepare() error {
	version, err := s.version()
	if err != nil {
		return err
	}
	// On macOS a plain fsync stops at the drive's cache.
	if err := s.exec("PRAGMA fullfsync = ON"); err != nil || version == FormatVersion {
		return err
	}
	if version > 0 && !s.canMigrate() {
		return s.emulate(version)
	}
	// SQLite does not wait for a rival when it switches to WAL, so first users take turns.
	folder, err := os.Open(filepath.Dir(s.path))
	if err != nil {
		return s.failure(err)
	}
	defer folder.Close()
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX); err != nil {
		return s.failure(err)
	}
	if err := s.exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.Update(func(tx Tx) error {
		version, err := tx.version()
		if err != nil {
			return err
		}
		scripts := migrations()
		for _, script := range scripts[version:] {
			if err := tx.exec(script); err != nil {
				return err
			}
		}
		return tx.exec(fmt.Sprintf("PRAGMA user_version = %d", FormatVersion))
	})
}

// version returns the file's format version, if this program knows it.
func (s *Store) version() (int, error) {
	versions, err := column[int](s, "PRAGMA user_version")
	if err != nil {
		return 0, err
	}
	if v := versions[0]; v < 0 || v > FormatVersion {
		return 0, diag.Errorf(diag.Execution, "%s has format version %d, and this hivelite reads up to version %d", s.path, v, FormatVersion).
			WithHint("use a newer hivelite, or another --home")
	}
	return versions[0], nil
}
