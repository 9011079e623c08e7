//go:build !cgo

package metastore

// Without cgo, go-sqlite3 compiles to a stub that fails on first use. This fails the build instead.
var _ int = "hivelite needs cgo for SQLite: install a C compiler, set CGO_ENABLED=1"
