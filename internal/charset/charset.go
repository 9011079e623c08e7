// Package charset finds character sets by the names that Java knows them by.
package charset

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// Known lists the character sets, for a hint.
const Known = "UTF-8, UTF-16, US-ASCII, ISO-8859-n, windows-125n, KOI8-R, GBK, GB18030, Big5, Shift_JIS, EUC-JP and EUC-KR"

// Lookup returns the character set with a name, or nil. US-ASCII is taken for ISO-8859-1, which extends it.
func Lookup(name string) encoding.Encoding {
	key := Key(name)
	switch key {
	case "utf8":
		return unicode.UTF8
	case "utf16":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case "utf16be":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case "utf16le":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "latin1", "ascii", "usascii":
		return charmap.ISO8859_1
	case "gbk", "gb2312":
		return simplifiedchinese.GBK
	case "gb18030":
		return simplifiedchinese.GB18030
	case "big5":
		return traditionalchinese.Big5
	case "shiftjis", "sjis", "ms932", "windows31j":
		return japanese.ShiftJIS
	case "eucjp":
		return japanese.EUCJP
	case "euckr", "ms949":
		return korean.EUCKR
	}
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && m.DecodeByte('\n') == '\n' && Key(m.String()) == key {
			return m
		}
	}
	return nil
}

// Key reduces the spellings of one name, such as windows-1252 and Cp1252, to one.
func Key(name string) string {
	key := strings.ToLower(name)
	for _, noise := range [...]string{" ", "-", "_", "codepage"} {
		key = strings.ReplaceAll(key, noise, "")
	}
	for _, prefix := range [...]string{"cp", "ibm"} {
		if number, ok := strings.CutPrefix(key, prefix); ok {
			return "windows" + number
		}
	}
	return key
}
