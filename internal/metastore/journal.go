package metastore

// Step is a rename, or with no From the making of a folder.
type Step struct{ From, To string }

// JournalEntry is some steps that were about to be taken, and may have been.
type JournalEntry struct {
	ID    int64
	Steps []Step
}

// Journal returns an owner's entries, the newest first.
func (s *Store) Journal(owner string) ([]JournalEntry, error) {
	var (
		entries []JournalEntry
		id      int64
		steps   string
	)
	err := s.each("SELECT id, steps FROM journal WHERE owner = ? ORDER BY id DESC", []any{owner}, []any{&id, &steps}, func() (fault error) {
		entries = append(entries, JournalEntry{ID: id, Steps: decode(steps, (*wordReader).steps, &fault)})
		return fault
	})
	return entries, err
}

func (r *wordReader) steps() []Step {
	return counted(r, func() Step { return Step{From: r.text(), To: r.text()} })
}

// AddJournalEntry records steps that an owner is about to take.
func (tx Tx) AddJournalEntry(owner string, steps []Step) error {
	var w wordWriter
	w.number(len(steps))
	for _, step := range steps {
		w.text(step.From, step.To)
	}
	return tx.exec("INSERT INTO journal (owner, steps) VALUES (?, ?)", owner, string(w))
}

// DropJournalEntry forgets one entry.
func (tx Tx) DropJournalEntry(id int64) error { return tx.exec("DELETE FROM journal WHERE id = ?", id) }

// DropJournal forgets all of an owner's entries.
func (tx Tx) DropJournal(owner string) error {
	return tx.exec("DELETE FROM journal WHERE owner = ?", owner)
}
