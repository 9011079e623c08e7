package metastore

import "hivelite/internal/catalog"

// Tenant is a table, or one of its partitions, seen as the user of a folder.
type Tenant struct {
	Table    string // "database.table"
	Location catalog.Location
}

const (
	tenantTables     = "SELECT database || '.' || name, location FROM tables WHERE "
	tenantPartitions = "SELECT database || '.' || name, p.location FROM partitions p CROSS JOIN tables ON id = table_id WHERE "
	tenantsIn        = tenantTables + "?1 AND location = ?2 UNION ALL " + tenantPartitions + "?1 AND p.location = ?2 UNION ALL " +
		tenantTables + "location > ?3 AND location < ?4 UNION ALL " + tenantPartitions + "p.location > ?3 AND p.location < ?4"
)

// tenantBounds returns the parameters of tenantsIn.
func tenantBounds(folder catalog.Location, itself bool) []any {
	low, high := below(string(folder))
	return []any{itself, string(folder), low, high}
}

// TenantOf returns some table or partition whose location is inside folder or, with itself set, is
// folder. It returns nil if there is none. It is an index lookup.
func (s *Store) TenantOf(folder catalog.Location, itself bool) (*Tenant, error) {
	var found *Tenant
	var tenant Tenant
	err := s.each(tenantsIn+" LIMIT 1", tenantBounds(folder, itself), []any{&tenant.Table, &tenant.Location}, func() error {
		found = &tenant
		return nil
	})
	return found, err
}

// TenantsIn returns all that TenantOf could.
func (s *Store) TenantsIn(folder catalog.Location, itself bool) ([]Tenant, error) {
	return s.tenants(tenantsIn, tenantBounds(folder, itself)...)
}

// FirstOwner returns the name of the oldest managed table at a location, or "".
func (s *Store) FirstOwner(location catalog.Location) (string, error) {
	owners, err := s.tenants(tenantTables+"location = ? AND kind = ? ORDER BY id LIMIT 1", string(location), int64(catalog.Managed))
	if len(owners) == 0 {
		return "", err
	}
	return owners[0].Table, err
}

// TenantsAbroad returns the tables and partitions whose folders may go by other names too: those whose
// locations have a scheme, and all external tables.
func (s *Store) TenantsAbroad() ([]Tenant, error) {
	// A location without a scheme starts with '/', which comes before '0'.
	return s.tenants(tenantTables+"location >= '0' OR kind = ? UNION ALL "+tenantPartitions+"p.location >= '0'", int64(catalog.External))
}

func (s *Store) tenants(query string, args ...any) (all []Tenant, err error) {
	var tenant Tenant
	err = s.each(query, args, []any{&tenant.Table, &tenant.Location}, func() error {
		all = append(all, tenant)
		return nil
	})
	return all, err
}
