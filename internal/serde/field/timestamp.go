package field

import (
	"fmt"
	"strings"
	"time"

	"hivelite/internal/diag"
	"hivelite/internal/javatime"
	"hivelite/internal/serde"
	"hivelite/internal/textform"
	"hivelite/internal/types"
)

// TimestampFormats is the property that lists other spellings of timestamps.
const TimestampFormats = "timestamp.formats"

// timestampFormats are the spellings that are tried before the usual one.
type timestampFormats struct {
	formats []*javatime.Format // nil stands for milliseconds since 1970
	zone    *time.Location
}

func compileTimestampFormats(schema serde.Schema) (timestampFormats, error) {
	t := timestampFormats{zone: schema.Zone}
	if t.zone == nil {
		t.zone = time.UTC
	}
	// Patterns are separated by commas that no backslash escapes.
	for pattern := range strings.SplitSeq(strings.ReplaceAll(schema.Properties[TimestampFormats], `\,`, "\x00"), ",") {
		switch {
		case pattern == "":
		case strings.EqualFold(pattern, "millis"):
			t.formats = append(t.formats, nil)
		default:
			format, err := javatime.Compile(strings.ReplaceAll(pattern, "\x00", ","), time.Now())
			if err != nil {
				return t, diag.From(fmt.Errorf("%s: %w", TimestampFormats, err), diag.Semantic)
			}
			t.formats = append(t.formats, format)
		}
	}
	return t, nil
}

func (t timestampFormats) newParser() func([]byte) (types.Wide, bool) {
	zone := javatime.NewZone(t.zone)
	return func(text []byte) (types.Wide, bool) {
		for _, format := range t.formats {
			var millis int64
			var ok bool
			if format == nil {
				millis, ok = textform.ParseInt(text, 64)
			} else {
				millis, ok = format.ParseExact(text, zone)
			}
			if ok {
				instant := types.Time(millis/1000, millis%1000*int64(time.Millisecond))
				return types.Time(zone.Wall(instant.Seconds()), instant.Nanos()), true
			}
		}
		return textform.ParseTimestamp(text)
	}
}
