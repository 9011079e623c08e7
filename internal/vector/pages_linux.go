package vector

import "golang.org/x/sys/unix"

// adviseHugePages is only advice, so a failure does no harm. Go starts a large slice on a page boundary.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// mapPages is only a short cut too: kernels before 5.14 refuse it.
func mapPages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }
