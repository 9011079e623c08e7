package javatime

import (
	"testing"
	"time"
)

func TestZoneNames(t *testing.T) {
	for id, want := range map[string]string{
		"America/Los_Angeles": "America/Los_Angeles", "Etc/UTC": "UTC", "Z": "UTC", "EST": "GMT-05:00", "Etc/GMT+5": "GMT-05:00",
		"+08:00": "GMT+08:00", "UTC-03:30": "GMT-03:30", "America/Port-au-Prince": "America/Port-au-Prince",
	} {
		if got := Name(ZoneID(id)); got != want {
			t.Errorf("%s is named %q, not %q", id, got, want)
		}
	}
	if got := Name(time.UTC); got != "UTC" {
		t.Errorf("UTC is named %q", got)
	}
}
