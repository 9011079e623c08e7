package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/diag"
)

const (
	// maxSessions bounds the sessions of one connection. Clients open one.
	maxSessions = 4
	// fetchSizeKey is how JDBC's driver and the server agree on the rows in a fetch.
	fetchSizeKey = "hive.server2.thrift.resultset.default.fetch.size"
	// betterFetchSize replaces the driver's default of 1,000, at which round trips dominate.
	betterFetchSize = 10_000
)

// connection implements the protocol's service for one socket. Handles are known only to the
// connection that they were given to.
type connection struct {
	ctx      context.Context // the server's
	options  *Options
	user     string
	sessions map[string]*session
}

func (c *connection) close() error {
	var err error
	for _, s := range c.sessions {
		err = errors.Join(err, s.close())
	}
	return err
}

func newIdentifier() *hiveserver.THandleIdentifier {
	// Java reads each half as a UUID.
	const half = 16
	random := make([]byte, 2*half)
	rand.Read(random)
	return &hiveserver.THandleIdentifier{GUID: random[:half], Secret: random[half:]}
}

func (c *connection) session(handle *hiveserver.TSessionHandle) (*session, error) {
	if s := c.sessions[string(handle.SessionId.GUID)]; s != nil {
		return s, nil
	}
	return nil, diag.Errorf(diag.Execution, "the session is closed, or belongs to another connection")
}

// status reports an error, or success, as Hive does.
func status(err error) *hiveserver.TStatus {
	if err == nil {
		return &hiveserver.TStatus{}
	}
	fault := diag.From(err, diag.Execution)
	stage, state := "compiling", "42000"
	switch {
	case fault.Class >= diag.Execution:
		stage, state = "processing", "08S01"
	case fault.Code == 10001: // no such table
		state = "42S02"
	}
	message := fmt.Sprintf("Error while %s statement: FAILED: %s", stage, fault.Summary())
	if fault.Hint != "" {
		message += "\nhint: " + fault.Hint
	}
	return &hiveserver.TStatus{
		StatusCode: hiveserver.TStatusCode_ERROR_STATUS, SqlState: &state, ErrorCode: new(int32(max(fault.Code, 1))), ErrorMessage: &message,
	}
}

func (c *connection) OpenSession(_ context.Context, request *hiveserver.TOpenSessionReq) (*hiveserver.TOpenSessionResp, error) {
	answer := &hiveserver.TOpenSessionResp{
		ServerProtocolVersion: min(request.ClientProtocol, hiveserver.TProtocolVersion_HIVE_CLI_SERVICE_PROTOCOL_V10),
		Configuration:         map[string]string{},
	}
	if request.Configuration["set:hiveconf:"+fetchSizeKey] == "1000" {
		answer.Configuration[fetchSizeKey] = strconv.Itoa(betterFetchSize)
	}
	s, err := c.openSession(request)
	if answer.Status = status(err); err == nil {
		answer.SessionHandle = &hiveserver.TSessionHandle{SessionId: newIdentifier()}
		c.sessions[string(answer.SessionHandle.SessionId.GUID)] = s
	}
	return answer, nil
}

func (c *connection) openSession(request *hiveserver.TOpenSessionReq) (*session, error) {
	if request.ClientProtocol < hiveserver.TProtocolVersion_HIVE_CLI_SERVICE_PROTOCOL_V6 {
		return nil, diag.Errorf(diag.Unsupported, "the client is too old: hivelite serves those of Hive 0.13 and later")
	}
	if len(c.sessions) == maxSessions {
		return nil, diag.Errorf(diag.Execution, "a connection can have only %d sessions", maxSessions)
	}
	s, err := newSession(c.ctx, c.options)
	if err != nil {
		return nil, err
	}
	s.conn.SetUser(cmp.Or(c.user, request.GetUsername(), "anonymous"))
	for key, value := range request.Configuration {
		if key == "use:database" {
			err = s.use(value)
		} else {
			err = s.set(strings.TrimPrefix(key, "set:"), value)
		}
		if err != nil {
			return nil, errors.Join(err, s.close())
		}
	}
	return s, nil
}

func (c *connection) CloseSession(_ context.Context, request *hiveserver.TCloseSessionReq) (*hiveserver.TCloseSessionResp, error) {
	s, err := c.session(request.SessionHandle)
	if err == nil {
		delete(c.sessions, string(request.SessionHandle.SessionId.GUID))
		err = s.close()
	}
	return &hiveserver.TCloseSessionResp{Status: status(err)}, nil
}

func (c *connection) GetInfo(_ context.Context, request *hiveserver.TGetInfoReq) (*hiveserver.TGetInfoResp, error) {
	const odbcKeywords, longestName = 10006, 128 // Hive 4's Beeline asks for the first
	_, err := c.session(request.SessionHandle)
	value := &hiveserver.TGetInfoValue{StringValue: new("")}
	switch request.InfoType {
	case hiveserver.TGetInfoType_CLI_SERVER_NAME:
		value.StringValue = new("hivelite")
	case hiveserver.TGetInfoType_CLI_DBMS_NAME: // tools choose their dialect by this and the version
		value.StringValue = new("Apache Hive")
	case hiveserver.TGetInfoType_CLI_DBMS_VER:
		value.StringValue = new("2.3.0-hivelite-" + c.options.Version)
	case hiveserver.TGetInfoType_CLI_USER_NAME:
		value.StringValue = &c.user
	case hiveserver.TGetInfoType_CLI_MAX_COLUMN_NAME_LEN, hiveserver.TGetInfoType_CLI_MAX_SCHEMA_NAME_LEN, hiveserver.TGetInfoType_CLI_MAX_TABLE_NAME_LEN:
		value = &hiveserver.TGetInfoValue{LenValue: new(int64(longestName))}
	case odbcKeywords:
	default:
		err = diag.Errorf(diag.Unsupported, "hivelite does not give the information %s", request.InfoType)
	}
	return &hiveserver.TGetInfoResp{Status: status(err), InfoValue: value}, nil
}

func (c *connection) SetClientInfo(_ context.Context, request *hiveserver.TSetClientInfoReq) (*hiveserver.TSetClientInfoResp, error) {
	_, err := c.session(request.SessionHandle)
	return &hiveserver.TSetClientInfoResp{Status: status(err)}, nil
}

func noTokens() *hiveserver.TStatus {
	return status(diag.Errorf(diag.Unsupported, "hivelite does not support delegation tokens"))
}

func (*connection) GetDelegationToken(context.Context, *hiveserver.TGetDelegationTokenReq) (*hiveserver.TGetDelegationTokenResp, error) {
	return &hiveserver.TGetDelegationTokenResp{Status: noTokens()}, nil
}

func (*connection) CancelDelegationToken(context.Context, *hiveserver.TCancelDelegationTokenReq) (*hiveserver.TCancelDelegationTokenResp, error) {
	return &hiveserver.TCancelDelegationTokenResp{Status: noTokens()}, nil
}

func (*connection) RenewDelegationToken(context.Context, *hiveserver.TRenewDelegationTokenReq) (*hiveserver.TRenewDelegationTokenResp, error) {
	return &hiveserver.TRenewDelegationTokenResp{Status: noTokens()}, nil
}
