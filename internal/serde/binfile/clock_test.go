package binfile

import (
	"testing"
	"time"

	"hivelite/internal/javatime"
)

// The zones have gaps of half an hour, of a whole day, and at the start of 1900, where Java's history begins.
func TestEveryReadingHasAnInstant(t *testing.T) {
	for _, name := range []string{
		"UTC", "America/Los_Angeles", "Australia/Lord_Howe", "Pacific/Apia", "Pacific/Kiritimati", "Pacific/Kwajalein",
		"Asia/Kolkata", "Asia/Shanghai", "Europe/Dublin", "Africa/Casablanca", "America/Sao_Paulo", "Africa/Monrovia",
	} {
		location := javatime.Location(name)
		clock := NewClock(location, OldJava())
		changes := []int64{time.Date(1582, 10, 5, 0, 0, 0, 0, time.UTC).Unix(), time.Date(1582, 10, 15, 0, 0, 0, 0, time.UTC).Unix(), javatime.FirstTransition}
		for at := time.Unix(javatime.FirstTransition, 0).In(location); at.Year() < 2030; {
			if _, at = at.ZoneBounds(); at.IsZero() {
				break
			}
			changes = append(changes, at.Unix())
		}
		for _, change := range changes {
			for reading := change - 40*3600; reading < change+40*3600; reading += 299 {
				instant, skipped := clock.HiveSecond(reading)
				got := clock.Second(instant)
				if skipped {
					got = clock.SkippedSecond(instant)
				}
				if got != reading {
					t.Fatalf("%s: %s came back as %s", name, time.Unix(reading, 0).UTC(), time.Unix(got, 0).UTC())
				}
			}
		}
	}
}

func TestJulianInstantsAreNotInOrder(t *testing.T) {
	clock := NewClock(time.UTC, OldJava())
	march, _ := clock.HiveSecond(time.Date(1500, 3, 1, 0, 0, 0, 0, time.UTC).Unix())
	if clock.Second(march-1) < clock.Second(march) || clock.KeepsOrder() {
		t.Error("the end of the Julian 1500-02-29 reads as later than the start of March 1, so statistics do not hold")
	}
}
