package planner

import (
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
)

// Hive's numbers for the errors that binding finds.
const (
	codeTableNotFound      = 10001
	codeInvalidColumn      = 10002
	codeUnknownName        = 10004
	codeInvalidPartition   = 10006
	codeAmbiguousColumn    = 10007
	codeAmbiguousAlias     = 10008
	codeInvalidAlias       = 10009
	codeInvalidFunction    = 10011
	codeNotInGroupBy       = 10025
	codeInvalidNumber      = 10029
	codeInvalidDot         = 10042
	codeColumnMismatch     = 10044
	codeOrderWithoutLimit  = 10051
	codeNotBucketed        = 10060
	codeSampleNumerator    = 10061
	codeTableFunctionPlace = 10081
	codeAliasCount         = 10083
	codeWriteToView        = 10090
	codeDynamicParent      = 10094
	codeNotPartitionKey    = 10098
	codePartitionSpec      = 10125
	codeAggregatePlace     = 10128
	codeNotPartitioned     = 10148
	codeSetNotInGroupBy    = 10213
	codeGroupPosition      = 10220
	codeOrderPosition      = 10221
	codeMissingOver        = 10247
	codePartitionType      = 10248
	codeUnsupportedSub     = 10249
	codeInvalidSubquery    = 10250
	codeUpdatePartition    = 10292
	codeUpdateBucket       = 10302
	codeUnknownSetColumn   = 10408
	codeGroupingArgument   = 10409
)

// refuse returns the error for a mistake at n. code is 0 where Hive has no number for it.
func refuse(n hiveql.Node, code int, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Semantic, format, args...).WithCode(code).At(n.Position())
}

func unsupported(n hiveql.Node, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Unsupported, format, args...).At(n.Position())
}

// located returns err, pointing at n unless it already points somewhere.
func located(n hiveql.Node, err error) error {
	if err == nil {
		return nil
	}
	return diag.From(err, diag.Semantic).At(n.Position())
}

// within restates an error in text that the statement does not show, such as a view's, at the name in
// the statement that led there. ctx is the context of that text.
func (ctx context) within(n hiveql.Node, what string, err error) error {
	if ctx.depth > 1 {
		return err
	}
	inner := diag.From(err, diag.Semantic)
	outer := diag.Errorf(inner.Class, "%s, in %s", inner.Error(), what).WithCode(inner.Code).At(n.Position())
	outer.Hint = inner.Hint
	return outer
}
