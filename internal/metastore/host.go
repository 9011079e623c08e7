package metastore

// Home says which folder on the host the catalog was last written in, so that a copy can tell that it is one.
type Home struct {
	Path          string
	Device, Inode int64
	// OwnsSince is the modification time from which the recorded host files are this home's. Those from
	// before belong to the home that it was copied from.
	OwnsSince int64
}

// Home returns what PutHome stored, or nil.
func (s *Store) Home() (*Home, error) {
	var found *Home
	var h Home
	err := s.each("SELECT path, device, inode, owns_since FROM home", nil, []any{&h.Path, &h.Device, &h.Inode, &h.OwnsSince}, func() error {
		found = &h
		return nil
	})
	return found, err
}

// PutHome replaces the description of the home.
func (tx Tx) PutHome(h Home) error {
	return tx.exec("REPLACE INTO home VALUES (1, ?, ?, ?, ?)", h.Path, h.Device, h.Inode, h.OwnsSince)
}

// LastHostWrite returns the latest modification time among the recorded files outside the home, or 0.
func (s *Store) LastHostWrite() (int64, error) {
	low, high := below("/")
	times, err := column[int64](s, "SELECT coalesce(max(modified), 0) FROM files WHERE path > ? AND path < ?", low, high)
	if err != nil {
		return 0, err
	}
	return times[0], nil
}

// Vacancies returns the host folders of tables and partitions that are missing by hivelite's own doing.
func (s *Store) Vacancies() (map[string]bool, error) {
	vacant := map[string]bool{}
	var path string
	err := s.each("SELECT path FROM vacancies", nil, []any{&path}, func() error {
		vacant[path] = true
		return nil
	})
	return vacant, err
}

// SetVacant adds a host folder to the vacancies, or takes it out.
func (tx Tx) SetVacant(path string, vacant bool) error {
	if vacant {
		return tx.exec("REPLACE INTO vacancies VALUES (?)", path)
	}
	return tx.exec("DELETE FROM vacancies WHERE path = ?", path)
}

// Mounts returns the host folder that each prefix was last known to stand for.
func (s *Store) Mounts() (map[string]string, error) {
	mounts := map[string]string{}
	var prefix, dir string
	err := s.each("SELECT prefix, dir FROM mounts", nil, []any{&prefix, &dir}, func() error {
		mounts[prefix] = dir
		return nil
	})
	return mounts, err
}

// PutMount records the host folder that a prefix stands for.
func (tx Tx) PutMount(prefix, dir string) error {
	return tx.exec("REPLACE INTO mounts VALUES (?, ?)", prefix, dir)
}
