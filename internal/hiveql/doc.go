// Package hiveql turns the text of HiveQL into a syntax tree.
//
// A [Splitter] cuts a script into statements, [Tokens] cuts a statement into words, and [Parse]
// builds its tree. The tree is declared in the ast_*.go files. In it, the names of databases,
// tables, columns, aliases and functions are in lower case and without their back quotes, and
// strings are unescaped. Nothing here knows what a name refers to.
package hiveql

import (
	"strings"

	"hivelite/internal/diag"
)

// Node is any part of a syntax tree.
type Node interface {
	// Position is the word that an error about the node points at.
	Position() diag.Pos
}

// At gives a node its position.
type At struct{ Pos diag.Pos }

// Position implements Node.
func (a At) Position() diag.Pos { return a.Pos }

// Ident is a name where it was written.
type Ident struct {
	At
	Name string
}

// Names returns the names of idents.
func Names(idents []Ident) []string {
	var names []string
	for _, ident := range idents {
		names = append(names, ident.Name)
	}
	return names
}

// TableName names a table or a view. Database is empty where it was left out.
type TableName struct {
	At
	Database string
	Name     string
	// spelling is the name in the statement's letter case, if that has capitals.
	spelling string
}

// Written returns the name as the statement has it, without its quotes. Clients look for that in a message.
func (t TableName) Written() string {
	name := t.String()
	if before, ok := strings.CutSuffix(name, strings.ToLower(t.spelling)); ok {
		return before + t.spelling // SHOW COLUMNS names the database apart
	}
	return name
}

func (t TableName) String() string {
	if t.Database == "" {
		return t.Name
	}
	return t.Database + "." + t.Name
}
