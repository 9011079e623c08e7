package field

import (
	"strings"
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/types"
)

// The pattern that a hint proposes has to read the value that it was made for.
func TestProposedPatternsWork(t *testing.T) {
	for _, value := range []string{
		"2024-01-31T10:11:12", "2024-01-31T10:11:12.345Z", "2024-01-31T10:11:12+01:00", "31/01/2024 10:11", "1/31/24 3:04:05 PM",
		"31.01.2024", "2024/01/31", "20240131", "31 Jan 2024", "Jan 31, 2024", "31/Jan/2024:10:11:12 -0700",
	} {
		hint := Explain("c", types.Timestamp, []byte(value)).Hint
		_, rest, _ := strings.Cut(hint, `="`)
		pattern, _, _ := strings.Cut(rest, `")`)
		syntax, err := SyntaxOf(serde.Schema{Properties: map[string]string{TimestampFormats: strings.ReplaceAll(pattern, `\\`, `\`)}})
		if err != nil || !syntax.Fits(types.Timestamp, []byte(value)) {
			t.Errorf("%q is not read by what the hint says (%v): %s", value, err, hint)
		}
	}
}

func FuzzExplain(f *testing.F) {
	f.Add([]byte("1.234,5"))
	f.Add([]byte("1/2/3 4:5:6.7 8 9 PM"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if len(text) == 0 {
			t.Skip("an empty field is no flaw")
		}
		for _, column := range []types.Type{types.Int, types.Decimal(5, 2), types.Boolean, types.Date, types.Timestamp} {
			if e := Explain("c", column, text); strings.ContainsAny(e.Cause, "\r\n") || len(e.Cause) > 600 || len(e.Hint) > 600 {
				t.Errorf("the explanation does not fit on a line: %q", e)
			}
		}
	})
}
