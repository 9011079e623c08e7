package metastore

import "golang.org/x/sys/unix"

// waitForLock sets a lock that belongs to an open file, so that SQLite's closing of its own does not drop it.
const waitForLock = unix.F_OFD_SETLKW
