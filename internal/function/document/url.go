package document

import (
	"bytes"
	"net/netip"
	"unicode"

	"hivelite/internal/function"
	"hivelite/internal/javaregex"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func urlFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"parse_url"}, Usage: "parse_url(url, part[, key])", MinArgs: 2, MaxArgs: 3,
			Help: "Returns the 'PROTOCOL', 'AUTHORITY', 'USERINFO', 'HOST', 'FILE', 'PATH', 'QUERY' or 'REF' of an http, https, " +
				"ftp, file or mailto URL. With 'QUERY' and a key, returns that key's value. Nothing is decoded.",
			Example: "parse_url('https://example.org/find?q=tea&page=2', 'QUERY', 'page')", Result: "2",
			Scalar: function.Fixed(types.String, newURLKernel, types.String),
		},
		{
			Names: []string{"parse_url_tuple"}, Usage: "parse_url_tuple(url, part, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Is a table function that makes one row of a URL's parts, named as for parse_url or as 'QUERY:key'.",
			Example: "parse_url_tuple('https://example.org/find?q=tea', 'HOST', 'QUERY:q')", Result: "example.org\ttea",
			Table: tuple(newURLTuple),
		},
	}
}

// url holds parts of a text as java.net.URL finds them. One that is absent is nil.
type url struct {
	protocol, authority, userInfo, host, file, path, query, ref []byte
}

// cutAt is bytes.Cut for one byte. What follows is nil if the byte is not there.
func cutAt(text []byte, c byte) (before, after []byte) {
	if at := bytes.IndexByte(text, c); at >= 0 {
		return text[:at], text[at+1:]
	}
	return text, nil
}

// parse leaves all parts absent if text is not a URL.
func (u *url) parse(text []byte) {
	*u = url{}
	scheme, rest := cutAt(textform.Trim(text), ':')
	if bytes.EqualFold(scheme, []byte("url")) {
		scheme, rest = cutAt(rest, ':')
	}
	for _, known := range [...]string{"http", "https", "ftp", "file", "mailto"} {
		if len(scheme) == len(known) && bytes.EqualFold(scheme, []byte(known)) {
			u.protocol = scheme
		}
	}
	if u.protocol == nil || rest == nil {
		*u = url{}
		return
	}
	u.file, u.ref = cutAt(rest, '#')
	u.path, u.query = cutAt(u.file, '?')
	u.host = rest[:0]
	if !bytes.HasPrefix(u.path, []byte("//")) || bytes.HasPrefix(u.path, []byte("////")) {
		return
	}
	u.authority, _ = cutAt(u.path[2:], '/')
	u.path, u.file = u.path[2+len(u.authority):], u.file[2+len(u.authority):]
	if !u.parseAuthority() {
		*u = url{}
	}
}

func (u *url) parseAuthority() bool {
	address := u.authority
	if user, rest := cutAt(address, '@'); bytes.IndexByte(rest, '@') >= 0 {
		return true
	} else if rest != nil {
		u.userInfo, address = user, rest
	}
	var port []byte
	if u.host, port = cutAt(address, ':'); len(address) > 0 && address[0] == '[' {
		inside, rest := cutAt(address[1:], ']')
		if ip, err := netip.ParseAddr(string(inside)); err != nil || !ip.Is6() || rest == nil || len(rest) > 0 && rest[0] != ':' {
			return false
		}
		u.host, port = address[:len(inside)+2], rest[min(1, len(rest)):]
	}
	if len(port) == 0 {
		return true
	}
	number, ok := textform.ParseInt(port, 32)
	return ok && number >= -1 && bytes.IndexByte(port, '.') < 0
}

// urlReader is the state of a kernel that takes URLs apart.
type urlReader struct {
	url
	keys *function.Compiled[*javaregex.Matcher]
}

func newURLReader() *urlReader {
	// To Hive, a key is a regular expression.
	return &urlReader{keys: function.NewCompiled(func(key string) (*javaregex.Matcher, error) {
		p, err := javaregex.Compile(key+"=((?s:.)*)", 0)
		if err != nil {
			return nil, err
		}
		return p.NewMatcher(), nil
	})}
}

func (r *urlReader) part(name []byte) []byte {
	switch string(name) {
	case "PROTOCOL":
		if bytes.ContainsFunc(r.protocol, unicode.IsUpper) {
			return bytes.ToLower(r.protocol)
		}
		return r.protocol
	case "AUTHORITY":
		return r.authority
	case "USERINFO":
		return r.userInfo
	case "HOST":
		return r.host
	case "FILE":
		return r.file
	case "PATH":
		return r.path
	case "QUERY":
		return r.query
	case "REF":
		return r.ref
	default:
		return nil
	}
}

func (r *urlReader) parameter(key []byte) ([]byte, error) {
	m, err := r.keys.Get(key)
	for rest := r.query; rest != nil && err == nil; {
		var pair []byte
		var found bool
		pair, rest = cutAt(rest, '&')
		if found, err = m.Matches(pair); found {
			from, to := m.Group(m.Pattern().Groups())
			return pair[max(from, 0):max(to, 0)], nil
		}
	}
	return nil, err
}

func setOrNull(out *vector.Vector, i int, text []byte) {
	if text == nil {
		out.SetNull(i)
	} else {
		out.SetBytes(i, text)
	}
}

func newURLKernel() kernel.Func {
	r := newURLReader()
	return function.EachRow(func(args []*vector.Vector, out *vector.Vector, i int) (err error) {
		r.parse(args[0].Bytes(i))
		var text []byte
		if name := args[1].Bytes(i); len(args) == 2 {
			text = r.part(name)
		} else if string(name) == "QUERY" {
			text, err = r.parameter(args[2].Bytes(i))
		}
		setOrNull(out, i, text)
		return err
	})
}

func newURLTuple() tupleFunc {
	r := newURLReader()
	return func(args, columns []*vector.Vector, i int) (err error) {
		r.parse(args[0].Bytes(i))
		for k, column := range columns {
			name := args[k+1].Bytes(i)
			text := r.part(name)
			if key, ok := bytes.CutPrefix(name, []byte("QUERY:")); ok {
				if text, err = r.parameter(key); err != nil {
					return err
				}
			}
			setOrNull(column, i, text)
		}
		return nil
	}
}
