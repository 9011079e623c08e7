package render

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// feed pushes each batch as a piece of its own, on several workers.
func feed(sink flow.Sink, workers int, batches ...*vector.Batch) error {
	var next atomic.Int64
	group, ctx := diag.NewGroup(context.Background())
	for range workers {
		group.Go(func() error {
			worker, err := sink.NewWorker(ctx)
			for err == nil {
				piece := int(next.Add(1)) - 1
				if piece >= len(batches) {
					break
				}
				err = errors.Join(worker.Begin(flow.Piece{Number: piece}), worker.Push(batches[piece]), worker.End())
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return sink.Finish(context.Background())
}

func printed(t rapid.TB, options Options, batches ...*vector.Batch) string {
	var columns []types.Field
	for c, column := range batches[0].Columns {
		columns = append(columns, types.Field{Name: "t.col_" + strconv.Itoa(c), Type: column.Type})
	}
	var out bytes.Buffer
	if err := feed(NewSink(&out, columns, options), 4, batches...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// numbered returns a batch of a number, counting from first, and a text.
func numbered(first int, texts ...string) *vector.Batch {
	batch := vector.NewBatch([]types.Type{types.BigInt, types.String})
	batch.Reset(len(texts))
	for i, text := range texts {
		batch.Columns[0].Ints[i] = int64(first + i)
		batch.Columns[1].SetText(i, text)
	}
	return batch
}

func TestRowsKeepTheirOrder(t *testing.T) {
	var batches []*vector.Batch
	var want strings.Builder
	for n := 0; len(batches) < 100; {
		// Some pieces are large enough to be written before they end.
		texts := slices.Repeat([]string{strings.Repeat("x", 100)}, 1+len(batches)%3*800)
		batches = append(batches, numbered(n, texts...))
		for _, text := range texts {
			fmt.Fprintf(&want, "%d\t%s\n", n, text)
			n++
		}
	}
	if printed(t, Options{Format: TSV}, batches...) != want.String() {
		t.Error("the lines are not those that were pushed, in order")
	}
	got := printed(t, Options{Format: Vertical, MaxRows: 3}, batches...)
	if !strings.Contains(got, "-[ row 3 ]-\ncol_0 | 2\n") || !strings.Contains(got, "\n79,297 more rows not shown") {
		t.Errorf("the first three rows:\n%s", got)
	}
}

func TestCSVReadsBack(t *testing.T) {
	text := rapid.StringOf(rapid.RuneFrom([]rune("a,\"\t\n é")))
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(text, 1, 5).Draw(t, "texts")
		for format, separator := range map[Format]rune{CSV: ',', CSV2: ',', TSV2: '\t'} {
			reader := csv.NewReader(strings.NewReader(printed(t, Options{Format: format}, numbered(0, texts...))))
			reader.Comma = separator
			records, err := reader.ReadAll()
			if err != nil || !slices.EqualFunc(records, texts, func(record []string, text string) bool { return record[1] == text }) {
				t.Fatalf("%s: %q, %v", format, records, err)
			}
		}
	})
}

func randomBatch(t *rapid.T) *vector.Batch {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	batch := &vector.Batch{Len: 1 + r.IntN(8)}
	for range 1 + r.IntN(12) {
		batch.Columns = append(batch.Columns, vectortest.Flat(r, vectortest.Type(r, 2), batch.Len))
	}
	return batch
}

func TestJSONIsValidForEveryType(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for line := range strings.Lines(printed(t, Options{Format: JSON}, randomBatch(t))) {
			if !json.Valid([]byte(line)) || !utf8.ValidString(line) {
				t.Fatalf("%q", line)
			}
		}
	})
}

func TestJSONTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		var row map[string]any
		if err := json.Unmarshal([]byte(printed(t, Options{Format: JSON}, numbered(0, text+"\xff"))), &row); err != nil || row["col_1"] != text+"\uFFFD" {
			t.Fatalf("%q, %v", row, err)
		}
	})
}

func TestTablesFitTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(50, 200).Draw(t, "width")
		table := printed(t, Options{Format: Table, Width: width}, randomBatch(t))
		box, _, _ := strings.Cut(table, "┘")
		lines := strings.Split(box+"┘", "\n")
		for _, line := range lines {
			if Width(line) > width || Width(line) != Width(lines[0]) {
				t.Fatalf("a line is %d wide:\n%s", Width(line), table)
			}
		}
	})
}

func TestTable(t *testing.T) {
	got := printed(t, Options{Format: Table, Width: 30}, numbered(9, " 東京", "a\tb\n\x1b[2J\xff", "seventeen letters and then some"))
	want := `┌───────┬────────────────────┐
│ col_0 │ col_1              │
├───────┼────────────────────┤
│     9 │  東京              │
│    10 │ a\tb\n\x1b[2J\xff  │
│    11 │ seventeen letters  │
│       │ and then some      │
└───────┴────────────────────┘
`
	if got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReturned(t *testing.T) {
	columns := []types.Field{{Name: "n", Type: types.BigInt}, {Name: "s", Type: types.String}}
	for _, name := range FormatNames() {
		sink := NewSink(fullDisk{}, columns, Options{Format: Format(name)})
		if err := feed(sink, 2, numbered(0, "a"), numbered(1, "b")); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
