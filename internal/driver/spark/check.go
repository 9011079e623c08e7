package spark

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/serde/lines"
)

func refuse(format string, args ...any) error {
	return diag.Errorf(diag.Unsupported, "this cannot run on Spark: "+format, args...).WithHint("set %s=mr runs it here", conf.Engine)
}

// Check refuses a statement that Spark would get wrong. s has just planned it as p, which may be nil.
func Check(s *session.Statement, statement hiveql.Statement, text string, p *plan.Statement) error {
	if create, ok := statement.(*hiveql.CreateTable); ok && (create.Temporary || create.Location != "" || skipsLines(create.Properties)) {
		return refuse("Spark would not keep a table that is TEMPORARY, has a LOCATION or skips lines where and as hivelite expects it")
	}
	if err := checkText(s, text); err != nil {
		return err
	}
	for _, table := range s.Found {
		switch {
		case table.Temporary:
			return refuse("only this connection sees the temporary table %s", table.Name)
		case skipsLines(table.Properties) || skipsLines(table.Storage.Format.Properties):
			return refuse("Spark takes the header and footer lines of %s for rows", table.Name)
		case table.Kind == catalog.View:
			if err := checkText(s, table.ViewText); err != nil {
				return err
			}
		}
	}
	if p == nil {
		return nil
	}
	for _, output := range p.Outputs {
		switch target := output.Table; {
		case output.Directory != nil:
			return refuse("Spark would look for the directory %s in its own file system", output.Directory.Path)
		case target == nil:
		case target.Table.HasChecks():
			return refuse("Spark would not enforce the constraints of %s", target.Table.Name)
		case target.Table.Storage.Buckets.Count > 0:
			return refuse("Spark's files would break the buckets of %s", target.Table.Name)
		case target.Overwrite && len(target.Table.PartitionKeys) > 0 && overwritesAll(target.Table):
			return refuse("with partitionOverwriteMode=static, Spark would delete partitions of %s that it does not write", target.Table.Name)
		case !s.Warehouse.Contains(target.Table.Storage.Location):
			return refuse("%s is outside the home and the mounts, where Spark's OVERWRITE would delete files that hivelite keeps", target.Table.Name)
		}
	}
	return nil
}

// overwritesAll reports whether a table has an option that beats the setting by which Spark is told to keep partitions.
func overwritesAll(table *catalog.Table) bool {
	for key, value := range table.Storage.Format.Properties {
		if strings.EqualFold(key, "partitionOverwriteMode") && !strings.EqualFold(value, "dynamic") {
			return schema.IsSparkSource(table)
		}
	}
	return false
}

func skipsLines(properties map[string]string) bool {
	return slices.ContainsFunc([]string{lines.HeaderProperty, lines.FooterProperty}, func(key string) bool {
		return strings.TrimLeft(properties[key], "0 ") != ""
	})
}

// checkText refuses the words of a statement that mean something else to Spark.
func checkText(s *session.Statement, text string) error {
	var before [2]string
	for token := range hiveql.Tokens(text) {
		if token.Kind == hiveql.CommentToken {
			continue
		}
		word := strings.ToLower(token.Name())
		if _, isMacro := s.Macros[before[1]]; isMacro && word == "(" {
			return refuse("only this connection knows the macro %s", before[1])
		}
		if before[1] == "hash" && word == "(" {
			return refuse("Spark's hash() gives other numbers than Hive's")
		}
		if before == [2]string{"tablesample", "("} {
			return refuse("Spark's TABLESAMPLE takes other rows than Hive's")
		}
		before = [2]string{before[1], word}
	}
	return nil
}
