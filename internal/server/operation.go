package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	// maxLogLines bounds the log of a statement, which has a line for each partition that it loads.
	maxLogLines = 1000
	// textBatchBytes of a text result are held before its lines become rows, and maxTextLine is the
	// longest of those.
	textBatchBytes = 256 << 10
	maxTextLine    = 32 << 20
)

var errTimedOut = errors.New("the statement ran out of time")

// operation is a statement or a metadata call, and the driver.Output that it writes to.
type operation struct {
	handle  *hiveserver.TOperationHandle
	ctx     context.Context
	cancel  context.CancelCauseFunc
	started time.Time
	running atomic.Bool

	// The worker owns these until it closes ended.
	ended    chan struct{}
	state    hiveserver.TOperationState
	err      error
	finished time.Time
	written  int64
	rows     spool
	heading  string // of the one column that text comes out as
	text     []byte // that is not yet rows

	mu      sync.Mutex
	log     []string
	logRead int
}

// end records what came of the operation. One that succeeded did so even if it was cancelled too late.
func (o *operation) end(err error) {
	switch cause := context.Cause(o.ctx); {
	case err == nil:
		o.state = hiveserver.TOperationState_FINISHED_STATE
	case errors.Is(cause, errTimedOut):
		o.state, err = hiveserver.TOperationState_TIMEDOUT_STATE, cause
	case cause != nil:
		o.state, err = hiveserver.TOperationState_CANCELED_STATE, errors.New("the statement was cancelled")
	default:
		o.state = hiveserver.TOperationState_ERROR_STATE
	}
	o.err, o.finished = err, time.Now()
	o.cancel(nil)
	close(o.ended)
}

func (o *operation) stop() {
	o.cancel(nil)
	<-o.ended
}

// await reports whether the operation has ended, after waiting at most patience for that.
func (o *operation) await(patience time.Duration) bool {
	select {
	case <-o.ended:
		return true
	case <-time.After(patience):
		return false
	}
}

func (o *operation) Rows(columns []types.Field) (flow.Sink, error) { return o.rows.sink(columns), nil }

func (o *operation) Padded() bool { return false }

func (o *operation) Warn(warning diag.Warning) {
	if warning.Hint != "" {
		warning.Message += "\nhint: " + warning.Hint
	}
	o.addLog("WARNING: "+warning.Message, 2*maxLogLines) // notices cannot crowd a warning out
}

func (o *operation) Notice(message string) { o.addLog(message, maxLogLines) }

func (o *operation) addLog(line string, most int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.log) < most {
		o.log = append(o.log, line)
	}
}

func (o *operation) readLog(fromStart bool, most int) *vector.Batch {
	o.mu.Lock()
	defer o.mu.Unlock()
	if fromStart {
		o.logRead = 0
	}
	lines := o.log[o.logRead:min(o.logRead+most, len(o.log))]
	o.logRead += len(lines)
	return lineBatch(lines)
}

func lineBatch(lines []string) *vector.Batch {
	batch := vector.NewBatch([]types.Type{types.String})
	batch.Reset(len(lines))
	for i, line := range lines {
		batch.Columns[0].SetText(i, line)
	}
	return batch
}

func (o *operation) Text() io.Writer { return o }

// Write takes text, each line of which becomes a row, or goes to the log if the statement has no result.
func (o *operation) Write(text []byte) (int, error) {
	o.text = append(o.text, text...)
	end := bytes.LastIndexByte(text, '\n')
	switch {
	case end < 0 && len(o.text) > maxTextLine:
		return 0, diag.Errorf(diag.Execution, "a line of the output has more than %d MB", maxTextLine>>20)
	case end < 0 || len(o.text) < textBatchBytes:
		return len(text), nil
	}
	o.text = o.text[:len(o.text)-len(text)+end+1]
	err := o.flushText()
	o.text = append(o.text, text[end+1:]...)
	return len(text), err
}

func (o *operation) flushText() error {
	var lines []string
	if len(o.text) > 0 {
		lines, o.text = strings.Split(strings.TrimSuffix(string(o.text), "\n"), "\n"), nil
	}
	if o.handle == nil || !o.handle.HasResultSet {
		for _, line := range lines {
			o.Notice(line)
		}
		return nil
	}
	if o.rows.columns == nil {
		o.rows.columns = []types.Field{{Name: o.heading, Type: types.String}}
	}
	if len(lines) == 0 {
		return nil
	}
	_, err := o.rows.Write(newEncoder()(nil, lineBatch(lines)))
	return err
}
