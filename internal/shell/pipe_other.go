//go:build !linux

package shell

import "os"

// widenPipe does nothing: only Linux lets a pipe's size be set.
func widenPipe(*os.File) {}
