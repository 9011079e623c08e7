package warehouse

import (
	"path/filepath"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

// Identity returns a path of the host that all spellings of a location share, and below which are those of
// the files that it holds.
func (w *Warehouse) Identity(location catalog.Location) (string, error) {
	hostPath, err := w.HostPath(location)
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(hostPath); err == nil {
		return resolved, nil
	}
	return hostPath, nil
}

// InnerTenants returns a function that finds a table or a partition which keeps data in a subfolder on the
// way from a folder down to one of its files. That returns nil if there is none.
func (w *Warehouse) InnerTenants() func(folder, file catalog.Location) (*metastore.Tenant, error) {
	tenants := &tenancy{w: w}
	return func(folder, file catalog.Location) (*metastore.Tenant, error) {
		for inner := Parent(file); inner != folder && Within(inner, folder); inner = Parent(inner) {
			hostPath, err := w.HostPath(inner)
			if err != nil {
				return nil, err
			}
			if tenant, err := tenants.of(hostPath, true); tenant != nil || err != nil {
				return tenant, err
			}
		}
		return nil, nil
	}
}
