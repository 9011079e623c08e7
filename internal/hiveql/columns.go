package hiveql

import (
	"slices"
	"strings"
)

// ColumnsIn returns the names of the columns that the text of an expression refers to, each once.
func ColumnsIn(text string) (names []string) {
	for _, column := range columnsIn(text) {
		if !slices.Contains(names, column.Parts[0]) {
			names = append(names, column.Parts[0])
		}
	}
	return names
}

func columnsIn(text string) (columns []*Column) {
	e, err := ParseExpr(text)
	if err != nil {
		return nil
	}
	Walk(e, func(e Expr) bool {
		if column, ok := e.(*Column); ok {
			columns = append(columns, column)
		}
		return true
	})
	return columns
}

// RenameColumn returns the text of an expression with another name for one of its columns.
func RenameColumn(text, from, to string) string {
	var renamed strings.Builder
	columns, copied := columnsIn(text), 0
	for token := range Tokens(text) {
		if slices.ContainsFunc(columns, func(c *Column) bool {
			return c.Parts[0] == from && c.Pos.Line == token.Pos.Line && c.Pos.Column == token.Pos.Column
		}) {
			renamed.WriteString(text[copied:token.Offset] + QuoteName(to))
			copied = token.End()
		}
	}
	return renamed.String() + text[copied:]
}
