package session

import "hivelite/internal/driver/result"

// silence is the output of a statement that is being checked.
type silence struct{ result.Discard }

// Check calls do, within Rehearse, for nothing but its error.
func (s *Statement) Check(do func() error) error {
	defer func(out result.Output) { s.Out = out }(s.Out)
	s.Out = silence{}
	return do()
}

// Checking reports whether the statement is within Check, where it must read no rows.
func (s *Statement) Checking() bool { return s.Out == silence{} }
