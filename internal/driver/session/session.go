// Package session is what every kind of statement works with: the state that lasts as long as a
// connection, and one statement's view of the catalog, with its locks and its pending change.
package session

import (
	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/function"
	"hivelite/internal/function/builtin"
	"hivelite/internal/memory"
	"hivelite/internal/metastore"
	"hivelite/internal/planner"
	"hivelite/internal/warehouse"
)

// Session is the state of one connection.
type Session struct {
	Settings  *conf.Conf
	Warehouse *warehouse.Warehouse
	User      string
	Version   string
	// SharedBudget, if set, is the memory that this and other connections draw on.
	SharedBudget *memory.Budget
	// Database is the one that USE chose.
	Database string
	Macros   map[string]planner.Macro
	// Resources has what ADD named, under "file", "jar" and "archive". Files are host paths.
	Resources map[string][]string

	firstWarehouse struct {
		written  string
		location catalog.Location
	}
	temporaries     []*temporary
	temporariesMade int64
	machineMemory   int64
	functions       *function.Registry
}

// New returns a session in the default database.
func New(settings *conf.Conf, home *warehouse.Warehouse, user, version string) *Session {
	s := &Session{
		Settings: settings, Warehouse: home, User: user, Version: version, Database: metastore.DefaultDatabase,
		Macros: map[string]planner.Macro{}, Resources: map[string][]string{},
	}
	home.SetDefaultFS(settings.Text(conf.DefaultFS))
	s.firstWarehouse.written = settings.Text(conf.WarehouseDir)
	s.firstWarehouse.location, _ = home.Resolve(s.firstWarehouse.written) // a statement that needs it reports the error
	return s
}

// Functions returns the built-in functions, which are gathered on first use.
func (s *Session) Functions() *function.Registry {
	if s.functions == nil {
		s.functions = builtin.Registry()
	}
	return s.functions
}

// MachineMemory returns the memory limit that suits the machine, which is looked up on first use.
func (s *Session) MachineMemory() int64 {
	if s.machineMemory == 0 {
		s.machineMemory = memory.DefaultLimit()
	}
	return s.machineMemory
}

// DatabaseOr returns name, or the current database if name is empty.
func (s *Session) DatabaseOr(name string) string {
	if name == "" {
		return s.Database
	}
	return name
}
