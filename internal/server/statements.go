package server

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"time"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/diag"
	"hivelite/internal/vector"
	"hivelite/internal/wire/rowset"
)

const (
	// statusPatience is how long a question about a running statement is held. JDBC's driver asks again
	// at once, and sends a cancel only between two questions: less wastes the CPU, more delays the cancel.
	statusPatience = 50 * time.Millisecond
	maxFetchRows   = 100_000
	fetchLog       = 1
)

func (c *connection) operation(handle *hiveserver.TOperationHandle) (*session, *operation, error) {
	for _, s := range c.sessions {
		for _, o := range s.operations {
			if bytes.Equal(o.handle.OperationId.GUID, handle.OperationId.GUID) {
				return s, o, nil
			}
		}
	}
	return nil, nil, diag.Errorf(diag.Execution, "the statement is closed, or belongs to another connection")
}

// result waits for an operation to end, and returns its rows.
func (c *connection) result(handle *hiveserver.TOperationHandle) (*spool, error) {
	_, o, err := c.operation(handle)
	if err != nil {
		return nil, err
	}
	<-o.ended
	return &o.rows, o.err
}

func (c *connection) ExecuteStatement(_ context.Context, request *hiveserver.TExecuteStatementReq) (*hiveserver.TExecuteStatementResp, error) {
	s, err := c.session(request.SessionHandle)
	var o *operation
	if err == nil {
		o, err = s.execute(request)
	}
	if err == nil && !request.RunAsync {
		if <-o.ended; o.err != nil {
			err = errors.Join(o.err, s.forget(o))
		}
	}
	if err != nil {
		return &hiveserver.TExecuteStatementResp{Status: status(err)}, nil
	}
	return &hiveserver.TExecuteStatementResp{Status: status(nil), OperationHandle: o.handle}, nil
}

func (c *connection) GetOperationStatus(_ context.Context, request *hiveserver.TGetOperationStatusReq) (*hiveserver.TGetOperationStatusResp, error) {
	_, o, err := c.operation(request.OperationHandle)
	answer := &hiveserver.TGetOperationStatusResp{Status: status(err)}
	if err != nil {
		return answer, nil
	}
	answer.HasResultSet, answer.OperationStarted = &o.handle.HasResultSet, new(o.started.UnixMilli())
	switch {
	case o.await(statusPatience):
		outcome := status(o.err)
		answer.SqlState, answer.ErrorCode, answer.ErrorMessage = outcome.SqlState, outcome.ErrorCode, outcome.ErrorMessage
		answer.OperationState, answer.OperationCompleted, answer.NumModifiedRows = &o.state, new(o.finished.UnixMilli()), &o.written
	case o.running.Load():
		answer.OperationState = new(hiveserver.TOperationState_RUNNING_STATE)
	default:
		answer.OperationState = new(hiveserver.TOperationState_PENDING_STATE)
	}
	return answer, nil
}

func (c *connection) CancelOperation(_ context.Context, request *hiveserver.TCancelOperationReq) (*hiveserver.TCancelOperationResp, error) {
	_, o, err := c.operation(request.OperationHandle)
	if err == nil {
		o.stop()
	}
	return &hiveserver.TCancelOperationResp{Status: status(err)}, nil
}

// CloseOperation succeeds for one that is already closed, as the session may have done that by itself.
func (c *connection) CloseOperation(_ context.Context, request *hiveserver.TCloseOperationReq) (*hiveserver.TCloseOperationResp, error) {
	var failure error
	if s, o, err := c.operation(request.OperationHandle); err == nil {
		failure = s.forget(o)
	}
	return &hiveserver.TCloseOperationResp{Status: status(failure)}, nil
}

//nolint:revive // the name is the protocol's
func (*connection) GetQueryId(_ context.Context, request *hiveserver.TGetQueryIdReq) (*hiveserver.TGetQueryIdResp, error) {
	return &hiveserver.TGetQueryIdResp{QueryId: hex.EncodeToString(request.OperationHandle.OperationId.GUID)}, nil
}

func (c *connection) GetResultSetMetadata(_ context.Context, request *hiveserver.TGetResultSetMetadataReq) (*hiveserver.TGetResultSetMetadataResp, error) {
	rows, err := c.result(request.OperationHandle)
	answer := &hiveserver.TGetResultSetMetadataResp{Status: status(err)}
	if err == nil {
		answer.Schema = rowset.Schema(rows.columns)
	}
	return answer, nil
}

func (c *connection) FetchResults(_ context.Context, request *hiveserver.TFetchResultsReq) (*hiveserver.TFetchResultsResp, error) {
	batch, offset, err := c.fetch(request)
	answer := &hiveserver.TFetchResultsResp{Status: status(err)}
	if err == nil {
		answer.Results, answer.HasMoreRows = rowset.Encode(batch), new(batch.Len > 0)
		answer.Results.StartRowOffset = offset
	}
	return answer, nil
}

// fetch returns the next rows or lines of the log, and how many rows came before them.
func (c *connection) fetch(request *hiveserver.TFetchResultsReq) (*vector.Batch, int64, error) {
	fromStart := request.Orientation == hiveserver.TFetchOrientation_FETCH_FIRST
	if !fromStart && request.Orientation != hiveserver.TFetchOrientation_FETCH_NEXT {
		return nil, 0, diag.Errorf(diag.Unsupported, "results are fetched only forward, or again from the start")
	}
	most := maxFetchRows
	if request.MaxRows > 0 {
		most = int(min(request.MaxRows, maxFetchRows))
	}
	if request.FetchType == fetchLog {
		_, o, err := c.operation(request.OperationHandle)
		if err != nil {
			return nil, 0, err
		}
		return o.readLog(fromStart, most), 0, nil
	}
	rows, err := c.result(request.OperationHandle)
	if err != nil {
		return nil, 0, err
	}
	if fromStart {
		rows.rewind()
	}
	offset := rows.fetched
	batch, err := rows.next(most)
	return batch, offset, err
}
