package warehouse

import (
	"context"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// Relocate moves the folder of a table or a partition that the change's edits give a new location. Whoever
// then still lives in the old folder would lose their files, so that fails the commit.
//
// Host files that hivelite did not write stay somebody else's. Where a move would make them hivelite's, into
// the home or to another volume, they are copied, and the originals set aside as by Clear.
func (c *Change) Relocate(ctx context.Context, from, to catalog.Location) error {
	if err := c.w.checkCrossing(from, to); err != nil {
		return err
	}
	source, err := c.w.HostPath(from)
	if err != nil {
		return err
	}
	target, err := c.w.HostPath(to)
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.vacating = append(c.vacating, from)
	c.mu.Unlock()
	renamable, err := c.w.renamable(source, target)
	if err != nil {
		return failure(err)
	}
	if !renamable || within(target, c.w.homeRoot().dir) {
		if foreign, err := c.w.HoldsForeign(from); err != nil {
			return err
		} else if foreign {
			c.Clear(from)
			return c.Copy(ctx, from, to, Refuse)
		}
	}
	return c.Move(ctx, from, to, Refuse)
}

func (p *publication) checkVacated() error {
	for _, from := range p.vacating {
		hostPath, err := p.w.HostPath(from)
		if err != nil {
			return err
		}
		if tenant, err := p.tenants.of(hostPath, true); err != nil {
			return err
		} else if tenant != nil {
			return diag.Errorf(diag.Semantic, "%s cannot be moved: the table %s keeps files in %s", from, tenant.Table, tenant.Location).
				WithHint("first give that table or partition another LOCATION")
		}
	}
	return nil
}
