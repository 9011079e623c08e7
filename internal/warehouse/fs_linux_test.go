package warehouse

import (
	"errors"
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Nothing in /proc can be synced.
func TestSyncPassesOverFoldersThatCannotBeSynced(t *testing.T) {
	must(t, HostFS{}.Sync([]string{"/proc"}))
	if err := (HostFS{}).Sync([]string{"/proc/version"}); !errors.Is(err, unix.EINVAL) {
		t.Errorf("for a file, got %v", err)
	}
}

func TestVolumeWithoutStatx(t *testing.T) {
	dir := t.TempDir()
	want, err := HostFS{}.Volume(dir)
	must(t, err)
	t.Run("on a thread that is refused it", func(t *testing.T) {
		runtime.LockOSThread() // the thread, and its filter, end with this goroutine
		filter := []unix.SockFilter{
			{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
			{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_STATX, Jf: 1},
			{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
			{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
		}
		program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
		must(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
		if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
			t.Skip("no system calls can be refused here:", errno)
		}
		here, err := HostFS{}.Volume(dir)
		must(t, err)
		if proc, err := (HostFS{}).Volume("/proc"); err != nil || proc == here || here != want {
			t.Errorf("got %v and %v, %v", here, proc, err)
		}
		if _, err := (HostFS{}).Volume(dir + "/nothing"); !missing(err) {
			t.Errorf("got %v", err)
		}
	})
}
