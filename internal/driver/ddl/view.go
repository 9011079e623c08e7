package ddl

import (
	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
)

// CreateView runs CREATE [OR REPLACE] VIEW and ALTER VIEW ... AS.
func CreateView(s *session.Statement, create *hiveql.CreateView) error {
	view, err := viewToReplace(s, create)
	if err != nil {
		return err
	}
	if view != nil {
		s.UpdateTable(view)
		return defineView(s, create, view)
	}
	database, err := ClaimName(s, create.Name, false, create.IfNotExists)
	if err != nil || database == nil {
		return err
	}
	view = &catalog.Table{Database: database.Name, Name: create.Name.Name, Kind: catalog.View, Owner: s.User, Created: s.Now}
	s.CreateTable(view)
	return defineView(s, create, view)
}

// viewToReplace returns the view that the statement gives a new query, or nil.
func viewToReplace(s *session.Statement, create *hiveql.CreateView) (*catalog.Table, error) {
	if !create.OrReplace && !create.Alter {
		return nil, nil
	}
	view, err := s.FindStored(create.Name, session.Write)
	switch {
	case err != nil:
		return nil, err
	case view == nil && create.Alter:
		return nil, session.Refuse(codeNoViewToAlter, "Cannot ALTER VIEW AS SELECT if view currently does not exist: %s", create.Name).At(create.Name.Pos)
	case view == nil:
		return nil, nil
	case view.Kind != catalog.View:
		return nil, session.Refuse(codeNotAView, "Existing table is not a view: %s", view.FullName()).At(create.Name.Pos)
	}
	return view, nil
}

func defineView(s *session.Statement, create *hiveql.CreateView, view *catalog.Table) error {
	env := *s.Env()
	env.Catalog = viewSources{env.Catalog, view}
	columns, err := planner.Columns(&env, create.Query)
	if err != nil {
		return err
	}
	if len(create.Columns) > 0 && len(create.Columns) != len(columns) {
		return session.Refuse(codeViewColumnCount, "The number of columns produced by the SELECT clause (%d) does not match the number of column names specified by CREATE VIEW (%d)",
			len(columns), len(create.Columns)).At(create.Columns[0].Pos)
	}
	for i := range columns {
		if columns[i].Comment = ""; len(create.Columns) > 0 {
			columns[i].Name, columns[i].Comment = create.Columns[i].Name, create.Columns[i].Comment
		}
	}
	data, keys, err := splitKeys(columns, create.PartitionedOn)
	if err != nil {
		return err
	}
	if !sameColumns(keys, view.PartitionKeys) && view.ID != 0 {
		if partitions, err := s.Registered(view); err != nil {
			return err
		} else if len(partitions) > 0 {
			return session.Refuse(codeViewHasPartitions, "Cannot replace a view that has partitions by one that is partitioned otherwise: %s", view.FullName())
		}
	}
	view.Storage.Columns, view.PartitionKeys, view.ViewText, view.ViewDatabase = data, keys, create.Text, s.Database
	view.Properties = schema.Touched(schema.Merged(schema.WithoutSparkQuery(view.Properties), create.Properties), s.Now)
	if create.Comment != "" {
		view.Properties[schema.Comment] = create.Comment
	}
	return schema.CheckColumns(data, keys, create.Columns)
}

// viewSources refuses the tables that a view's query may not read.
type viewSources struct {
	planner.Catalog
	view *catalog.Table
}

func (v viewSources) Table(database, name string) (*catalog.Table, error) {
	table, err := v.Catalog.Table(database, name)
	switch {
	case table == nil:
		return nil, err
	case table.Temporary:
		return nil, session.Refuse(0, "View definition references temporary table %s", table.FullName())
	case table.ID == v.view.ID:
		return nil, session.Refuse(0, "Recursive view %s detected: its query would read itself", table.FullName())
	}
	return table, err
}
