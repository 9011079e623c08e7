package text

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/function"
	"hivelite/internal/javaregex"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func wordFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"levenshtein"}, Usage: "levenshtein(text, text)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns how many characters must be added, dropped or changed to make one text of the other.",
			Example: "levenshtein('flour', 'flower')", Result: "2",
			Scalar: function.Fixed(types.Int, func() kernel.Func { return function.EachRow(new(editCounter).count) }, types.String),
		},
		{
			Names: []string{"soundex"}, Usage: "soundex(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a code that English words which sound alike share. A letter beyond A to Z gives NULL.",
			Example: "soundex('warehouse')", Result: "W620", Scalar: byRow(types.String, soundex, types.String),
		},
		{
			Names: []string{"sentences"}, Usage: "sentences(text[, language[, country]])", MinArgs: 1, MaxArgs: 3,
			Help:    "Splits a text into sentences, and each of those into words. The rules are the same for all languages.",
			Example: "sentences('It works. Try it!')", Result: `[["It","works"],["Try","it"]]`, Scalar: bindSentences,
		},
	}
}

// editCounter holds the buffers of a levenshtein kernel.
type editCounter struct {
	a, b  []rune
	costs []int32
}

func (e *editCounter) count(args []*vector.Vector, out *vector.Vector, i int) error {
	e.a, e.b = appendRunes(e.a[:0], args[0].Bytes(i)), appendRunes(e.b[:0], args[1].Bytes(i))
	e.costs = vector.Resize(e.costs, len(e.b))
	for j := range e.costs {
		e.costs[j] = int32(j + 1)
	}
	costs, left := e.costs[:len(e.b)], int32(len(e.b))
	for row, x := range e.a {
		diagonal := int32(row)
		left = diagonal + 1
		for j, y := range e.b {
			if x != y {
				diagonal++
			}
			left, diagonal = min(min(diagonal, costs[j]+1), left+1), costs[j]
			costs[j] = left
		}
	}
	out.Ints[i] = int64(left)
	return nil
}

func soundex(args []*vector.Vector, out *vector.Vector, i int) error {
	const digits = "0123012-02245501262301-202" // of A to Z: 0 parts equal digits, and - does not
	code, n, previous := [4]byte{0, '0', '0', '0'}, 0, byte(0)
	for text := args[0].Bytes(i); len(text) > 0 && n < len(code); {
		r, size := utf8.DecodeRune(text)
		if text = text[size:]; !unicode.IsLetter(r) {
			continue
		}
		if r = unicode.ToUpper(r); r > 'Z' {
			out.SetNull(i)
			return nil
		}
		switch digit := digits[r-'A']; {
		case n == 0:
			code[0], n, previous = byte(r), 1, digit
		case digit == '-':
		case digit == '0' || digit == previous:
			previous = digit
		default:
			code[n], n, previous = digit, n+1, digit
		}
	}
	out.SetBytes(i, code[:min(n, 1)*len(code)])
	return nil
}

// The rules of java.text.BreakIterator, as regular expressions. A sentence ends with group 1 or 2.
const (
	closers     = `\p{Pe}\p{Pf}"'`
	blanks      = `[\t\r\f\n\u2028\p{Zs}]`
	sentenceEnd = `([!?\u3002\uff01\uff1f][!?\u3002\uff01\uff1f.\uff0e` + closers + `]*` + blanks + `*\u2029?|\u2029|[\u0964\u0965]` + blanks + `*)|` +
		`([.\uff0e][.\uff0e` + closers + `]*)(?:` + blanks + `+[\p{L}&&[^\p{Ll}]]|` + blanks + `*[^\p{Lu}\p{Ll}\p{N}\s,.!?\p{Pe}\p{Pf}]+\p{L})`

	kanji    = `\u3005\u4e00-\u9fa5\uf900-\ufa2d`
	hiragana = `\u3041-\u3094\u309d\u309e`
	katakana = `\u30a1-\u30fa\u30fd\u30fe`
	kanaMark = `\u3099-\u309c\u30fb\u30fc`
	letters  = `[\p{L}\p{M}&&[^` + kanji + hiragana + katakana + kanaMark + `]]+`
	word     = letters + `(?:[\p{Pd}\p{Pc}\u00ad\u2027"'.]` + letters + `)*`
	number   = `\p{N}+(?:["',.\u066b]\p{N}+)*`
	token    = `(?:` + word + `|[\p{Sc}#.]?` + number + `)(?:` + word + `|` + number + `)*|` +
		`[` + kanji + `]+|[` + katakana + kanaMark + `]+|[` + hiragana + kanaMark + `]+`
)

func bindSentences(c function.Call) (kernel.Scalar, error) {
	ends, endsErr := javaregex.Compile(sentenceEnd, 0)
	tokens, tokensErr := javaregex.Compile(token, 0)
	bound, err := function.Fixed(types.Array(types.Array(types.String)), func() kernel.Func {
		split := function.EachRow((&sentenceSplitter{ends.NewMatcher(), tokens.NewMatcher()}).split)
		return func(args []*vector.Vector, out *vector.Vector) error {
			out.MergeNulls(args[0])
			return split(args, out)
		}
	}, types.String)(c)
	bound.SeesNulls = true
	return bound, cmp.Or(endsErr, tokensErr, err)
}

type sentenceSplitter struct{ ends, tokens *javaregex.Matcher }

func (s *sentenceSplitter) split(args []*vector.Vector, out *vector.Vector, i int) error {
	sentences := out.Children[0]
	first := sentences.Len
	for text := args[0].Bytes(i); len(text) > 0; {
		end := len(text)
		found, err := s.ends.Find(text)
		if found {
			_, strong := s.ends.Group(1)
			_, period := s.ends.Group(2)
			end = max(strong, period)
		}
		if err := cmp.Or(err, s.addSentence(sentences, text[:end])); err != nil {
			return err
		}
		text = text[end:]
	}
	out.SetRange(i, first, sentences.Len)
	return nil
}

func (s *sentenceSplitter) addSentence(sentences *vector.Vector, text []byte) error {
	words := sentences.Children[0]
	first := words.Len
	found, err := s.tokens.Find(text)
	for ; found; found, err = s.tokens.Next() {
		from, to := s.tokens.Group(0)
		if last, _ := utf8.DecodeLastRune(text[:to]); unicode.IsNumber(last) && to < len(text) && (text[to] == '%' || text[to] == '&') {
			to++
		}
		if r, _ := utf8.DecodeRune(text[from:]); unicode.IsLetter(r) || unicode.IsDigit(r) {
			words.AppendBytes(text[from:to])
		}
	}
	sentences.SetRange(sentences.Extend(1), first, words.Len)
	return err
}
