package shell

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell/render"
	"hivelite/internal/types"
)

// listingFactor times as many rows are shown of SHOW and DESCRIBE as of a query, since people want
// those whole and cannot page through them with LIMIT.
const listingFactor = 20

// output is the driver.Output of one statement.
type output struct {
	shell     *Shell
	statement string
}

func (o *output) Rows(columns []types.Field) (flow.Sink, error) {
	format, err := o.format()
	if err != nil {
		return nil, err
	}
	s := o.shell
	options := render.Options{Format: format, Header: format != render.TSV || s.settings.Bool(conf.PrintHeader)}
	if s.options.Header != nil {
		options.Header = *s.options.Header
	}
	if screen := s.console.out; screen.terminal {
		options.Width, options.Color, options.MaxRows = screen.width(), screen.color, s.settings.Int(conf.MaxRows)
		if isListing(o.statement) {
			options.MaxRows, options.Wrap = options.MaxRows*listingFactor, true
		}
	}
	return render.NewSink(s.console, columns, options), nil
}

func isListing(statement string) bool {
	for first := range hiveql.Tokens(statement) {
		word := strings.ToLower(first.Text)
		return word == "show" || word == "describe" || word == "desc"
	}
	return false
}

func (o *output) format() (render.Format, error) {
	switch name := o.shell.settings.Text(conf.OutputFormat); {
	case name != "":
		return render.ParseFormat(name)
	case o.shell.console.out.terminal:
		return render.Table, nil
	default:
		return render.TSV, nil
	}
}

func (o *output) Padded() bool {
	format, _ := o.format()
	return format == render.TSV
}

func (o *output) Text() io.Writer { return o.shell.console }

func (o *output) Notice(text string) { o.shell.notice(visibleLines(text, "")) }

func (o *output) Warn(warning diag.Warning) {
	color := o.shell.console.err.color
	o.shell.console.say(render.Yellow.Paint(color, "WARNING:") + " " + visibleLines(warning.Message, indent) + hintLine(color, warning.Hint))
}

// captured is an output that keeps a script in memory.
type captured struct {
	output
	text bytes.Buffer
}

func (c *captured) Text() io.Writer { return c }

func (c *captured) Write(text []byte) (int, error) {
	if c.text.Len()+len(text) > maxStatementBytes {
		return 0, fmt.Errorf("it has more than %d MB", maxStatementBytes>>20)
	}
	return c.text.Write(text)
}
