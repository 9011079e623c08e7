package driver

import (
	"cmp"
	"os"

	"hivelite/internal/conf"
	"hivelite/internal/spill"
)

// Awaited reports whether another connection waits for a lock that the running statement holds. It may be
// called from any goroutine.
func (c *Conn) Awaited() bool { return c.session.Warehouse.Awaited() }

// SpillFile returns a file without a name, for output that cannot be delivered yet.
func (c *Conn) SpillFile() (*os.File, error) {
	file, err := spill.CreateFile(cmp.Or(c.session.Settings.Text(conf.SpillDir), c.session.Warehouse.Home()))
	if err != nil { // the home may be read-only
		return spill.CreateFile("")
	}
	return file, nil
}
