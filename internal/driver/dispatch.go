package driver

import (
	"context"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/ddl"
	"hivelite/internal/driver/jobs"
	"hivelite/internal/driver/load"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/driver/show"
	"hivelite/internal/driver/spark"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
)

// dispatch hands a statement to the package that runs it.
func dispatch(s *session.Statement, statement hiveql.Statement) error {
	switch statement := statement.(type) {
	case *hiveql.Query, *hiveql.Insert, *hiveql.Update, *hiveql.Delete, *hiveql.Merge, *hiveql.CreateTable:
		p, err := prepare(s, statement)
		if err != nil || p == nil {
			return err
		}
		return query.Run(s, p)
	case *hiveql.Explain:
		return s.Rehearse(func() error { return explain(s, statement) })

	case *hiveql.Load:
		return load.Data(s, statement)
	case *hiveql.Analyze:
		return load.Analyze(s, statement)

	case *hiveql.Use:
		return ddl.Use(s, statement)
	case *hiveql.CreateDatabase:
		return ddl.CreateDatabase(s, statement)
	case *hiveql.AlterDatabase:
		return ddl.AlterDatabase(s, statement)
	case *hiveql.DropDatabase:
		return ddl.DropDatabase(s, statement)
	case *hiveql.CreateView:
		return ddl.CreateView(s, statement)
	case *hiveql.AlterTable:
		return ddl.Alter(s, statement)
	case *hiveql.DropTable:
		return ddl.DropTable(s, statement)
	case *hiveql.Truncate:
		return ddl.Truncate(s, statement)
	case *hiveql.Repair:
		return ddl.Repair(s, statement)
	case *hiveql.CreateMacro:
		return ddl.CreateMacro(s, statement)
	case *hiveql.CreateFunction:
		return ddl.CreateFunction(s, statement)
	case *hiveql.DropFunction:
		return ddl.DropFunction(s, statement)
	case *hiveql.ReloadFunctions: // there are only built-in functions and the connection's macros
		return nil

	case *hiveql.ShowDatabases:
		return show.Databases(s, statement)
	case *hiveql.ShowTables:
		return show.Tables(s, statement)
	case *hiveql.ShowTableExtended:
		return show.TableExtended(s, statement)
	case *hiveql.ShowColumns:
		return show.Columns(s, statement)
	case *hiveql.ShowPartitions:
		return show.Partitions(s, statement)
	case *hiveql.ShowProperties:
		return show.Properties(s, statement)
	case *hiveql.ShowCreateTable:
		return show.CreateTable(s, statement)
	case *hiveql.ShowCreateDatabase:
		return show.CreateDatabase(s, statement)
	case *hiveql.ShowFunctions:
		return show.Functions(s, statement)
	case *hiveql.ShowConf:
		return show.Conf(s, statement)
	case *hiveql.DescribeTable:
		return show.DescribeTable(s, statement)
	case *hiveql.DescribeDatabase:
		return show.DescribeDatabase(s, statement)
	case *hiveql.DescribeFunction:
		return show.DescribeFunction(s, statement)
	case *hiveql.ShowJobs:
		return jobs.List(s, statement)
	case *hiveql.ShowJob:
		return jobs.Show(s, statement)
	default:
		return diag.Errorf(diag.Internal, "the driver cannot run a %T", statement)
	}
}

// prepare returns the plan of a statement, or nil if it has none. It does all the rest of a CREATE TABLE.
func prepare(s *session.Statement, statement hiveql.Statement) (*plan.Statement, error) {
	switch statement := statement.(type) {
	case *hiveql.Query, *hiveql.Insert, *hiveql.Update, *hiveql.Delete, *hiveql.Merge:
		return query.Plan(s, statement)
	case *hiveql.CreateTable:
		return ddl.CreateTable(s, statement)
	default:
		return nil, nil
	}
}

func explain(s *session.Statement, explain *hiveql.Explain) error {
	p, err := rehearse(s, explain.Statement)
	switch {
	case err != nil:
		return err
	case p == nil:
		return result.Lines(s.Out, "This statement runs no query, so it has no plan.")
	default:
		return query.Explain(s, p, explain.Analyze)
	}
}

// rehearse checks a statement, and returns its plan, or nil if it has none.
func rehearse(s *session.Statement, statement hiveql.Statement) (*plan.Statement, error) {
	switch statement := statement.(type) {
	case *hiveql.Query, *hiveql.Insert, *hiveql.Update, *hiveql.Delete, *hiveql.Merge, *hiveql.CreateTable:
		return prepare(s, statement)
	case *hiveql.CreateView:
		if err := ddl.CreateView(s, statement); err != nil && !isTaken(err) {
			return nil, err
		}
		return query.Plan(s, statement.Query)
	}
	if err := s.Check(func() error { return dispatch(s, statement) }); err != nil && !isTaken(err) {
		return nil, err
	}
	return nil, nil
}

// isTaken reports whether an error is that a new name is in use, which Hive finds only when it runs a statement.
func isTaken(err error) bool {
	code := diag.From(err, diag.Semantic).Code
	return code == session.CodeDatabaseExists || code == session.CodeTableExists || code == session.CodePartitionExists
}

// runsOnSpark reports whether a statement is of a kind that goes to Spark, if that is the engine.
func runsOnSpark(statement hiveql.Statement) bool {
	switch statement := statement.(type) {
	case *hiveql.Query, *hiveql.Insert:
		return true
	case *hiveql.CreateTable:
		return statement.As != nil
	default:
		return false
	}
}

// onSpark plans a statement here, to check it, and sends it to Spark once its locks are free again: Spark's
// calls to the metastore take locks of their own.
func (c *Conn) onSpark(ctx context.Context, statement hiveql.Statement, text string, out Output) error {
	var tables []*catalog.Table
	err := c.session.Run(ctx, out, c.meter.Load(), func(s *session.Statement) error {
		return s.Rehearse(func() error {
			p, err := prepare(s, statement)
			if err != nil {
				return err
			}
			tables = s.Found
			return spark.Check(s, statement, text, p)
		})
	})
	if err != nil {
		return err
	}
	return c.cluster.Execute(ctx, c.session, statement, text, slices.CompactFunc(tables, func(a, b *catalog.Table) bool { return a.ID == b.ID }), out)
}

// movesRows reports whether a statement reads or writes rows, and so is kept in the history of jobs.
func movesRows(statement hiveql.Statement) bool {
	switch statement := statement.(type) {
	case *hiveql.Query, *hiveql.Insert, *hiveql.Update, *hiveql.Delete, *hiveql.Merge, *hiveql.Load, *hiveql.Analyze:
		return true
	case *hiveql.CreateTable:
		return statement.As != nil
	default:
		return false
	}
}
