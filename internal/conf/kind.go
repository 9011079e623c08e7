package conf

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Kind is the sort of value that a setting takes.
type Kind uint8

// The kinds of setting.
const (
	Text Kind = iota
	Boolean
	Count
	Size
	Timestamp
)

func (k Kind) String() string { return [...]string{"STRING", "BOOLEAN", "INT", "SIZE", "TIMESTAMP"}[k] }

// expected completes "the setting expects ...".
func (k Kind) expected() string {
	return [...]string{"text", "true or false", "a whole number, 0 or more", "a size such as 512MB or 4GB", "a timestamp such as 2024-03-01 12:00:00"}[k]
}

func (k Kind) accepts(value string) bool {
	switch k {
	case Boolean:
		return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
	case Count:
		n, err := strconv.Atoi(value)
		return err == nil && n >= 0
	case Size:
		_, ok := parseSize(value)
		return ok
	case Timestamp:
		_, ok := parseTime(value)
		return ok || value == ""
	default:
		return true
	}
}

// parseSize reads a number of bytes with a unit from K to T, in powers of 1024, and perhaps a B.
func parseSize(text string) (bytes int64, ok bool) {
	text = strings.TrimSuffix(strings.ToUpper(text), "B")
	number, scale := text, 1.0
	for i, unit := range [...]string{"K", "M", "G", "T"} {
		if rest, found := strings.CutSuffix(strings.TrimSuffix(text, "I"), unit); found {
			number, scale = rest, float64(int64(1)<<(10*(i+1)))
		}
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	x *= scale
	return int64(x), err == nil && x >= 0 && x < math.MaxInt64
}

func parseTime(text string) (time.Time, bool) {
	t, err := time.ParseInLocation(time.DateTime, text, time.Local)
	return t, err == nil
}
