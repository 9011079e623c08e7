package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hivelite/internal/conf"
	"hivelite/internal/shell/render"
)

const description = `hivelite runs HiveQL on local files, with Hive's answers and Hive's folders, and
without Hadoop or Java. It runs the statements of -e, of -f or on standard
input; on a terminal with none of those, it gives a prompt.

Rows go to standard output: as a table on a terminal, and as Hive's
tab-separated lines anywhere else. All else goes to standard error.`

const examples = `  hivelite
  hivelite -e 'show tables'
  hivelite -S -f daily.hql --hivevar day=2024-03-01 > report.tsv
  hivelite --outputformat=json -e 'select * from logs limit 10'
  hivelite --temp --mount gs://bucket=testdata -f job.hql
  hivelite dfs -ls /user/hive/warehouse
  hivelite serve
  hivelite -u jdbc:hive2://127.0.0.1:10000 -w ~/.hivelite/server.password`

func newRootCommand() *cobra.Command {
	f := &flags{}
	root := &cobra.Command{
		Use:              "hivelite",
		Short:            "run HiveQL without Hadoop",
		Long:             description,
		Example:          examples,
		Version:          buildVersion(),
		SilenceUsage:     true,
		SilenceErrors:    true,
		TraverseChildren: true,
		Args:             noArguments,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			switch {
			case f.url == "" && (f.user != "" || f.passwordFile != ""):
				return usageError{errors.New("-n and -w go with -u")}
			case f.url != "" && (command.HasParent() || len(f.mounts) > 0):
				return usageError{errors.New("-u cannot be used with a command or --mount")}
			default:
				return nil
			}
		},
		RunE: func(command *cobra.Command, _ []string) error {
			if len(f.queries) > 0 && len(f.files) > 0 {
				return usageError{errors.New("-e and -f cannot be used together")}
			}
			return withSession(command, f, (*session).runStatements)
		},
	}
	f.declare(root.Flags())
	f.declareShared(root.PersistentFlags())
	root.SetVersionTemplate("hivelite {{.Version}}\n")
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 80 "))
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.AddCommand(newDfsCommand(f), newCheckCommand(f), newServeCommand(f), newManCommand())
	completeFlags(root)
	return root
}

func noArguments(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return usageError{fmt.Errorf("unexpected argument %q; statements go after -e, and a script after -f", args[0])}
}

func newDfsCommand(f *flags) *cobra.Command {
	return &cobra.Command{
		Use:                "dfs -COMMAND [ARGUMENT...]",
		Short:              "work with the warehouse's files, as with hadoop fs",
		Long:               "Runs one dfs command, such as -ls, -put or -cat. 'hivelite dfs -help' lists them.\nOptions such as --home go before the word dfs.",
		Example:            "  hivelite dfs -put access.log /data/logs/\n  hivelite --home /srv/hive dfs -du -h /user/hive/warehouse",
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "--help" {
				return command.Help()
			}
			return withSession(command, f, func(s *session, ctx context.Context) error {
				return s.interruptible(ctx, func(ctx context.Context) error { return s.shell.Dfs(ctx, args) })
			})
		},
	}
}

func newCheckCommand(f *flags) *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "compare the catalog with the folders, and say how to mend them",
		Args:  noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			return withSession(command, f, func(s *session, ctx context.Context) error {
				return s.interruptible(ctx, func(ctx context.Context) error { return s.shell.Perform(ctx, s.conn.Check) })
			})
		},
	}
}

// completeFlags tells the completion scripts of bash, zsh and fish what each flag takes.
func completeFlags(root *cobra.Command) {
	settings := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		keys := conf.Keys()
		for i := range keys {
			keys[i] += "="
		}
		return keys, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
	}
	for name, complete := range map[string]cobra.CompletionFunc{
		"outputformat": cobra.FixedCompletions(render.FormatNames(), cobra.ShellCompDirectiveNoFileComp),
		"home":         cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"hiveconf":     settings,
		"execute":      cobra.NoFileCompletions,
		"database":     cobra.NoFileCompletions,
		"hivevar":      cobra.NoFileCompletions,
		"define":       cobra.NoFileCompletions,
	} {
		if err := root.RegisterFlagCompletionFunc(name, complete); err != nil {
			panic(err)
		}
	}
}
