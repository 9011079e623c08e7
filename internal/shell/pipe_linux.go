package shell

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold the 1 MB that Linux allows by default, so that writer and reader wake
// each other less often. If that is refused, the pipe works as before.
func widenPipe(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20) }
