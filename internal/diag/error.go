// Package diag holds what users are told when something is wrong: errors with a class, a position
// and a hint, warnings, and the guard that turns a panic into an error.
package diag

import (
	"errors"
	"fmt"
)

// Class says at which stage, and through whose fault, a statement failed.
type Class uint8

// The classes of error.
const (
	// Parse is text that is not HiveQL.
	Parse Class = iota + 1
	// Semantic is a statement that is refused before it runs.
	Semantic
	// Unsupported is valid HiveQL that hivelite does not do.
	Unsupported
	// Execution is a statement that failed while it ran.
	Execution
	// Internal is a bug in hivelite.
	Internal
)

// Pos is a place in the text of one statement. The zero value is no place.
type Pos struct {
	Line   int32 // from 1
	Column int32 // in characters, from 0, as in Hive's messages
	Width  int32 // characters to underline
}

// Known reports whether p names a place.
func (p Pos) Known() bool { return p.Line > 0 }

// Error is a failure that is worded for the user.
type Error struct {
	Class Class
	Code  int // Hive's error number, or 0
	Pos   Pos
	Hint  string // what to try, or empty
	cause error
}

// Errorf returns an error of a class, with a message as from fmt.Errorf.
func Errorf(class Class, format string, args ...any) *Error {
	return &Error{Class: class, cause: fmt.Errorf(format, args...)}
}

// From returns the Error that err is, or else err as an Error of the given class. Words that
// were wrapped around an Error are kept in the message.
func From(err error, class Class) *Error {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{Class: class, cause: err}
	}
	if err.Error() == e.Error() {
		return e
	}
	return &Error{Class: e.Class, Code: e.Code, Pos: e.Pos, Hint: e.Hint, cause: err}
}

// At gives the error a position, unless it already has one.
func (e *Error) At(pos Pos) *Error {
	if !e.Pos.Known() {
		e.Pos = pos
	}
	return e
}

// WithCode gives the error Hive's number for it.
func (e *Error) WithCode(code int) *Error {
	e.Code = code
	return e
}

// WithHint says what the user can do about the error.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Suggest hints at the candidate that word is a near miss of, if there is one.
func (e *Error) Suggest(word string, candidates []string) *Error {
	if near := Nearest(word, candidates); near != "" {
		return e.WithHint("did you mean %s?", near)
	}
	return e
}

// Error returns the message alone.
func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// Summary returns what follows "FAILED: " on the first line of the report.
func (e *Error) Summary() string {
	s := [...]string{
		Parse: "ParseException", Semantic: "SemanticException", Unsupported: "SemanticException",
		Execution: "Execution Error", Internal: "Internal Error",
	}[e.Class]
	if e.Code != 0 {
		s += fmt.Sprintf(" [Error %d]", e.Code)
	}
	if e.Code != 0 || e.Class >= Execution {
		s += ":"
	}
	if e.Pos.Known() {
		s += fmt.Sprintf(" line %d:%d", e.Pos.Line, e.Pos.Column)
	}
	return s + " " + e.Error()
}

// Warning is something that the user should know of a statement that went on.
type Warning struct {
	Message string
	Hint    string
}
