package memory

import (
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

// DefaultLimit returns half of the memory of the machine, or of the container if that has less.
// The other half is for the collector's slack, the file cache and other processes.
func DefaultLimit() int64 {
	return containerLimit(os.DirFS("/"), physicalMemory()) / 2
}

// containerLimit returns the least of limit and the limits of this process's control groups.
func containerLimit(root fs.FS, limit int64) int64 {
	groups, err := fs.ReadFile(root, "proc/self/cgroup")
	if err != nil {
		return limit
	}
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if controllers == "memory" {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for group = path.Join("/", group); ; group = path.Dir(group) {
			// A group without a limit has no such file, or the word "max" in it.
			text, _ := fs.ReadFile(root, path.Join(mount, group, file))
			if n, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, n)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

// assumedMemory stands in where the system does not say how much it has.
const assumedMemory = 4 << 30
