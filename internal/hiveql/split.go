package hiveql

import (
	"strings"
	"unicode/utf8"
)

// Command returns the command that a statement is, in lower case, and the rest of its text. The
// commands are !, add, delete, dfs, exit, help, list, quit, reset, set and source. For SQL, which
// DELETE FROM is, word is empty.
func Command(text string) (word, rest string) {
	word, rest = cutWord(text)
	switch word {
	case "":
		if line, ok := strings.CutPrefix(rest, "!"); ok {
			return "!", strings.TrimFunc(line, isSpace)
		}
	case "delete":
		switch object, _ := cutWord(rest); strings.TrimSuffix(object, "s") {
		case "file", "jar", "archive":
			return word, strings.TrimFunc(rest, isSpace)
		}
	case "add", "dfs", "exit", "help", "list", "quit", "reset", "set", "source":
		return word, strings.TrimFunc(rest, isSpace)
	}
	return "", text
}

func cutWord(text string) (word, rest string) {
	text = text[spaceLength(text):]
	n := prefixLength(text, isWordRune)
	return strings.ToLower(text[:n]), text[n:]
}

// Piece is one statement of a script, without the comments before it or the semicolon after it.
type Piece struct {
	Text   string
	Line   int // of the script, from 1, on which Text starts
	Column int // in characters, from 0, at which it starts
	// Unended marks a ! command that has no semicolon although more of the script follows. It must not be run:
	// those lines may be meant as part of it, or as the next statement.
	Unended bool
}

// Splitter cuts a script into statements as its lines arrive. The zero value is ready.
//
// A semicolon ends SQL unless it is in quotes or a comment. A command has no comments but whole
// lines that begin with "--"; its quotes count only in pairs on one line, and "\;" is a semicolon.
// A ! command goes past its line only where the system's shell would read on.
type Splitter struct {
	lines    int
	text     strings.Builder
	piece    Piece  // the place of the statement in text; Line is 0 between statements
	command  string // the word that Command gives for it
	shell    shellLine
	quote    byte // that is open at the end of the last line, or 0
	comments int  // block comments that are open there
}

// Feed takes the next line, without its line break, and returns the statements that it ends.
func (s *Splitter) Feed(line string) []Piece {
	s.lines++
	var pieces []Piece
	start := 0
	switch {
	case s.piece.Line == 0:
	case s.LacksOnlySemicolon():
		if start = s.skipBetween(line, 0); start == len(line) {
			return nil
		}
		s.piece.Unended = true
		pieces = s.Finish()
	case s.command == "!" && s.shell.skips(line),
		s.command != "!" && s.command != "" && strings.HasPrefix(line[spaceLength(line):], "--"):
		return nil
	default:
		s.text.WriteByte('\n')
	}
	counted, column := 0, 0
	for i := start; ; i++ {
		if s.piece.Line == 0 {
			if i = s.skipBetween(line, i); i == len(line) {
				return pieces
			}
			counted, column = i, column+utf8.RuneCountInString(line[counted:i])
			s.command, _ = Command(line[i:])
			s.piece = Piece{Line: s.lines, Column: column}
		}
		if s.command != "" {
			i = s.takeCommand(line, i)
		} else {
			i = s.takeSQL(line, i)
		}
		if i == len(line) {
			return pieces
		}
		pieces = append(pieces, s.Finish()...)
	}
}

// Pending reports whether a statement or a comment is unfinished.
func (s *Splitter) Pending() bool { return s.piece.Line > 0 || s.comments > 0 }

// LacksOnlySemicolon reports whether the unfinished statement is a ! command that no further line can add to.
func (s *Splitter) LacksOnlySemicolon() bool { return s.command == "!" && !s.shell.continues() }

// Open returns the quote or the "/*" that the next line begins inside of, or "".
func (s *Splitter) Open() string {
	if quote := max(s.quote, s.shell.quote); quote != 0 {
		return string(quote)
	}
	return strings.Repeat("/* ", s.comments)
}

// Len returns the bytes of the unfinished statement.
func (s *Splitter) Len() int { return s.text.Len() }

// Finish returns the unfinished statement, if there is one, and forgets it.
func (s *Splitter) Finish() []Piece {
	piece := s.piece
	piece.Text = strings.TrimRightFunc(s.text.String(), isSpace)
	piece.Unended = piece.Unended || s.command == "!" && s.comments > 0
	if piece.Line == 0 && s.comments > 0 {
		// The comment may have swallowed statements, so the parser is given it to refuse.
		piece = Piece{Text: "/*", Line: s.lines}
	}
	*s = Splitter{lines: s.lines}
	if piece.Text == "" {
		return nil
	}
	return []Piece{piece}
}

// skipBetween returns the offset of the first thing from i on that is not a space or a comment.
func (s *Splitter) skipBetween(line string, i int) int {
	for i < len(line) {
		if s.comments == 0 {
			if i += spaceLength(line[i:]); i == len(line) || startsLineComment(line[i:], true) {
				return len(line)
			}
			if !strings.HasPrefix(line[i:], "/*") {
				break
			}
		}
		i = s.skipComment(line, i)
	}
	return i
}

func (s *Splitter) skipComment(line string, i int) int {
	var end int
	if end, s.comments = closeComment(line[i:], s.comments); end < 0 {
		return len(line)
	}
	return i + end
}

// takeSQL adds the line from start on to the statement, and returns the offset of the semicolon
// at which it stopped, or the line's length.
func (s *Splitter) takeSQL(line string, start int) int {
	i, indent := start, spaceLength(line)
	for i < len(line) && (line[i] != ';' || s.quote != 0 || s.comments > 0) {
		switch c := line[i]; {
		case s.quote != 0:
			if i = closeQuote(line, i, s.quote); i < 0 {
				i = len(line)
			} else {
				s.quote = 0
			}
		case s.comments > 0 || strings.HasPrefix(line[i:], "/*"):
			i = s.skipComment(line, i)
		case startsLineComment(line[i:], i == indent):
			i = len(line)
		case c == '\'' || c == '"' || c == '`':
			s.quote = c
			i++
		default:
			i++
		}
	}
	s.text.WriteString(line[start:i])
	return i
}

// takeCommand is takeSQL for a command.
func (s *Splitter) takeCommand(line string, start int) int {
	i := start
	if s.shell.quote != 0 {
		i = max(s.closeInCommand(line, i, s.shell.quote), i)
	}
	if s.command == "!" {
		s.shell = s.shell.then(line[start:])
	}
	for i < len(line) && line[i] != ';' {
		switch c := line[i]; {
		case strings.HasPrefix(line[i:], `\;`):
			s.text.WriteString(line[start:i])
			start, i = i+1, i+2
		case c == '\\':
			i = min(i+2, len(line))
		case c == '\'' || c == '"':
			i = max(s.closeInCommand(line, i+1, c), i+1)
		default:
			i++
		}
	}
	s.text.WriteString(line[start:i])
	return i
}

// closeInCommand is closeQuote for a command. To the system's shell, a backslash in single quotes is plain text.
func (s *Splitter) closeInCommand(line string, from int, quote byte) int {
	if s.command != "!" || quote != '\'' {
		return closeQuote(line, from, quote)
	}
	if n := strings.IndexByte(line[from:], quote); n >= 0 {
		return from + n + 1
	}
	return -1
}
