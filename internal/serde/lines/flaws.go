package lines

import (
	"bytes"
	"unicode/utf8"

	"hivelite/internal/serde"
)

// Kind is a way in which text does not fit its table. The kinds are in order of precedence: a file
// with one is likely to show the later ones because of it, so only the first is reported.
type Kind uint8

// The kinds of flaw.
const (
	wrongEncoding Kind = iota
	// Unmatched is a line that the row format can make nothing of.
	Unmatched
	// Misshapen is a line with more or fewer fields than the table has columns, by what looks like a mistake.
	Misshapen
	// Misfit is a value that is not of its column's type.
	Misfit
	// Heading is a line that names the columns.
	Heading
	// Quoted is a line whose quotes were kept as part of its values.
	Quoted
	// Blank is an empty line.
	Blank
	notUTF8
	kinds
)

func (k Kind) what() string {
	return [kinds]string{
		wrongEncoding: "files that are not in the table's encoding were misread",
		Unmatched:     "lines that do not match the table's format were read as NULL",
		Misshapen:     "lines do not have the table's number of fields",
		Misfit:        "values that do not fit their columns were read as NULL",
		Heading:       "header lines were read as rows",
		Quoted:        "lines have quotes that were read as part of their values",
		Blank:         "blank lines were read as rows",
		notUTF8:       "lines are not valid UTF-8",
	}[k]
}

// Explanation is the likely cause of a flaw, and the clause that would mend it. Either may be empty.
type Explanation struct{ Cause, Hint string }

// Flaws counts what did not fit in one piece of a file. The zero value has none.
type Flaws struct {
	found     [kinds]serde.Flaw
	records   Records
	base      int64
	knownUTF8 bool
}

// Begin says which records are about to be decoded, and the offset of their Data in the file.
func (f *Flaws) Begin(records Records, base int64) { f.records, f.base = records, base }

// Has reports whether the piece is known to have a flaw of this kind.
func (f *Flaws) Has(kind Kind) bool { return f.found[kind].Count > 0 }

// Add counts flaws among the records being decoded, of which the first is in the given row. explain is
// called only if no earlier one of the kind is known, so it may be slow.
func (f *Flaws) Add(kind Kind, row, count int, explain func() Explanation) {
	flaw, offset := &f.found[kind], f.base+int64(f.records.Spans[row].Off)
	if flaw.Count == 0 || offset < flaw.Offset {
		e := explain()
		flaw.What, flaw.Offset, flaw.Cause, flaw.Hint = kind.what(), offset, e.Cause, e.Hint
	}
	flaw.Count += int64(count)
}

// Report passes on the flaw that explains the most, if there is any and report is not nil.
func (f *Flaws) Report(file string, report func(serde.Flaw)) {
	for _, flaw := range &f.found {
		if flaw.Count > 0 && report != nil {
			flaw.File = file
			report(flaw)
			return
		}
	}
}

// checkWide looks at the start of a file for UTF-16: its byte-order mark, or ASCII with a zero beside
// each character.
func (f *Flaws) checkWide(head []byte) {
	const sample = 16
	name := ""
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		name = "UTF-16"
	case len(head) >= sample:
		var zeros [2]int
		for i, b := range head[:sample] {
			if b == 0 {
				zeros[i%2]++
			}
		}
		name = map[[2]int]string{{0, sample / 2}: "UTF-16LE", {sample / 2, 0}: "UTF-16BE"}[zeros]
	}
	if name != "" {
		f.found[wrongEncoding] = serde.Flaw{
			Count: 1, What: wrongEncoding.what(), Cause: "the file is in UTF-16", Hint: encodingHint(name),
		}
	}
}

// checkUTF8 counts the records that are not UTF-8. Text in another encoding is hardly ever valid by
// chance, so the check ends with the first record that is valid and more than ASCII.
func (f *Flaws) checkUTF8(records Records) {
	for row := 0; row < len(records.Spans) && !f.knownUTF8; row++ {
		if record := records.At(row); !utf8.Valid(record) {
			f.Add(notUTF8, row, 1, func() Explanation {
				return Explanation{"the file may be in Latin-1 or another code page", encodingHint("windows-1252")}
			})
		} else if !f.Has(notUTF8) {
			f.knownUTF8 = utf8.RuneCount(record) < len(record)
		}
	}
}

func encodingHint(name string) string { return SerDePropertyHint(encodingProperty, name) }

// SerDePropertyHint returns the hint to set a property of the SerDe.
func SerDePropertyHint(key, value string) string {
	return "use SERDEPROPERTIES ('" + key + "'='" + value + "')"
}
