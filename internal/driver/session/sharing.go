package session

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// FoldersByIdentity returns all of a table's folders, by their warehouse.Identity.
func (s *Statement) FoldersByIdentity(table *catalog.Table) (map[string][]Folder, error) {
	if found, ok := s.identified[table.ID]; ok {
		return found, nil
	}
	folders, err := s.Folders(table, nil)
	if err != nil {
		return nil, err
	}
	if s.identified == nil {
		s.identified = map[int64]map[string][]Folder{}
	}
	s.identified[table.ID] = s.byIdentity(folders)
	return s.identified[table.ID], nil
}

func (s *Statement) byIdentity(folders []Folder) map[string][]Folder {
	found := map[string][]Folder{}
	for _, folder := range folders {
		// A folder that cannot be reached shares nothing with one that can.
		if identity, err := s.Warehouse.Identity(folder.Storage.Location); err == nil {
			found[identity] = append(found[identity], folder)
		}
	}
	return found
}

// CheckClearable refuses to empty some of a table's folders if one is a partition that only points at the folder
// of another, whose rows would go too, or if the table is not their owner.
func (s *Statement) CheckClearable(table *catalog.Table, folders ...Folder) error {
	if err := s.checkOwner(table, folders); err != nil {
		return err
	}
	pointing := func(folder Folder) bool {
		own, _ := warehouse.PartitionLocation(table, folder.Values)
		return len(folder.Values) > 0 && own != folder.Storage.Location
	}
	if !slices.ContainsFunc(folders, pointing) {
		return nil
	}
	all, err := s.FoldersByIdentity(table)
	if err != nil {
		return err
	}
	for identity, cleared := range s.byIdentity(folders) {
		if i := slices.IndexFunc(cleared, pointing); i >= 0 && len(all[identity]) > len(cleared) {
			return Refuse(0, "cannot empty %s: its folder %s is that of another partition too", FolderName(table, cleared[i].Values), cleared[i].Storage.Location).
				WithHint("give it a folder of its own with SET LOCATION, or remove the files of both with dfs -rm")
		}
	}
	return nil
}

// checkOwner keeps a managed table from emptying an older one at the same location, which is what a copy of
// SHOW CREATE TABLE's text leads to.
func (s *Statement) checkOwner(table *catalog.Table, folders []Folder) error {
	if table.Kind != catalog.Managed {
		return nil
	}
	owner, err := s.Warehouse.Catalog().FirstOwner(table.Storage.Location)
	if owner == "" || owner == table.FullName() {
		return err
	}
	for _, folder := range folders {
		if holds, err := s.Warehouse.HoldsFiles(folder.Storage.Location); err != nil {
			return err
		} else if holds && warehouse.Within(folder.Storage.Location, table.Storage.Location) {
			return Refuse(0, "cannot empty %s: its folder %s belongs to the table %s", FolderName(table, folder.Values), folder.Storage.Location, owner).
				WithHint("give it a folder of its own with SET LOCATION, or write through %s", owner)
		}
	}
	return nil
}

// CheckUnclaimed refuses the folder that its name gives a new table, or with values a new partition, if that has the
// rows of another table, or of another of the table's partitions. An external one leaves its rows so when it is renamed.
func (s *Statement) CheckUnclaimed(table *catalog.Table, values []string, location catalog.Location) error {
	tenants, err := s.Warehouse.Catalog().TenantsIn(location, true)
	if err != nil {
		return err
	}
	if table.Temporary {
		tenants = s.tenants()
	}
	i := slices.IndexFunc(tenants, func(t metastore.Tenant) bool {
		return t.Location == location && (len(values) == 0 || t.Table == table.FullName())
	})
	if i < 0 {
		return nil
	}
	if holds, err := s.Warehouse.HoldsFiles(location); !holds {
		return err
	}
	other, statement := "table "+tenants[i].Table, "CREATE TABLE"
	if len(values) > 0 {
		other, statement = "another partition", "ADD PARTITION"
	}
	return Refuse(0, "cannot create %s: its folder %s holds the rows of %s", FolderName(table, values), location, other).
		WithHint("name a LOCATION in %s: another folder, or this one to share it", statement)
}
