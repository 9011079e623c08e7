package hiveql

import "strings"

// shellLine says how a line of a ! command ends, by the rules of /bin/sh.
type shellLine struct {
	quote     byte // that is open, or 0
	backslash bool
}

// continues reports whether the next line belongs to the same command.
func (l shellLine) continues() bool { return l.quote != 0 || l.backslash }

// then returns how the line after l ends.
func (l shellLine) then(line string) shellLine {
	quote := l.quote
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(line) {
				return shellLine{quote, true}
			}
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case c == '#' && (i == 0 || strings.IndexByte(" \t;&|()<>", line[i-1]) >= 0):
			return shellLine{}
		}
	}
	return shellLine{quote: quote}
}

// skips reports whether the line after l is a comment of the script. An option such as --all is none.
func (l shellLine) skips(line string) bool {
	words := strings.Fields(line)
	return l.quote == 0 && len(words) > 0 && strings.Trim(words[0], "-") == "" && len(words[0]) >= len("--")
}
