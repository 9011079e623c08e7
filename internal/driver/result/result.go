// Package result is the contract by which a statement's rows and messages leave the driver, to a
// terminal or to a client.
package result

import (
	"context"
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Output receives all that one statement has to say, other than its error.
type Output interface {
	// Rows returns the sink for the statement's rows. It is called at most once.
	Rows(columns []types.Field) (flow.Sink, error)
	// Text takes a result that is not rows: of `set`, `dfs`, EXPLAIN, SHOW CREATE TABLE.
	Text() io.Writer
	// Notice tells of something that went as it should, such as the partitions that were loaded.
	Notice(message string)
	Warn(warning diag.Warning)
	// Padded reports whether DESCRIBE is to pad its cells with spaces, as in Hive's own shell.
	Padded() bool
}

// Lines writes each of lines, and a newline after it, to the output's Text.
func Lines(out Output, lines ...string) error {
	var text []byte
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	_, err := out.Text().Write(text)
	return err
}

// List sends rows of one string column.
func List(ctx context.Context, out Output, heading string, values []string) error {
	return Send(ctx, out, []string{heading}, vector.OfTexts(types.String, values...))
}

// Texts sends rows of strings, each with a cell for each heading.
func Texts(ctx context.Context, out Output, headings []string, rows [][]string) error {
	batch := vector.NewBatch(slices.Repeat([]types.Type{types.String}, len(headings)))
	batch.Reset(len(rows))
	for i, row := range rows {
		for c, cell := range row {
			batch.Columns[c].SetText(i, cell)
		}
	}
	return Send(ctx, out, headings, batch.Columns...)
}

// Send sends rows that are in memory, as columns of one length.
func Send(ctx context.Context, out Output, headings []string, columns ...*vector.Vector) error {
	fields := make([]types.Field, len(columns))
	for c, column := range columns {
		fields[c] = types.Field{Name: headings[c], Type: column.Type}
	}
	sink, err := out.Rows(fields)
	if err != nil {
		return err
	}
	worker, err := sink.NewWorker(ctx)
	if err != nil {
		return err
	}
	if err := worker.Begin(flow.Piece{Origin: flow.NoOrigin}); err != nil {
		return err
	}
	rows := &vector.Batch{Len: columns[0].Len, Columns: columns}
	for from := 0; from < rows.Len; from += vector.BatchRows {
		if err := worker.Push(rows.Slice(from, min(from+vector.BatchRows, rows.Len))); err != nil {
			return err
		}
	}
	if err := worker.End(); err != nil {
		return err
	}
	return sink.Finish(ctx)
}

// NoticeWriter returns a writer that sends each write to out as a notice.
func NoticeWriter(out Output) io.Writer { return noticeWriter{out} }

type noticeWriter struct{ out Output }

func (w noticeWriter) Write(text []byte) (int, error) {
	if len(text) > 0 {
		w.out.Notice(strings.TrimSuffix(string(text), "\n"))
	}
	return len(text), nil
}
