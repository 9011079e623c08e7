package javatime

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // for machines that have no zone files
)

// Location returns the zone with a Java id, such as Europe/Paris, PST or GMT+8. Like Java, it takes
// an id that it does not know for GMT.
func Location(id string) *time.Location {
	if offset, ok := customOffset(id); ok {
		return time.FixedZone(string(appendGMTOffset(nil, offset)), offset)
	}
	if long, ok := map[string]string{
		"ACT": "Australia/Darwin", "AET": "Australia/Sydney", "AGT": "America/Argentina/Buenos_Aires",
		"ART": "Africa/Cairo", "AST": "America/Anchorage", "BET": "America/Sao_Paulo", "BST": "Asia/Dhaka",
		"CAT": "Africa/Harare", "CNT": "America/St_Johns", "CST": "America/Chicago", "CTT": "Asia/Shanghai",
		"EAT": "Africa/Addis_Ababa", "ECT": "Europe/Paris", "IET": "America/Indiana/Indianapolis", //nolint:misspell // one of Java's ids
		"IST": "Asia/Kolkata", "JST": "Asia/Tokyo", "MIT": "Pacific/Apia", "NET": "Asia/Yerevan",
		"NST": "Pacific/Auckland", "PLT": "Asia/Karachi", "PNT": "America/Phoenix", "PRT": "America/Puerto_Rico",
		"PST": "America/Los_Angeles", "SST": "Pacific/Guadalcanal", "VST": "Asia/Ho_Chi_Minh",
		"EST": "Etc/GMT+5", "MST": "Etc/GMT+7", "HST": "Etc/GMT+10", "Local": "UTC",
	}[id]; ok {
		id = long
	}
	location, err := time.LoadLocation(id)
	if err != nil {
		return time.UTC
	}
	return location
}

// customOffset reads GMT, a sign, and h, hh, hmm, hhmm, h:mm or hh:mm.
func customOffset(id string) (seconds int, ok bool) {
	if !strings.HasPrefix(id, "GMT+") && !strings.HasPrefix(id, "GMT-") {
		return 0, false
	}
	h, m, hasColon := strings.Cut(id[len("GMT+"):], ":")
	if !hasColon {
		if m = "00"; len(h) > 2 {
			h, m = h[:len(h)-2], h[len(h)-2:]
		}
	}
	hours, hoursErr := strconv.ParseUint(h, 10, 8)
	minutes, minutesErr := strconv.ParseUint(m, 10, 8)
	if seconds = int(hours*3600 + minutes*60); id[len("GMT")] == '-' {
		seconds = -seconds
	}
	return seconds, hoursErr == nil && minutesErr == nil && hours < 24 && minutes < 60 && len(m) == 2
}

func appendGMTOffset(dst []byte, seconds int) []byte {
	sign := '+'
	if seconds < 0 {
		sign, seconds = '-', -seconds
	}
	return fmt.Appendf(dst, "GMT%c%02d:%02d", sign, seconds/3600, seconds/60%60)
}

// zoneName is how the pattern letter z spells an offset.
type zoneName struct {
	short, long string
	minutes     int
}

// zoneNames lists the names in common use. Of two with one abbreviation, Java reads the first.
func zoneNames() []zoneName {
	return []zoneName{
		{"UTC", "Coordinated Universal Time", 0}, {"GMT", "Greenwich Mean Time", 0},
		{"PST", "Pacific Standard Time", -480}, {"PDT", "Pacific Daylight Time", -420},
		{"MST", "Mountain Standard Time", -420}, {"MDT", "Mountain Daylight Time", -360},
		{"CST", "Central Standard Time", -360}, {"CDT", "Central Daylight Time", -300},
		{"EST", "Eastern Standard Time", -300}, {"EDT", "Eastern Daylight Time", -240},
		{"AST", "Atlantic Standard Time", -240}, {"ADT", "Atlantic Daylight Time", -180},
		{"NST", "Newfoundland Standard Time", -210}, {"NDT", "Newfoundland Daylight Time", -150},
		{"AKST", "Alaska Standard Time", -540}, {"AKDT", "Alaska Daylight Time", -480},
		{"HST", "Hawaii Standard Time", -600}, {"BRT", "Brasilia Time", -180}, {"ART", "Argentine Time", -180},
		{"BST", "British Summer Time", 60}, {"MSK", "Moscow Standard Time", 180},
		{"WET", "Western European Time", 0}, {"WEST", "Western European Summer Time", 60},
		{"CET", "Central European Time", 60}, {"CEST", "Central European Summer Time", 120},
		{"EET", "Eastern European Time", 120}, {"EEST", "Eastern European Summer Time", 180},
		{"WAT", "Western African Time", 60}, {"CAT", "Central African Time", 120},
		{"EAT", "Eastern African Time", 180}, {"SAST", "South Africa Standard Time", 120},
		{"IST", "Israel Standard Time", 120}, {"IDT", "Israel Daylight Time", 180},
		{"IST", "India Standard Time", 330}, {"PKT", "Pakistan Time", 300}, {"ICT", "Indochina Time", 420},
		{"WIB", "West Indonesia Time", 420}, {"CST", "China Standard Time", 480}, {"HKT", "Hong Kong Time", 480},
		{"SGT", "Singapore Time", 480}, {"JST", "Japan Standard Time", 540}, {"KST", "Korea Standard Time", 540},
		{"AWST", "Australian Western Standard Time", 480}, {"ACST", "Australian Central Standard Time", 570},
		{"ACDT", "Australian Central Daylight Time", 630}, {"AEST", "Australian Eastern Standard Time", 600},
		{"AEDT", "Australian Eastern Daylight Time", 660},
		{"NZST", "New Zealand Standard Time", 720}, {"NZDT", "New Zealand Daylight Time", 780},
	}
}

// readZoneName returns the offset of the name that text starts with, and the name's length or 0.
// An abbreviation that the local zone uses has its meaning there.
func (f *Format) readZoneName(text []byte, local *Zone) (seconds, length int) {
	for _, name := range f.zoneNames {
		for _, spelling := range [...]string{name.long, name.short} {
			if hasPrefixFold(text, spelling) && (length == 0 || int64(name.minutes*60) == local.standard) {
				seconds, length = name.minutes*60, len(spelling)
				break
			}
		}
	}
	return seconds, length
}

func (f *Format) appendZoneName(dst []byte, instant int64, zone *Zone, long bool) []byte {
	short, offset := time.Unix(instant, 0).In(zone.location).Zone()
	if short == "" || short[0] == '+' || short[0] == '-' {
		return appendGMTOffset(dst, offset)
	}
	for _, name := range f.zoneNames {
		if long && name.short == short && name.minutes*60 == offset {
			return append(dst, name.long...)
		}
	}
	return append(dst, short...)
}
