package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const manualEnd = `.SH ENVIRONMENT
.TP
.B HIVELITE_HOME
The home, where \-\-home is not given.
.TP
.B HIVE_CONF_DIR
A folder whose hive\-site.xml and .hiverc are read at the start.
.TP
.B TZ
The time zone of unix_timestamp, from_unixtime and current_timestamp.
.TP
.B NO_COLOR
If not empty, turns colors off.
.SH FILES
.TP
.I ~/.hivelite
The default home: metastore.db, the files under fs/, and the prompt's history.
.TP
.I ~/.hiverc
Statements to run at the start, unless \-i is given.
.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
A statement failed, or the script, the home or the output could not be used.
.TP
.B 2
The command line is wrong.
.TP
.B 129, 130, 143
Stopped by SIGHUP, SIGINT or SIGTERM.
.TP
.B 141
The reader of the output closed it.
`

// newManCommand returns the command with which the release archive gets its manual page.
func newManCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Hidden: true,
		Args:   noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := io.WriteString(command.OutOrStdout(), manualPage(command.Root()))
			return err
		},
	}
}

// manualPage returns hivelite(1), made from the declarations that --help is made from.
func manualPage(root *cobra.Command) string {
	roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n\n", "\n.PP\n").Replace
	var page strings.Builder
	fmt.Fprintf(&page, ".TH HIVELITE 1 \"\" \"hivelite %s\"\n.SH NAME\nhivelite \\- %s\n", roff(root.Version), root.Short)
	page.WriteString(".SH SYNOPSIS\n.B hivelite\n[\\fIOPTION\\fR...] [\\fICOMMAND\\fR]\n")
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n.SH OPTIONS\nEach long option may also be written with one dash, as for Hive.\n", roff(root.Long))
	root.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		argument, usage := pflag.UnquoteUsage(flag)
		fmt.Fprintf(&page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(names), argument, roff(usage))
	})
	page.WriteString(".SH COMMANDS\n")
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			fmt.Fprintf(&page, ".TP\n.B %s\n%s\n", roff(command.Use), roff(command.Short))
		}
	}
	fmt.Fprintf(&page, ".SH EXAMPLES\n.nf\n%s\n.fi\n%s", roff(root.Example), manualEnd)
	return page.String()
}
