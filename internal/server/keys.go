package server

import (
	"context"
	"strings"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/catalog"
	"hivelite/internal/driver"
)

// named returns the test for a name that is not a pattern, which all pass if there is none.
func named(identifier *hiveserver.TIdentifier) func(string) bool {
	wanted := string(valueOf(identifier))
	return func(name string) bool { return wanted == "" || strings.EqualFold(name, wanted) }
}

// eachKeyColumn visits each column of the tables' keys of a kind, with its place in the key.
func eachKeyColumn(conn *driver.Conn, database, table *hiveserver.TIdentifier, kind catalog.ConstraintKind, visit func(*catalog.Table, catalog.Constraint, int)) error {
	return eachTable(conn, named(database), named(table), func(t *catalog.Table) {
		for _, key := range t.Constraints {
			for i := 0; key.Kind == kind && i < len(key.Columns); i++ {
				visit(t, key, i)
			}
		}
	})
}

func (c *connection) GetPrimaryKeys(_ context.Context, request *hiveserver.TGetPrimaryKeysReq) (*hiveserver.TGetPrimaryKeysResp, error) {
	const headings = "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME"
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_UNKNOWN, headings, func(conn *driver.Conn, l *listing) error {
		return eachKeyColumn(conn, request.SchemaName, request.TableName, catalog.PrimaryKey, func(t *catalog.Table, key catalog.Constraint, i int) {
			l.add(nil, t.Database, t.Name, key.Columns[i], i+1, orNull(key.Name))
		})
	})
	return &hiveserver.TGetPrimaryKeysResp{Status: state, OperationHandle: handle}, nil
}

func (c *connection) GetCrossReference(_ context.Context, request *hiveserver.TGetCrossReferenceReq) (*hiveserver.TGetCrossReferenceResp, error) {
	const headings = `PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
		KEY_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int`
	const noAction, notDeferrable = 3, 7 // of java.sql.DatabaseMetaData
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_UNKNOWN, headings, func(conn *driver.Conn, l *listing) error {
		return eachKeyColumn(conn, request.ForeignSchemaName, request.ForeignTableName, catalog.ForeignKey, func(t *catalog.Table, key catalog.Constraint, i int) {
			database, parent, _ := strings.Cut(key.Parent, ".")
			if named(request.ParentSchemaName)(database) && named(request.ParentTableName)(parent) && i < len(key.ParentColumns) {
				l.add(nil, database, parent, key.ParentColumns[i], nil, t.Database, t.Name, key.Columns[i],
					i+1, noAction, noAction, orNull(key.Name), nil, notDeferrable)
			}
		})
	})
	return &hiveserver.TGetCrossReferenceResp{Status: state, OperationHandle: handle}, nil
}
