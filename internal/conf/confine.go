package conf

import "hivelite/internal/diag"

// Confine marks the settings as those of a server's client, who may neither see the host's environment nor
// change a setting that moves a root or lifts a bound.
func (c *Conf) Confine() { c.confined = true }

// Confined reports whether Confine was called.
func (c *Conf) Confined() bool { return c.confined }

// CheckFree refuses something that reaches the host, if the settings are confined.
func (c *Conf) CheckFree(what string) error {
	if c.confined {
		return diag.Errorf(diag.Semantic, "%s is not allowed over a connection to a server", what)
	}
	return nil
}

// CheckChangeable refuses a change to a setting that only the server's operator may make.
func (c *Conf) CheckChangeable(key string) error {
	switch Key(currentName(key)) {
	case DefaultFS, WarehouseDir, SpillDir, MemoryLimit, Threads, BatchRows, ForceSpill, CollideHashes, ZeroThresholds,
		SubstitutionDepth, JobHistory, SparkURL, SparkPasswordFile:
		return c.CheckFree("changing " + key)
	default:
		return nil
	}
}

// checkVisible refuses a variable of the host's.
func (c *Conf) checkVisible(name string) error {
	if space, _ := splitName(name); space == spaceEnv || space == spaceSystem {
		return c.CheckFree("the variable " + name)
	}
	return nil
}
