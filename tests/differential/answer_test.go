package differential

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"hivelite/internal/driver/result"
	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// answer stands for the rows of a result, each of which is one line of cells.
type answer struct {
	rows int
	// sum is that of the rows' hashes. chain depends on their order too, and weight is what it takes to put other rows before them.
	sum, chain, weight uint64
	lines              []string // if they are kept
	keep               bool
}

const chainFactor = 0x9e3779b97f4a7c15

func newAnswer(keep bool) *answer { return &answer{weight: 1, keep: keep} }

func (a *answer) add(line []byte) {
	hash := xxh3.Hash(line)
	a.rows, a.sum, a.chain, a.weight = a.rows+1, a.sum+hash, a.chain*chainFactor+hash, a.weight*chainFactor
	if a.keep {
		a.lines = append(a.lines, string(line))
	}
}

func (a *answer) append(b *answer) {
	a.rows, a.sum, a.chain, a.weight = a.rows+b.rows, a.sum+b.sum, a.chain*b.weight+b.chain, a.weight*b.weight
	a.lines = append(a.lines, b.lines...)
}

func (a *answer) equals(b *answer, inOrder bool) bool {
	return a.rows == b.rows && a.sum == b.sum && (!inOrder || a.chain == b.chain)
}

// difference shows some rows in which two answers that were kept differ.
func difference(got, want *answer) string {
	surplus := map[string]int{}
	for _, line := range got.lines {
		surplus[line]++
	}
	for _, line := range want.lines {
		surplus[line]--
	}
	maps.DeleteFunc(surplus, func(_ string, n int) bool { return n == 0 })
	report := fmt.Sprintf("%d rows for %d, and %d that differ\n", got.rows, want.rows, len(surplus))
	for _, line := range slices.Sorted(maps.Keys(surplus))[:min(6, len(surplus))] {
		report += fmt.Sprintf("  %+d  %.300s\n", surplus[line], strings.ReplaceAll(line, "\x01", " | "))
	}
	for i := 0; len(surplus) == 0 && i < len(got.lines); i++ {
		if got.lines[i] != want.lines[i] {
			return report + fmt.Sprintf("  row %d is %.300q, not %.300q\n", i, got.lines[i], want.lines[i])
		}
	}
	return report
}

// appendDouble spells the two zeros alike, since either may stand for a group of both.
func appendDouble(line []byte, x float64) []byte { return strconv.AppendFloat(line, x+0, 'g', -1, 64) }

// withoutZeros drops those that end a fraction.
func withoutZeros(cell []byte) []byte {
	if bytes.IndexByte(cell, '.') < 0 {
		return cell
	}
	return bytes.TrimSuffix(bytes.TrimRight(cell, "0"), []byte("."))
}

// newCell returns the function that spells a value as appendDuckCell does.
func newCell(t types.Type) func(line []byte, v *vector.Vector, i int) []byte {
	usual := textform.NewAppender(t)
	switch {
	case t.IsFloating():
		return func(line []byte, v *vector.Vector, i int) []byte { return appendDouble(line, v.Floats[i]) }
	case t.Kind == types.KindChar:
		return func(line []byte, v *vector.Vector, i int) []byte { return append(line, v.Bytes(i)...) }
	case t.Kind == types.KindBinary:
		return func(line []byte, v *vector.Vector, i int) []byte { return hex.AppendEncode(line, v.Bytes(i)) }
	case t.Kind == types.KindDecimal:
		return func(line []byte, v *vector.Vector, i int) []byte {
			longer := usual(line, v, i)
			return longer[:len(line)+len(withoutZeros(longer[len(line):]))]
		}
	}
	return usual
}

// collector is the output of one statement.
type collector struct {
	result.Discard
	columns []types.Field
	all     *answer

	mu     sync.Mutex
	pieces map[int]*answer
}

func (c *collector) Rows(columns []types.Field) (flow.Sink, error) {
	c.columns, c.pieces = columns, map[int]*answer{}
	return c, nil
}

func (c *collector) NewWorker(context.Context) (flow.Worker, error) {
	w := &collectorWorker{collector: c}
	for _, column := range c.columns {
		w.cells = append(w.cells, newCell(column.Type))
	}
	return w, nil
}

func (c *collector) Finish(context.Context) error {
	for _, piece := range slices.Sorted(maps.Keys(c.pieces)) {
		c.all.append(c.pieces[piece])
	}
	return nil
}

type collectorWorker struct {
	*collector
	cells []func([]byte, *vector.Vector, int) []byte
	piece *answer
	line  []byte
}

func (w *collectorWorker) Begin(piece flow.Piece) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.piece = newAnswer(w.all.keep)
	w.pieces[piece.Number] = w.piece
	return nil
}

func (w *collectorWorker) Push(batch *vector.Batch) error {
	for i := range batch.Len {
		w.line = w.line[:0]
		for c, v := range batch.Columns {
			if v.IsNull(i) {
				w.line = append(w.line, nullText...)
			} else {
				w.line = w.cells[c](w.line, v, i)
			}
			w.line = append(w.line, '\x01')
		}
		w.piece.add(w.line)
	}
	return nil
}
