package orc

import "testing"

func TestCalendars(t *testing.T) {
	const cppWriter = 1
	for _, c := range []struct {
		tail
		proleptic, julian bool
	}{
		{tail{writer: javaWriter}, false, true},
		{tail{writer: javaWriter}, true, false},
		{tail{writer: cppWriter}, false, false},
		{tail{writer: cppWriter, calendar: julianCalendar}, true, true},
		{tail{writer: javaWriter, calendar: prolepticCalendar}, false, false},
	} {
		if c.isJulian(c.proleptic) != c.julian {
			t.Errorf("writer %d, calendar %d, property %t: Julian should be %t", c.writer, c.calendar, c.proleptic, c.julian)
		}
	}
}
