package metastore

// Step is a rename, or with no From the making of a folder.
type Step struct{ From, To string }

// Journal returns the steps that an owner was about to take in one phase of its work, and may have taken.
func (s *Store) Journal(owner, phase string) ([]Step, error) {
	texts, err := column[string](s, "SELECT steps FROM journal WHERE owner = ? AND phase = ?", owner, phase)
	if len(texts) == 0 {
		return nil, err
	}
	steps := decode(texts[0], (*wordReader).steps, &err)
	return steps, s.failure(err)
}

func (r *wordReader) steps() []Step {
	return counted(r, func() Step { return Step{From: r.text(), To: r.text()} })
}

// PutJournal records the steps that an owner is about to take.
func (tx Tx) PutJournal(owner, phase string, steps []Step) error {
	var w wordWriter
	w.number(len(steps))
	for _, step := range steps {
		w.text(step.From, step.To)
	}
	return tx.exec("INSERT INTO journal VALUES (?, ?, ?)", owner, phase, string(w))
}

// ClearJournal forgets all steps, whoever recorded them.
func (tx Tx) ClearJournal() error { return tx.exec("DELETE FROM journal") }
