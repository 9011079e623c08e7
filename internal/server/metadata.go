package server

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/function/builtin"
)

// describe answers a metadata call with the rows that fill adds under the headings.
func (c *connection) describe(handle *hiveserver.TSessionHandle, kind hiveserver.TOperationType, headings string,
	fill func(*driver.Conn, *listing) error,
) (*hiveserver.TStatus, *hiveserver.TOperationHandle) {
	s, err := c.session(handle)
	if err != nil {
		return status(err), nil
	}
	o, err := s.open(kind, true)
	if err != nil {
		return status(err), nil
	}
	o.end(diag.Guard(func() (err error) {
		conn := s.conn
		// To wait for a running statement would keep the client from cancelling it.
		if !isClosed(s.free) {
			if conn, err = s.options.Connect(s.options.Settings.Clone()); err != nil {
				return err
			}
			defer func() { err = errors.Join(err, conn.Close()) }()
		}
		l := newListing(&o.rows, headings)
		if err := fill(conn, l); err != nil {
			return err
		}
		return l.flush()
	}))
	if o.err != nil {
		return status(errors.Join(o.err, s.forget(o))), nil
	}
	return status(nil), o.handle
}

// matcher returns the test for a JDBC pattern: % is any text, _ any character, and \ makes the next one plain.
// As in Hive, * and .* are % too, a dot is _, | separates choices, and no pattern matches all.
func matcher(pattern hiveserver.TPatternOrIdentifier) func(string) bool {
	if pattern == "" {
		return func(string) bool { return true }
	}
	var source strings.Builder
	escaped := false
	for i, r := range pattern {
		switch {
		case escaped:
			source.WriteString(regexp.QuoteMeta(string(r)))
		case r == '\\' || strings.HasPrefix(string(pattern[i:]), ".*"):
		case r == '%' || r == '*':
			source.WriteString(".*")
		case r == '_' || r == '.':
			source.WriteString(".")
		case r == '|':
			source.WriteString("|")
		default:
			source.WriteString(regexp.QuoteMeta(string(r)))
		}
		escaped = !escaped && r == '\\'
	}
	compiled, err := regexp.Compile("(?is)^(?:" + source.String() + ")$")
	// Only a pattern that is far longer than any name fails to compile.
	return func(name string) bool { return err == nil && compiled.MatchString(name) }
}

func valueOf[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// eachTable visits the tables whose database and name pass the tests.
func eachTable(conn *driver.Conn, database, name func(string) bool, visit func(*catalog.Table)) error {
	for _, db := range conn.DatabaseNames() {
		if !database(db) {
			continue
		}
		tables, err := conn.Tables(db, name)
		if err != nil {
			return err
		}
		for _, table := range tables {
			visit(table)
		}
	}
	return nil
}

func (c *connection) GetCatalogs(_ context.Context, request *hiveserver.TGetCatalogsReq) (*hiveserver.TGetCatalogsResp, error) {
	// Hive has no catalogs.
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_CATALOGS, "TABLE_CAT", func(*driver.Conn, *listing) error { return nil })
	return &hiveserver.TGetCatalogsResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetSchemas(_ context.Context, request *hiveserver.TGetSchemasReq) (*hiveserver.TGetSchemasResp, error) {
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_SCHEMAS, "TABLE_SCHEM TABLE_CATALOG", func(conn *driver.Conn, l *listing) error {
		matches := matcher(valueOf(request.SchemaName))
		for _, name := range conn.DatabaseNames() {
			if matches(name) {
				l.add(name, "")
			}
		}
		return nil
	})
	return &hiveserver.TGetSchemasResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetTableTypes(_ context.Context, request *hiveserver.TGetTableTypesReq) (*hiveserver.TGetTableTypesResp, error) {
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_TABLE_TYPES, "TABLE_TYPE", func(_ *driver.Conn, l *listing) error {
		l.add("TABLE")
		l.add("VIEW")
		return nil
	})
	return &hiveserver.TGetTableTypesResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetTables(_ context.Context, request *hiveserver.TGetTablesReq) (*hiveserver.TGetTablesResp, error) {
	const headings = "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION"
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_TABLES, headings, func(conn *driver.Conn, l *listing) error {
		return eachTable(conn, matcher(valueOf(request.SchemaName)), matcher(valueOf(request.TableName)), func(t *catalog.Table) {
			// Clients ask by JDBC's name for a kind, or by the metastore's.
			names := [...][2]string{
				catalog.Managed: {"TABLE", "MANAGED_TABLE"}, catalog.External: {"TABLE", "EXTERNAL_TABLE"}, catalog.View: {"VIEW", "VIRTUAL_VIEW"},
			}[t.Kind]
			isAskedFor := func(kind string) bool { return slices.Contains(names[:], strings.ToUpper(kind)) }
			if len(request.TableTypes) == 0 || slices.ContainsFunc(request.TableTypes, isAskedFor) {
				l.add("", t.Database, t.Name, names[0], orNull(t.Properties["comment"]))
			}
		})
	})
	return &hiveserver.TGetTablesResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetColumns(_ context.Context, request *hiveserver.TGetColumnsReq) (*hiveserver.TGetColumnsResp, error) {
	const headings = `TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint
		DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int
		ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT`
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_COLUMNS, headings, func(conn *driver.Conn, l *listing) error {
		matches := matcher(valueOf(request.ColumnName))
		return eachTable(conn, matcher(valueOf(request.SchemaName)), matcher(valueOf(request.TableName)), func(t *catalog.Table) {
			for i, column := range slices.Concat(t.Storage.Columns, t.PartitionKeys) {
				if j := jdbcTypeOf(column.Type); matches(column.Name) {
					l.add(nil, t.Database, t.Name, column.Name, j.code, j.name, orNull(j.size), nil, j.digits, j.radix, nullable,
						orNull(column.Comment), nil, nil, nil, nil, i+1, "YES", nil, nil, nil, nil, "NO")
				}
			}
		})
	})
	return &hiveserver.TGetColumnsResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetFunctions(_ context.Context, request *hiveserver.TGetFunctionsReq) (*hiveserver.TGetFunctionsResp, error) {
	const headings = "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME"
	const returnsValue, returnsTable = 1, 2
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_FUNCTIONS, headings, func(conn *driver.Conn, l *listing) error {
		matches, registry := matcher(request.FunctionName), builtin.Registry()
		for _, name := range slices.DeleteFunc(conn.FunctionNames(), func(name string) bool { return !matches(name) }) {
			help, returns := "", returnsValue
			if declared := registry.Lookup(name); declared != nil {
				if help = declared.Help; declared.Table != nil {
					returns = returnsTable
				}
			}
			l.add(nil, nil, name, help, returns, name)
		}
		return nil
	})
	return &hiveserver.TGetFunctionsResp{Status: state, OperationHandle: handle}, nil
}
