package textform

// ScanDate reads the numbers in ten bytes of the form yyyy-mm-dd, whatever their range.
func ScanDate(b []byte) (year, month, day int, ok bool) {
	year, month, day, ok = scanTriple(b[2:], dashes)
	return year + int(b[0]-'0')*1000 + int(b[1]-'0')*100, month, day, ok && isDigit(b[0]) && isDigit(b[1])
}
