package javaregex

import (
	"strings"
	"unicode"
)

const lineBreaks = "\n\r\u0085\u2028\u2029"

// shorthand returns the class of an escape such as \d or \W.
func shorthand(letter rune, flags Flags) (runeSet, bool) {
	var set runeSet
	switch letter {
	case 'd', 'D':
		set, _ = posixClass("Digit", flags)
	case 's', 'S':
		set, _ = posixClass("Space", flags)
	case 'w', 'W':
		set, _ = posixClass("Alnum", flags)
		set = set.union(oneOf("_"))
		if flags&UnicodeClasses != 0 {
			set = set.union(fromTables(unicode.M, unicode.Pc, unicode.Join_Control))
		}
	case 'h', 'H':
		set = oneOf(" \t\u00a0\u1680\u180e\u202f\u205f\u3000").union(between(0x2000, 0x200a))
	case 'v', 'V':
		set = oneOf(lineBreaks + "\v\f")
	default:
		return nil, false
	}
	if unicode.IsUpper(letter) {
		set = set.complement()
	}
	return set, true
}

// property returns the class \p{name}.
func property(name string, flags Flags) (runeSet, bool) {
	if key, value, ok := strings.Cut(name, "="); ok {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(value)
		case "blk", "block":
			return block(value)
		case "gc", "general_category":
			return category(value)
		}
		return nil, false
	}
	if rest, ok := strings.CutPrefix(name, "In"); ok {
		return block(rest)
	}
	if rest, ok := strings.CutPrefix(name, "java"); ok {
		return binaryProperty(rest)
	}
	if rest, ok := strings.CutPrefix(name, "Is"); ok {
		for _, find := range []func(string) (runeSet, bool){binaryProperty, script} {
			if set, ok := find(rest); ok {
				return set, true
			}
		}
		name = rest
	}
	if set, ok := posixClass(name, flags); ok {
		return set, true
	}
	return category(name)
}

func posixClass(name string, flags Flags) (runeSet, bool) {
	if flags&UnicodeClasses != 0 {
		if set, ok := binaryProperty(name); ok {
			return set, true
		}
	}
	bounds, ok := map[string]string{
		"Lower": "az", "Upper": "AZ", "ASCII": "\x00\x7f", "Alpha": "azAZ", "Digit": "09", "Alnum": "azAZ09",
		"Punct": "!/:@[`{~", "Graph": "!~", "Print": " ~", "Blank": "  \t\t", "Cntrl": "\x00\x1f\x7f\x7f",
		"XDigit": "09afAF", "Space": "  \t\r", "L1": "\x00\u00ff", "all": "\x00\U0010ffff",
	}[name]
	return between([]rune(bounds)...), ok
}

func binaryProperty(name string) (runeSet, bool) {
	type tables = []*unicode.RangeTable
	found, ok := map[string]tables{
		"alphabetic":    {unicode.L, unicode.Nl, unicode.Other_Alphabetic},
		"alpha":         {unicode.L, unicode.Nl, unicode.Other_Alphabetic},
		"alnum":         {unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Nd},
		"letter":        {unicode.L},
		"letterordigit": {unicode.L, unicode.Nd},
		"digit":         {unicode.Nd},
		"ideographic":   {unicode.Ideographic},
		"lowercase":     {unicode.Ll, unicode.Other_Lowercase},
		"lower":         {unicode.Ll, unicode.Other_Lowercase},
		"uppercase":     {unicode.Lu, unicode.Other_Uppercase},
		"upper":         {unicode.Lu, unicode.Other_Uppercase},
		"titlecase":     {unicode.Lt},
		"whitespace":    {unicode.White_Space},
		"space":         {unicode.White_Space},
		"spacechar":     {unicode.Z},
		"control":       {unicode.Cc},
		"cntrl":         {unicode.Cc},
		"isocontrol":    {unicode.Cc},
		"punctuation":   {unicode.P},
		"punct":         {unicode.P},
		"hexdigit":      {unicode.Nd, unicode.Hex_Digit},
		"joincontrol":   {unicode.Join_Control},
	}[looseName(name)]
	return fromTables(found...), ok
}

func category(name string) (runeSet, bool) {
	if name == "LD" {
		return fromTables(unicode.L, unicode.Nd), true
	}
	if table, ok := unicode.Categories[name]; ok {
		return fromTables(table), true
	}
	return nil, false
}

func script(name string) (runeSet, bool) {
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return fromTables(table), true
		}
	}
	return nil, false
}

// block knows the Unicode blocks that patterns commonly name; Go's tables have none.
func block(name string) (runeSet, bool) {
	bounds, ok := map[string]runeRange{
		"basiclatin": {0, 0x7f}, "latin1supplement": {0x80, 0xff}, "latinextendeda": {0x100, 0x17f},
		"latinextendedb": {0x180, 0x24f}, "combiningdiacriticalmarks": {0x300, 0x36f}, "greek": {0x370, 0x3ff},
		"cyrillic": {0x400, 0x4ff}, "hebrew": {0x590, 0x5ff}, "arabic": {0x600, 0x6ff},
		"devanagari": {0x900, 0x97f}, "thai": {0xe00, 0xe7f}, "generalpunctuation": {0x2000, 0x206f},
		"currencysymbols": {0x20a0, 0x20cf}, "cjksymbolsandpunctuation": {0x3000, 0x303f},
		"hiragana": {0x3040, 0x309f}, "katakana": {0x30a0, 0x30ff}, "cjkunifiedideographs": {0x4e00, 0x9fff},
		"hangulsyllables": {0xac00, 0xd7af}, "halfwidthandfullwidthforms": {0xff00, 0xffef},
		"emoticons": {0x1f600, 0x1f64f},
	}[looseName(name)]
	return runeSet{bounds}, ok
}

func looseName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
}
