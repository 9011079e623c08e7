// Package spark sends queries and inserts to a Spark Thrift Server that uses this home as its metastore, and
// refuses those that Spark would get wrong.
package spark

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/flow"
	"hivelite/internal/hiveql"
	"hivelite/internal/remote"
	"hivelite/internal/types"
)

// Wanted reports whether the settings ask for Spark. A confined connection never gets it, since Spark can
// read any file that its own user can.
func Wanted(settings *conf.Conf) bool {
	return settings.Is(conf.Engine, "spark") && settings.Text(conf.SparkURL) != "" && !settings.Confined()
}

// Engine is a session on Spark, which is opened when it is first needed. The zero value is ready.
type Engine struct {
	conn *remote.Conn
	url  string
	// What the session has been told.
	database string
	settings map[string]string
}

// Close ends the session, if there is one.
func (e *Engine) Close() error {
	conn := e.conn
	if *e = (Engine{}); conn == nil {
		return nil
	}
	return conn.Close()
}

// Execute runs a statement, whose text and tables are given, with the connection's database and settings.
func (e *Engine) Execute(ctx context.Context, s *session.Session, statement hiveql.Statement, text string, tables []*catalog.Table, out result.Output) error {
	err := e.prepare(ctx, s, out)
	for _, table := range tables {
		// Spark remembers the files and the columns of a table that was made with USING.
		if err == nil && schema.IsSparkSource(table) {
			err = e.conn.Execute(ctx, "REFRESH TABLE "+hiveql.QuoteName(table.Database)+"."+hiveql.QuoteName(table.Name), nil, output{})
		}
	}
	if err == nil {
		_, hasRows := statement.(*hiveql.Query)
		err = e.conn.Execute(ctx, plainText(text), nil, output{out, hasRows})
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("on Spark: %w", err)
	}
	return err
}

// output passes on the rows of a query, but not the empty result that Spark gives for a write, nor its log.
type output struct {
	out     result.Output
	hasRows bool
}

func (o output) Rows(columns []types.Field) (flow.Sink, error) {
	if !o.hasRows {
		return result.Discard{}, nil
	}
	return o.out.Rows(columns)
}

func (output) Notice(string) {}

// prepare brings the session on Spark in step with the connection.
func (e *Engine) prepare(ctx context.Context, s *session.Session, out result.Output) error {
	url, settings := s.Settings.Text(conf.SparkURL), settingsFor(s.Settings)
	wasReset := slices.ContainsFunc(slices.Collect(maps.Keys(e.settings)), func(key string) bool { _, ok := settings[key]; return !ok })
	if e.conn == nil || e.conn.Broken() || url != e.url || wasReset {
		if err := e.connect(ctx, s, url); err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if value, ok := e.settings[key]; ok && value == settings[key] {
			continue
		}
		if err := e.conn.Execute(ctx, "SET "+hiveql.QuoteName(key)+"="+hiveql.QuoteName(settings[key]), nil, output{}); err != nil {
			if ctx.Err() != nil || e.conn.Broken() {
				return err
			}
			out.Warn(diag.Warning{Message: fmt.Sprintf("Spark did not take the setting %s: %v", key, err)})
		}
		e.settings[key] = settings[key]
	}
	if e.database == s.Database {
		return nil
	}
	err := e.conn.Execute(ctx, "USE "+hiveql.QuoteName(s.Database), nil, output{})
	if err == nil {
		e.database = s.Database
	}
	return err
}

func (e *Engine) connect(ctx context.Context, s *session.Session, url string) error {
	_ = e.Close() // the old session is of no more use, however it ends
	options := remote.Options{User: conf.UserName()}
	if file := s.Settings.Text(conf.SparkPasswordFile); file != "" {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		line, _, _ := strings.Cut(string(text), "\n")
		options.Password = strings.TrimSuffix(line, "\r")
	}
	conn, err := remote.Dial(ctx, url, options)
	if err == nil {
		*e = Engine{conn: conn, url: url, settings: map[string]string{}}
	}
	return err
}

// settingsFor returns the settings that bring Spark closest to Hive, and over them the connection's own.
func settingsFor(settings *conf.Conf) map[string]string {
	sent := map[string]string{
		"spark.sql.ansi.enabled":            "false",
		"spark.sql.storeAssignmentPolicy":   "LEGACY",
		"spark.sql.legacy.timeParserPolicy": "LEGACY",
		"spark.sql.variable.substitute":     "false",
		// For a table made with USING, Spark would otherwise delete every partition that the PARTITION clause matches.
		"spark.sql.sources.partitionOverwriteMode": "dynamic",
		// Spark's own readers remember a table's files, and so would miss what hivelite writes later.
		"spark.sql.hive.convertMetastoreParquet": "false",
		"spark.sql.hive.convertMetastoreOrc":     "false",
		// hivelite reads the files in a table's sub-folders.
		"mapreduce.input.fileinputformat.input.dir.recursive": "true",
	}
	for _, key := range [...]conf.Key{conf.DynamicPartition, conf.DynamicPartitionMode, conf.MaxPartitions} {
		sent[string(key)] = settings.Text(key)
	}
	for key, value := range settings.Given() {
		family, _, _ := strings.Cut(key, ".")
		isLocal := key == string(conf.Engine) || strings.HasPrefix(key, "hive.cli.") || strings.HasPrefix(key, "hive.metastore.")
		if !isLocal && slices.Contains([]string{"spark", "hive", "mapreduce", "mapred", "parquet", "orc", "avro"}, family) {
			sent[key] = value
		}
	}
	return sent
}

// plainText blanks the comments of a statement, since Spark does not know all of their forms.
func plainText(text string) string {
	plain := []byte(text)
	for token := range hiveql.Tokens(text) {
		for i := 0; token.Kind == hiveql.CommentToken && i < len(token.Text); i++ {
			if token.Text[i] != '\n' {
				plain[token.Offset+i] = ' '
			}
		}
	}
	return string(plain)
}
