package lines

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"hivelite/internal/serde"
)

// Kind is a way in which text does not fit its table.
type Kind uint8

// The kinds of flaw. One cause may show as any of those from Reordered to Quoted, so only the first
// of them that a piece has is reported.
const (
	wrongEncoding Kind = iota
	heading
	// Reordered is a file whose header has a column in another place than the table has.
	Reordered
	// Unmatched is a line that the row format can make nothing of.
	Unmatched
	// Misshapen is a line with more or fewer fields than the table has columns, by what looks like a mistake.
	Misshapen
	// Misfit is a value that is not of its column's type.
	Misfit
	// Quoted is a value whose quotes were kept as part of it.
	Quoted
	// Unescaped is a value that lost an escape character which escaped nothing.
	Unescaped
	// Overlong is a line that goes on after its row.
	Overlong
	// Blank is an empty line.
	Blank
	notUTF8
	kinds
)

func (k Kind) what() string {
	return [kinds]string{
		wrongEncoding: "files that are not in the table's encoding were misread",
		heading:       "header lines were read as rows",
		Reordered:     "files have their columns in another order than the table",
		Unmatched:     "lines that do not match the table's format were read as NULL",
		Misshapen:     "lines do not have one field for each column",
		Misfit:        "values that do not fit their columns were read as NULL",
		Quoted:        "values were read with their quotes",
		Unescaped:     "values lost an escape character",
		Overlong:      "lines were not read to their ends",
		Blank:         "blank lines were read as rows",
		notUTF8:       "lines are not valid UTF-8",
	}[k]
}

// Explanation is the likely cause of a flaw, and the clause that would mend it. Either may be empty.
type Explanation struct{ Cause, Hint string }

// Flaws counts what did not fit in one piece of a file. The zero value has none.
type Flaws struct {
	found     [kinds]serde.Flaw
	skipped   int // header lines that the table skips already
	knownUTF8 bool

	records  Records
	base     int64
	headings int // how many of records are header lines
}

// Begin says which records are about to be decoded, and the offset of their Data in the file.
func (f *Flaws) Begin(records Records, base int64) { f.records, f.base, f.headings = records, base, 0 }

func (f *Flaws) has(kind Kind) bool { return f.found[kind].Count > 0 }

// Add counts a flaw in one of the records being decoded. explain is called only if no earlier one of
// the kind is known, so it may be slow.
func (f *Flaws) Add(kind Kind, row int, explain func() Explanation) {
	if f.InHeader(row) {
		return
	}
	flaw, offset := &f.found[kind], f.base+int64(f.records.Spans[row].Off)
	if flaw.Count == 0 || offset < flaw.Offset {
		e := explain()
		flaw.What, flaw.Offset, flaw.Cause, flaw.Hint = kind.what(), offset, e.Cause, e.Hint
	}
	flaw.Count++
}

// AddBlank counts an empty record.
func (f *Flaws) AddBlank(row int) {
	f.Add(Blank, row, func() Explanation {
		return Explanation{Hint: "remove them, or leave them out with WHERE column IS NOT NULL"}
	})
}

// AddHeader says that the first n records of a file are a header, which explains any other flaw in them.
func (f *Flaws) AddHeader(n int) {
	for row := range n {
		f.Add(heading, row, func() Explanation {
			return Explanation{
				Cause: "the file starts with a header that the table does not skip",
				Hint:  fmt.Sprintf("use TBLPROPERTIES ('%s'='%d')", HeaderProperty, f.skipped+n),
			}
		})
	}
	f.headings = n
}

// InHeader reports whether AddHeader has accounted for one of the records being decoded.
func (f *Flaws) InHeader(row int) bool { return row < f.headings }

// Report passes on one flaw for each likely cause, unless report is nil.
func (f *Flaws) Report(file string, report func(serde.Flaw)) {
	for kind := Kind(0); kind < kinds && report != nil; kind++ {
		flaw := f.found[kind]
		if flaw.Count == 0 {
			continue
		}
		flaw.File = file
		report(flaw)
		if kind == wrongEncoding {
			return
		}
		if kind >= Reordered {
			kind = max(kind, Quoted)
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
			f.Add(notUTF8, row, func() Explanation {
				return Explanation{"the file may be in Latin-1 or another code page", encodingHint("windows-1252")}
			})
		} else if !f.has(notUTF8) {
			f.knownUTF8 = utf8.RuneCount(record) < len(record)
		}
	}
}

func encodingHint(name string) string { return SerDePropertyHint(encodingProperty, name) }

// SerDePropertyHint returns the hint to set a property of the SerDe.
func SerDePropertyHint(key, value string) string {
	return "use SERDEPROPERTIES ('" + key + "'='" + value + "')"
}
