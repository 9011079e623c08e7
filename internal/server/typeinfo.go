package server

import (
	"context"
	"math"
	"strings"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/driver"
	"hivelite/internal/types"
)

// nullable is java.sql.DatabaseMetaData's columnNullable and typeNullable.
const nullable = 1

// jdbcType is what JDBC tells of a type. Of digits and radix, each is an int or nil.
type jdbcType struct {
	name          string
	code          int // of java.sql.Types
	size          int // 0 if it has none
	digits, radix any
}

func jdbcTypeOf(t types.Type) jdbcType {
	j := [...]jdbcType{
		types.KindVoid:      {code: 0},
		types.KindBoolean:   {code: 16},
		types.KindTinyInt:   {code: -6, size: 3, digits: 0},
		types.KindSmallInt:  {code: 5, size: 5, digits: 0},
		types.KindInt:       {code: 4, size: 10, digits: 0},
		types.KindBigInt:    {code: -5, size: 19, digits: 0},
		types.KindDecimal:   {code: 3, size: t.Precision, digits: t.Scale},
		types.KindFloat:     {code: 6, size: 7, digits: 7},
		types.KindDouble:    {code: 8, size: 15, digits: 15},
		types.KindString:    {code: 12, size: math.MaxInt32},
		types.KindVarchar:   {code: 12, size: t.Length},
		types.KindChar:      {code: 1, size: t.Length},
		types.KindBinary:    {code: -2, size: math.MaxInt32},
		types.KindDate:      {code: 91, size: 10},
		types.KindTimestamp: {code: 93, size: 29, digits: 9},
		types.KindYearMonth: {code: 1111},
		types.KindDayTime:   {code: 1111},
		types.KindArray:     {code: 2003},
		types.KindMap:       {code: 2000},
		types.KindStruct:    {code: 2002},
	}[t.Kind]
	if j.name = t.String(); !t.IsNested() {
		j.name = strings.ToUpper(t.Kind.String())
	}
	if t.IsNumeric() {
		j.radix = 10
	}
	return j
}

func (c *connection) GetTypeInfo(_ context.Context, request *hiveserver.TGetTypeInfoReq) (*hiveserver.TGetTypeInfoResp, error) {
	const headings = `TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint
		CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean
		LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int`
	const unsearchable, searchable = 0, 3
	state, handle := c.describe(request.SessionHandle, hiveserver.TOperationType_GET_TYPE_INFO, headings, func(_ *driver.Conn, l *listing) error {
		for kind := types.KindVoid; kind <= types.KindStruct; kind++ {
			widest, search, scale := types.Type{Kind: kind}, searchable, 0
			switch {
			case kind == types.KindDecimal:
				widest, scale = types.Decimal(types.MaxPrecision, 0), types.MaxPrecision
			case kind == types.KindVarchar:
				widest.Length = types.MaxVarcharLength
			case kind == types.KindChar:
				widest.Length = types.MaxCharLength
			case widest.IsNested():
				search = unsearchable
			}
			j := jdbcTypeOf(widest)
			l.add(strings.ToUpper(kind.String()), j.code, orNull(j.size), nil, nil, nil, nullable,
				widest.IsText(), search, !widest.IsNumeric(), false, false, nil, 0, scale, nil, nil, j.radix)
		}
		return nil
	})
	return &hiveserver.TGetTypeInfoResp{Status: state, OperationHandle: handle}, nil
}
