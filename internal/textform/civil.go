package textform

import "hivelite/internal/types"

// SecondsPerDay converts between dates and timestamps.
const SecondsPerDay = 86400

// The calendar arithmetic counts years from March, so that a leap day ends its year, and from so
// long ago that every number is positive.
const (
	daysPerEra  = 146097 // in 400 years
	erasBack    = 1 << 32
	daysToEpoch = erasBack*daysPerEra + 719468
)

// Days returns the date of a year, month and day, in days since 1970-01-01. A month or day that is
// out of range carries over, so that February 30 is in March.
func Days(year, month, day int) int64 {
	months := uint64((int64(year)+erasBack*400)*12 + int64(month) - 3)
	y, m := months/12, months%12
	centuries := y / 100
	return int64(y*365+y/4-centuries+centuries/4+(153*m+2)/5) + int64(day) - 1 - daysToEpoch
}

// Civil returns the year, month and day of a date.
func Civil(days int64) (year, month, day int) {
	quarters := 4*uint64(days+daysToEpoch) + 3
	century := quarters / daysPerEra
	inCentury := uint32(quarters%daysPerEra) | 3
	inYear := inCentury % 1461 / 4
	m := (5*inYear + 2) / 153
	next := int(m+6) / 16 // 1 in January and February, with no branch to mispredict
	return int(century*100-erasBack*400) + int(inCentury/1461) + next, int(m) + 3 - 12*next, int(inYear-(153*m+2)/5) + 1
}

// DaysInMonth returns the length of a month.
func DaysInMonth(year, month int) int { return int(Days(year, month+1, 1) - Days(year, month, 1)) }

// SplitSeconds returns the date of a timestamp's seconds, and the second within that day.
func SplitSeconds(seconds int64) (days int64, second int) {
	days, rest := seconds/SecondsPerDay, seconds%SecondsPerDay
	if rest < 0 {
		return days - 1, int(rest + SecondsPerDay)
	}
	return days, int(rest)
}

// Midnight returns the timestamp at which a date starts.
func Midnight(days int64) types.Wide { return types.Wide{Hi: days * SecondsPerDay} }

// AddMonths returns the same day of another month, or the last day of a month that is too short for it.
func AddMonths(days int64, months int) int64 {
	year, month, day := Civil(days)
	return Days(year, month+months, min(day, DaysInMonth(year, month+months)))
}
