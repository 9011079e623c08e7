package function

import (
	"time"

	"hivelite/internal/textform"
	"hivelite/internal/types"
)

// Clock returns the timestamp that the session's zone shows at an instant, counted from the epoch.
func (e *Env) Clock(instant types.Wide) types.Wide {
	instant.Hi += e.offsetAt(instant.Hi)
	return instant
}

// Instant is the inverse of Clock. As in Java, a time that is shown twice is the later instant, and
// one that is skipped is read with the offset from before.
func (e *Env) Instant(clock types.Wide) types.Wide {
	offset := e.offsetAt(clock.Hi + textform.SecondsPerDay)
	if e.offsetAt(clock.Hi-offset) != offset {
		offset = e.offsetAt(clock.Hi - textform.SecondsPerDay)
	}
	clock.Hi -= offset
	return clock
}

func (e *Env) offsetAt(seconds int64) int64 {
	if e == nil || e.Zone == nil || e.Zone == time.UTC {
		return 0
	}
	_, offset := time.Unix(seconds, 0).In(e.Zone).Zone()
	return int64(offset)
}
