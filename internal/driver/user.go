package driver

// SetUser names the user whom current_user() gives, and who owns what the connection creates. It grants
// nothing, and relative paths still start from the folder of the user who runs the process.
func (c *Conn) SetUser(name string) { c.session.User = name }
