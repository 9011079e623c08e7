package shell

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell/render"
)

// helpPages has a page for each topic, listed in the order of the file names. Its
// first line is "name, other names: summary".
//
//go:embed help/*.txt
var helpPages embed.FS

type topic struct {
	names         []string
	summary, text string
}

func topics() []topic {
	var all []topic
	paths, _ := fs.Glob(helpPages, "help/*.txt") // the pattern is well formed
	for _, path := range paths {
		page, _ := helpPages.ReadFile(path) // it was just listed
		heading, text, _ := strings.Cut(string(page), "\n")
		names, summary, _ := strings.Cut(heading, ": ")
		all = append(all, topic{strings.Split(names, ", "), summary, strings.TrimLeft(text, "\n")})
	}
	return all
}

func topicNames() []string {
	var names []string
	for _, t := range topics() {
		names = append(names, t.names...)
	}
	return names
}

// help explains a topic, a setting or a function, or lists the topics.
func (s *Shell) help(ctx context.Context, subject string) error {
	words := strings.Fields(subject)
	if len(words) == 0 {
		return s.print(s.helpIndex())
	}
	name := strings.ToLower(words[0])
	for _, t := range topics() {
		if slices.Contains(t.names, name) {
			return s.print(t.text)
		}
	}
	if setting := conf.Declared(words[0]); setting != nil {
		return s.print(fmt.Sprintf("%s\nIt is now %q; the default is %q.\n", setting.Help, s.settings.Text(setting.Key), setting.Default))
	}
	functions := s.conn.FunctionNames()
	if name = strings.TrimSuffix(name, "()"); slices.Contains(functions, name) {
		_, err := s.conn.Execute(ctx, "describe function extended "+hiveql.QuoteName(name), &output{shell: s})
		return err
	}
	return diag.Errorf(diag.Semantic, "there is no help on %s", words[0]).WithHint("help lists the topics").
		Suggest(name, slices.Concat(topicNames(), functions, conf.Keys()))
}

func (s *Shell) helpIndex() string {
	var index strings.Builder
	index.WriteString("Statements end with a semicolon. Tab completes, Ctrl-C cancels, Ctrl-D leaves.\n\n")
	row := func(name, summary string) {
		fmt.Fprintf(&index, "  help %s %s\n", render.Bold.Paint(s.console.out.color, fmt.Sprintf("%-11s", name)), summary)
	}
	for _, t := range topics() {
		row(t.names[0], t.summary)
	}
	row("FUNCTION", "one function, as in: help regexp_extract")
	row("SETTING", "one setting, as in: help hive.cli.print.header")
	return index.String()
}
