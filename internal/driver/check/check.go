// Package check is `hivelite check`: it compares the catalog with the folders and reads every file.
// What it prints is a script, with each finding as a comment above the statement that mends it.
package check

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// report collects findings.
type report struct {
	lines    []string
	findings int
}

func (r *report) add(mend, format string, args ...any) {
	// A name may hold a line break, which would end the comment.
	comment := strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(fmt.Sprintf(format, args...))
	r.lines = append(r.lines, "-- "+comment)
	if mend != "" {
		r.lines = append(r.lines, mend+";")
	}
	r.findings++
}

func (r *report) flush(out result.Output) error {
	lines := r.lines
	r.lines = nil
	return result.Lines(out, lines...)
}

// Run checks every table, holding the lock of one at a time. It returns an error if there are findings.
func Run(ctx context.Context, s *session.Session, out result.Output, meter *session.Meter) error {
	r, tables := &report{}, 0
	err := s.Warehouse.Inspect(func(leftovers []warehouse.Leftover) error {
		if !r.leftovers(leftovers) {
			return r.flush(out)
		}
		names, err := tableNames(s)
		for i := 0; i < len(names) && err == nil; i++ {
			err = s.Run(ctx, out, meter, func(s *session.Statement) error {
				table, err := s.FindStored(names[i], session.Read)
				if err != nil || table == nil || table.Kind == catalog.View {
					return err
				}
				tables++
				return checker{r, s, table}.check()
			})
			if err == nil {
				err = r.flush(out)
			}
		}
		if err != nil {
			return err
		}
		return r.flush(out)
	})
	if err != nil {
		return err
	}
	if r.findings > 0 {
		return diag.Errorf(diag.Execution, "%d problem(s) found", r.findings)
	}
	out.Notice(fmt.Sprintf("No problems found in %d table(s).", tables))
	return nil
}

// leftovers reports dead staging, and whether the folders are in a state worth checking.
func (r *report) leftovers(leftovers []warehouse.Leftover) (settled bool) {
	const anyStatement = "SHOW TABLES IN default"
	settled = true
	for _, leftover := range leftovers {
		if leftover.Interrupted {
			settled = false
			r.add(anyStatement, "a statement was interrupted, and its old files may be in %s; any statement undoes it, and then the tables can be checked", leftover.HostPath)
		} else {
			r.add(anyStatement, "a process that died left %s; any statement removes it", leftover.HostPath)
		}
	}
	return settled
}

func tableNames(s *session.Session) ([]hiveql.TableName, error) {
	databases, err := s.Warehouse.Catalog().Databases()
	if err != nil {
		return nil, err
	}
	var all []hiveql.TableName
	for _, database := range databases {
		names, err := s.Warehouse.Catalog().TableNames(database)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			all = append(all, hiveql.TableName{Database: database, Name: name})
		}
	}
	return all, nil
}

// checker checks one table.
type checker struct {
	*report
	s     *session.Statement
	table *catalog.Table
}

func (c checker) name() string {
	return hiveql.QuoteName(c.table.Database) + "." + hiveql.QuoteName(c.table.Name)
}

// equations returns key='value' for each partition key.
func (c checker) equations(values []string, separator string) string {
	each := make([]string, len(values))
	for i, value := range values {
		each[i] = hiveql.QuoteName(c.table.PartitionKeys[i].Name) + "=" + hiveql.QuoteString(value)
	}
	return strings.Join(each, separator)
}

func (c checker) clause(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return " PARTITION (" + c.equations(values, ", ") + ")"
}

func (c checker) check() error {
	if _, err := c.s.Warehouse.HostPath(c.table.Storage.Location); err != nil {
		c.add("", "%s cannot be checked: %v", c.table.FullName(), err)
		return nil
	}
	if len(c.table.PartitionKeys) == 0 {
		return c.folder(session.WholeTable(c.table))
	}
	registered, err := c.s.Registered(c.table)
	for i := 0; i < len(registered) && err == nil; i++ {
		err = c.folder(registered[i])
	}
	if err != nil {
		return err
	}
	unregistered, err := c.s.Unregistered(c.table)
	if err != nil {
		c.add("", "the folders of %s cannot be listed: %v", c.table.FullName(), err)
	}
	for _, partition := range unregistered {
		if known, err := c.s.FindPartition(c.table, partition.Values); err != nil {
			return err
		} else if known == nil {
			location := partition.Storage.Location
			c.add("ALTER TABLE "+c.name()+" ADD"+c.clause(partition.Values)+" LOCATION "+hiveql.QuoteString(warehouse.URI(location)),
				"%s is not a partition of %s", location, c.table.FullName())
		}
	}
	return nil
}

func (c checker) folder(folder session.Folder) error {
	name, location := session.FolderName(c.table, folder.Values), folder.Storage.Location
	switch present, err := c.s.Warehouse.Exists(location); {
	case err != nil:
		c.add("", "%s cannot be checked: %v", name, err)
	case present:
		return c.files(folder)
	case len(folder.Values) > 0:
		c.add("ALTER TABLE "+c.name()+" DROP"+c.clause(folder.Values), "%s has lost its folder %s", name, location)
	default:
		c.add(dfsCommand("-mkdir -p", location), "%s has lost its folder %s", name, location)
	}
	return nil
}

// dfsCommand returns "" if a location cannot be written in a command, which has no escapes.
func dfsCommand(command string, locations ...catalog.Location) string {
	for _, location := range locations {
		quoted := strconv.Quote(warehouse.URI(location))
		if strings.Contains(quoted, `\`) || strings.Contains(quoted, "${") {
			return ""
		}
		command += " " + quoted
	}
	return "dfs " + command
}
