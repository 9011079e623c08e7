package session

import (
	"cmp"
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/avro"
	"hivelite/internal/warehouse"
)

// What a confined connection stores is later used by the home's owner, who is not confined. So it must name no
// program, and no path on the host, that the owner did not name. What the owner stored may stay as it is.

// hostFunction is the one function that reads the host's files, through function.Env.ReadLocal.
const hostFunction = "in_file"

func (s *Statement) confineTable(before, table *catalog.Table) (err error) {
	if table.Kind == catalog.View {
		if table.ViewText == before.ViewText && table.ViewDatabase == before.ViewDatabase && table.FullName() == before.FullName() {
			return nil
		}
		return s.confineText(table.ViewText, table.ViewDatabase, map[string]bool{table.FullName(): true})
	}
	for _, constraint := range table.Constraints {
		if !slices.ContainsFunc(before.Constraints, func(old catalog.Constraint) bool { return old.Expression == constraint.Expression }) {
			if err := s.confineText(constraint.Expression, table.Database, map[string]bool{}); err != nil {
				return err
			}
		}
	}
	if table.Storage.Location != before.Storage.Location {
		if err := s.Warehouse.CheckNewLocation(table.Storage.Location); err != nil {
			return err
		}
	}
	if path := schema.SparkPath(table); path != "" && path != schema.SparkPath(before) && path != s.Warehouse.ForeignPath(table.Storage.Location) {
		if err := s.confineSparkPath(path); err != nil {
			return err
		}
	}
	if table.Properties, err = s.pinned(table.Properties, before.Properties); err != nil {
		return err
	}
	table.Storage.Format.Properties, err = s.pinned(table.Storage.Format.Properties, before.Storage.Format.Properties)
	return err
}

func (s *Statement) confineSparkPath(path string) error {
	if path[0] == '/' { // which is the host's to Spark
		path = "file:" + path
	}
	location, err := s.Warehouse.ResolveForeign(path)
	if err != nil {
		return err
	}
	return s.Warehouse.CheckNewLocation(location)
}

func (s *Statement) confinePartitions(table *catalog.Table, partitions []catalog.Partition) error {
	var stored map[catalog.Location]map[string]string // the SerDe's properties in each folder that the table has
	for i := range partitions {
		storage := &partitions[i].Storage
		inTable := warehouse.Within(storage.Location, table.Storage.Location)
		url := storage.Format.Properties[avro.URLProperty]
		if table.Kind == catalog.View || inTable && (url == "" || url == table.Storage.Format.Properties[avro.URLProperty]) {
			continue
		}
		if stored == nil {
			registered, err := s.Registered(table)
			if err != nil {
				return err
			}
			stored = make(map[catalog.Location]map[string]string, len(registered))
			for _, partition := range registered {
				stored[partition.Storage.Location] = partition.Storage.Format.Properties
			}
		}
		before, known := stored[storage.Location]
		var err error
		if !known && !inTable {
			err = s.Warehouse.CheckNewLocation(storage.Location)
		}
		if err == nil && url != table.Storage.Format.Properties[avro.URLProperty] {
			storage.Format.Properties, err = s.pinned(storage.Format.Properties, before)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pinned returns properties in which the path of a schema, if it is new, cannot come to mean a file of the host.
func (s *Statement) pinned(properties, before map[string]string) (map[string]string, error) {
	url := avro.Property(properties, avro.URLProperty)
	if url == "" || url == before[avro.URLProperty] {
		return properties, nil
	}
	url, err := s.Warehouse.Pin(url)
	return schema.Merged(properties, map[string]string{avro.URLProperty: url}), err
}

// confineText checks a view's query or a constraint's expression, and the views that it names, except those in seen.
func (s *Statement) confineText(text, database string, seen map[string]bool) error {
	mentions := hiveql.MentionsIn(text)
	switch {
	case mentions.Script:
		return s.Settings.CheckFree("storing a TRANSFORM")
	case slices.Contains(mentions.Functions, hostFunction):
		return s.Settings.CheckFree("storing a call of " + hostFunction)
	}
	for _, url := range mentions.Properties[avro.URLProperty] {
		if pinned, err := s.Warehouse.Pin(url); err != nil {
			return err
		} else if pinned != url {
			return Refuse(0, "storing a query whose %s has no scheme is not allowed over a connection to a server", avro.URLProperty).WithHint("write '%s'", pinned)
		}
	}
	for _, name := range mentions.Tables {
		if name.Database = cmp.Or(name.Database, database); seen[name.String()] {
			continue
		}
		seen[name.String()] = true
		view, err := s.Warehouse.Catalog().Table(name.Database, name.Name)
		if err != nil {
			return err
		}
		if view != nil && view.Kind == catalog.View {
			if err := s.confineText(view.ViewText, view.ViewDatabase, seen); err != nil {
				return fmt.Errorf("in the view %s: %w", view.FullName(), err)
			}
		}
	}
	return nil
}
