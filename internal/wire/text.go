package wire

import (
	"context"
	"unicode/utf8"

	"github.com/apache/thrift/lib/go/thrift"
	"golang.org/x/text/encoding/unicode"
)

// validText writes U+FFFD for the bytes of a string that are not UTF-8, as Java does. A Python client fails on
// them in the middle of a message, and then waits for ever. Binary fields pass as they are.
type validText struct{ thrift.TProtocol }

func (p validText) WriteString(ctx context.Context, text string) (err error) {
	if !utf8.ValidString(text) {
		if text, err = unicode.UTF8.NewDecoder().String(text); err != nil {
			return err
		}
	}
	return p.TProtocol.WriteString(ctx, text)
}
