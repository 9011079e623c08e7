package driver

import (
	"context"

	"hivelite/internal/diag"
	"hivelite/internal/driver/check"
)

// Check compares the catalog with the folders, and prints how to mend each difference. It changes
// nothing, and returns an error if it found any.
func (c *Conn) Check(ctx context.Context, out Output) error {
	meter := c.begin()
	return diag.Guard(func() error { return check.Run(ctx, c.session, out, meter) })
}
