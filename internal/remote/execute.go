package remote

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/wire/rowset"
)

const (
	// fetchRows is asked for in each fetch. Fewer cost more round trips, and more the server's memory.
	fetchRows = 10_000
	// pollEvery is the least time between two questions to a server that answers them at once.
	pollEvery = 20 * time.Millisecond
	// abandonAfter is how long a cancelled statement waits for the answer to its current call before
	// it drops the connection. Hive holds a question about status for up to five seconds.
	abandonAfter = 6 * time.Second
	fetchLog     = 1
)

// Output receives what a statement gives.
type Output interface {
	// Rows is called at most once, and not for a statement that has no result.
	Rows(columns []types.Field) (flow.Sink, error)
	// Notice takes a line of the statement's log.
	Notice(line string)
}

// Execute runs a statement with some settings on top of the session's. When ctx ends, the statement
// is cancelled on the server.
func (c *Conn) Execute(ctx context.Context, text string, settings map[string]string, out Output) error {
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(abandonAfter):
			c.socket.Close()
		}
	})()
	started, err := call(ctx, c, c.client.ExecuteStatement, &hiveserver.TExecuteStatementReq{
		SessionHandle: c.session, Statement: text, ConfOverlay: settings, RunAsync: true,
	})
	if err != nil {
		return err
	}
	return c.finish(ctx, started.OperationHandle, out)
}

// finish waits for an operation, sends its rows to out, and closes it.
func (c *Conn) finish(ctx context.Context, operation *hiveserver.TOperationHandle, out Output) error {
	if operation == nil {
		return diag.Errorf(diag.Execution, "%s did not start the statement", c.address)
	}
	defer tidy(c, c.client.CloseOperation, &hiveserver.TCloseOperationReq{OperationHandle: operation})
	hasRows, err := c.await(ctx, operation)
	if err != nil && ctx.Err() != nil {
		tidy(c, c.client.CancelOperation, &hiveserver.TCancelOperationReq{OperationHandle: operation})
		return err
	}
	if err == nil && hasRows {
		err = c.fetch(ctx, operation, out)
	}
	c.copyLog(ctx, operation, out)
	return err
}

// await returns when an operation has ended, and reports whether it has a result.
func (c *Conn) await(ctx context.Context, operation *hiveserver.TOperationHandle) (bool, error) {
	for {
		again := time.After(pollEvery)
		status, err := call(ctx, c, c.client.GetOperationStatus, &hiveserver.TGetOperationStatusReq{OperationHandle: operation})
		if err != nil {
			return false, err
		}
		switch state := status.GetOperationState(); state {
		case hiveserver.TOperationState_FINISHED_STATE:
			return operation.HasResultSet || status.GetHasResultSet(), nil
		case hiveserver.TOperationState_ERROR_STATE:
			return false, serverError(status.GetErrorMessage())
		case hiveserver.TOperationState_INITIALIZED_STATE, hiveserver.TOperationState_PENDING_STATE, hiveserver.TOperationState_RUNNING_STATE:
		default:
			return false, diag.Errorf(diag.Execution, "the server ended the statement in the state %s", strings.TrimSuffix(state.String(), "_STATE"))
		}
		select {
		case <-ctx.Done():
		case <-again:
		}
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
	}
}

func (c *Conn) fetch(ctx context.Context, operation *hiveserver.TOperationHandle, out Output) error {
	described, err := call(ctx, c, c.client.GetResultSetMetadata, &hiveserver.TGetResultSetMetadataReq{OperationHandle: operation})
	if err != nil {
		return err
	}
	columns, err := rowset.Columns(described.Schema)
	if err != nil || len(columns) == 0 {
		return err
	}
	batch := &vector.Batch{}
	for _, column := range columns {
		batch.Columns = append(batch.Columns, vector.New(column.Type))
	}
	sink, err := out.Rows(columns)
	if err != nil {
		return err
	}
	worker, err := sink.NewWorker(ctx)
	for piece := 0; err == nil; piece++ {
		if err = cmp.Or(c.fetchBatch(ctx, operation, 0, batch), context.Cause(ctx)); err != nil {
			break
		}
		if batch.Len == 0 {
			return sink.Finish(ctx)
		}
		err = pushPiece(worker, piece, batch)
	}
	return err
}

func pushPiece(worker flow.Worker, piece int, batch *vector.Batch) error {
	if err := worker.Begin(flow.Piece{Number: piece, Origin: flow.NoOrigin}); err != nil {
		return err
	}
	if err := worker.Push(batch); err != nil {
		return err
	}
	return worker.End()
}

// fetchBatch leaves no rows in batch at the end: the protocol's hasMoreRows is always false from Hive.
func (c *Conn) fetchBatch(ctx context.Context, operation *hiveserver.TOperationHandle, kind int16, batch *vector.Batch) error {
	fetched, err := call(ctx, c, c.client.FetchResults, &hiveserver.TFetchResultsReq{OperationHandle: operation, MaxRows: fetchRows, FetchType: kind})
	if err != nil {
		return err
	}
	return rowset.Decode(fetched.Results, batch)
}

// copyLog passes on the log of a statement. A server that keeps none answers with an error.
func (c *Conn) copyLog(ctx context.Context, operation *hiveserver.TOperationHandle, out Output) {
	lines := vector.NewBatch([]types.Type{types.String})
	if ctx.Err() == nil && c.fetchBatch(ctx, operation, fetchLog, lines) == nil {
		for i := range lines.Len {
			out.Notice(lines.Columns[0].Text(i))
		}
	}
}

// serverError recovers the class, number, position and hint from the message of Hive or hivelite.
// A Java stack trace is left out.
func serverError(message string) *diag.Error {
	message, _, _ = strings.Cut(cmp.Or(message, "the server gave no reason"), "\n\tat ")
	message, hint, _ := strings.Cut(message, "\nhint: ")
	parts := regexp.MustCompile(`(?s)FAILED: (ParseException|SemanticException|Execution Error)(?: \[Error (\d+)\])?[:,]? (?:[Ll]ine (\d+):(\d+) )?(.*)`).
		FindStringSubmatch(message)
	if parts == nil {
		return diag.Errorf(diag.Execution, "%s", message).WithHint("%s", hint)
	}
	number := func(part int) int32 {
		n, _ := strconv.ParseInt(parts[part], 10, 24) // a part that is missing is 0
		return int32(n)
	}
	class := map[string]diag.Class{"ParseException": diag.Parse, "SemanticException": diag.Semantic, "Execution Error": diag.Execution}[parts[1]]
	return diag.Errorf(class, "%s", parts[5]).WithCode(int(number(2))).At(diag.Pos{Line: number(3), Column: number(4), Width: 1}).WithHint("%s", hint)
}
