package javatime

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func mustCompile(tb testing.TB, pattern string) *Format {
	f, err := Compile(pattern, time.Date(2025, 6, 1, 0, 0, 0, 0, time.UTC))
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func TestCachedOffsetsAreTheZonesOwn(t *testing.T) {
	for _, id := range []string{"America/Los_Angeles", "America/Recife", "Africa/Casablanca", "Pacific/Apia", "GMT-3:30"} {
		location := Location(id)
		zone := NewZone(location)
		for instant := int64(FirstTransition); instant < 4e9; instant += 54_321 {
			if _, want := time.Unix(instant, 0).In(location).Zone(); zone.Offset(instant) != int64(want) {
				t.Fatalf("%s at %d: offset %d, want %d", id, instant, zone.Offset(instant), want)
			}
			if wall := zone.Wall(instant); zone.Instant(wall) < instant || zone.Wall(zone.Instant(wall)) != wall {
				t.Fatalf("%s at %d: comes back as %d", id, instant, zone.Instant(wall))
			}
		}
	}
}

// The expected values are those of Java 8.
func TestGapsOverlapsAndOldDates(t *testing.T) {
	f, zone := mustCompile(t, "yyyy-MM-dd HH:mm"), NewZone(Location("PST"))
	for text, want := range map[string]int64{
		"2021-03-14 02:30": 1615717800, "2021-11-07 01:30": 1636277400,
		"1850-01-01 00:00": -3786796800, "0001-01-01 00:00": -62135740800, "1582-10-04 00:00": -12219350400,
	} {
		if got, ok := f.Parse([]byte(text), zone); !ok || got != want*1000 {
			t.Errorf("%s: %d, want %d", text, got/1000, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	zone := NewZone(Location("Europe/Paris"))
	for _, pattern := range []string{
		"[dd/MMM/yyyy:HH:mm:ss Z]", "yyyyMMddHHmmssXXX", "EEEE, MMMM d y h:m:s a zzzz", "yyyy DDD k:m:s z",
		"YYYY-'W'ww-u K:m:s a XX", "yyyy MM W E H m s Z", "yyyy MM F E H m s Z",
	} {
		f := mustCompile(t, pattern)
		rapid.Check(t, func(t *rapid.T) {
			instant := rapid.Int64Range(0, 1e10).Draw(t, "instant")
			text := f.AppendInstant(nil, instant, zone)
			if got, ok := f.Parse(text, zone); !ok || got != instant*1000 {
				t.Fatalf("%s: %d is %s, which reads as %d", pattern, instant, text, got/1000)
			}
		})
	}
}

func TestLayoutReadsAsThePatternDoes(t *testing.T) {
	zone := NewZone(time.UTC)
	for _, pattern := range []string{"[dd/MMM/yyyy:HH:mm:ss Z]", "yyyyMMddHHmmss", "yyyy-MM-dd'T'HH:mm:ss.SSSZ", "yyyy年dd MMM"} {
		quick := mustCompile(t, pattern)
		general := *quick
		general.layout = layout{}
		rapid.Check(t, func(t *rapid.T) {
			text := quick.AppendInstant(nil, rapid.Int64Range(0, 1000).Draw(t, "week")*700_001, zone)
			if !quick.layout.read(new([fieldCount]int), text) {
				t.Fatalf("%s lacks the layout of %s", text, pattern)
			}
			for range 4 {
				text = append(text, ' ')
				text[rapid.IntRange(0, len(text)-1).Draw(t, "at")] = rapid.SampledFrom([]byte("09:/ -+,ey\xff")).Draw(t, "byte")
				got, gotOK := quick.Parse(text, zone)
				if want, wantOK := general.Parse(text, zone); got != want || gotOK != wantOK {
					t.Fatalf("%q: %d, %v, want %d, %v", text, got, gotOK, want, wantOK)
				}
			}
		})
	}
}

func FuzzFormat(f *testing.F) {
	f.Add("[dd/MMM/yy:HH:mm:ss Z] 'at' G w W F u z X", "[30/Jul/09:16:59:59 -0700] at AD 1 1 1 1 PST Z", int64(1e9))
	zone := NewZone(Location("Europe/Paris"))
	f.Fuzz(func(t *testing.T, pattern, text string, instant int64) {
		format, err := Compile(pattern, time.Unix(1e9, 0))
		if err != nil {
			return
		}
		format.Parse([]byte(text), zone)
		if written := format.AppendInstant(nil, instant/1000, zone); len(written) < len(format.items) {
			t.Errorf("%q writes only %q", pattern, written)
		}
	})
}

func BenchmarkLogTime(b *testing.B) {
	f, zone := mustCompile(b, "[dd/MMM/yyyy:HH:mm:ss Z]"), NewZone(Location("PST"))
	text := []byte("[30/Jul/2009:16:59:59 -0700]")
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			f.Parse(text, zone)
		}
	})
	b.Run("format", func(b *testing.B) {
		for b.Loop() {
			text = f.AppendInstant(text[:0], 1248998399, zone)
		}
	})
}
