package javatime

import (
	"path/filepath"
	"strings"
	"time"
)

// ZoneID is Location for the names that java.time gives, which also has offsets such as +08:00 and UTC+8.
func ZoneID(id string) *time.Location {
	if sign := strings.IndexAny(id, "+-"); sign == 0 || sign > 0 && (id[:sign] == "UT" || id[:sign] == "UTC") {
		id = "GMT" + id[sign:]
	}
	return Location(id)
}

// IsFixed reports whether a zone has always had one offset.
func IsFixed(location *time.Location) bool {
	from, to := time.Unix(0, 0).In(location).ZoneBounds()
	return from.IsZero() && to.IsZero()
}

// Name returns the name by which Java and Location know a zone, or "" if that cannot be told, as
// of a machine whose /etc/localtime is a copy and not a link.
func Name(location *time.Location) string {
	if IsFixed(location) {
		if _, offset := time.Unix(0, 0).In(location).Zone(); offset != 0 {
			return string(appendGMTOffset(nil, offset))
		}
		return "UTC"
	}
	name := location.String()
	if name == "Local" {
		name = "/etc/localtime"
	}
	if filepath.IsAbs(name) {
		path, _ := filepath.EvalSymlinks(name) // a path that is empty names no zone
		_, name, _ = strings.Cut(path, "/zoneinfo")
		_, name, _ = strings.Cut(name, "/")
	}
	name = strings.TrimPrefix(name, "posix/")
	if strings.HasPrefix(name, "right/") || IsFixed(Location(name)) {
		return ""
	}
	return name
}
