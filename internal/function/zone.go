package function

import (
	"time"

	"hivelite/internal/javatime"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
)

// Zone converts between timestamps and instants, which count from the epoch, for one kernel.
type Zone struct{ zone *javatime.Zone }

// InZone gives each kernel that build makes a Zone of its own: the session's, or without one UTC.
func (e *Env) InZone(build func(Zone) func() kernel.Func) func() kernel.Func {
	location := time.UTC
	if e != nil && e.Zone != nil {
		location = e.Zone
	}
	return func() kernel.Func { return build(Zone{javatime.NewZone(location)})() }
}

// Clock returns the timestamp that the zone shows at an instant.
func (z Zone) Clock(instant types.Wide) types.Wide {
	return types.Wide{Hi: z.zone.Wall(instant.Hi), Lo: instant.Lo}
}

// Instant is the inverse of Clock.
func (z Zone) Instant(clock types.Wide) types.Wide {
	return types.Wide{Hi: z.zone.Instant(clock.Hi), Lo: clock.Lo}
}
