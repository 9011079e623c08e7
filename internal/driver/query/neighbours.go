package query

import (
	"path"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/session"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// Neighbours knows which files in a table's folders hold the rows of another partition or table as well.
type Neighbours struct {
	s     *session.Statement
	table *catalog.Table
	// folders has all of the table's, by warehouse.Identity.
	folders     map[string][]session.Folder
	innerTenant func(folder, file catalog.Location) (*metastore.Tenant, error)
}

// NeighboursOf returns the neighbours in a table.
func NeighboursOf(s *session.Statement, table *catalog.Table) (Neighbours, error) {
	folders, err := s.FoldersByIdentity(table)
	return Neighbours{s: s, table: table, folders: folders, innerTenant: s.Warehouse.InnerTenants()}, err
}

// Inner names a table or a partition that has a file of a folder in a subfolder of its own, or is "".
func (n Neighbours) Inner(folder, file catalog.Location) (string, error) {
	if tenant, err := n.innerTenant(folder, file); err != nil {
		return "", err
	} else if tenant != nil {
		return tenant.Table + ", at " + string(tenant.Location), nil
	}
	own, err := n.s.Warehouse.Identity(folder)
	if err != nil {
		return "", err
	}
	holders, err := n.holders(folder, file)
	if err != nil || len(holders) == 0 || len(n.folders[own]) > 0 && holders[0].Storage.Location == n.folders[own][0].Storage.Location {
		return "", err
	}
	return session.FolderName(n.table, holders[0].Values), nil
}

// holders returns the table's folders that hold a file of one of them, the innermost first.
func (n Neighbours) holders(folder, file catalog.Location) (holders []session.Folder, err error) {
	if file != folder {
		file = warehouse.Parent(file)
	}
	identity, err := n.s.Warehouse.Identity(file)
	for below := ""; err == nil && identity != below; below, identity = identity, path.Dir(identity) {
		// The folders around a hidden one do not read it.
		if holders = append(holders, n.folders[identity]...); warehouse.Hidden(path.Base(identity)) {
			break
		}
	}
	return holders, err
}

// checkAlone refuses to change the rows of a file in a folder if they are those of a neighbour too.
func (n Neighbours) checkAlone(folder, file catalog.Location) error {
	other, err := n.Inner(folder, file)
	if err != nil {
		return err
	}
	holders, err := n.holders(folder, file)
	if other == "" && len(holders) > 1 {
		other = "both " + session.FolderName(n.table, holders[0].Values) + " and " + session.FolderName(n.table, holders[1].Values)
	}
	if other == "" || err != nil {
		return err
	}
	return session.Refuse(0, "cannot change %s: it holds the rows of %s", file, other).
		WithHint("give each table and partition a folder of its own, with SET LOCATION")
}

// at returns the table's folder with a location that checkAlone has passed.
func (n Neighbours) at(location catalog.Location) (session.Folder, error) {
	identity, err := n.s.Warehouse.Identity(location)
	if err != nil {
		return session.Folder{}, err
	}
	return n.folders[identity][0], nil
}
