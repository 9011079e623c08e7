package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hivelite/internal/conf"
	"hivelite/internal/shell/render"
)

// flags is what the command line says.
type flags struct {
	queries, files, initFiles    []string
	database                     string
	silent, verbose              bool
	hiveconf, variables, defines []string
	format                       string
	header                       bool
	home                         string
	temp                         bool
	url, user, passwordFile      string
	mounts                       []string
}

// declareShared declares the flags that the subcommands take too.
func (f *flags) declareShared(set *pflag.FlagSet) {
	set.SortFlags = false
	set.StringVar(&f.home, "home", "", "keep tables in `DIR` (default $HIVELITE_HOME, or else ~/.hivelite)")
	set.BoolVar(&f.temp, "temp", false, "use an empty home, and delete it afterwards")
	set.StringArrayVar(&f.mounts, "mount", nil, "find paths under a prefix in a host folder: `PREFIX=DIR`")
	set.StringArrayVar(&f.hiveconf, "hiveconf", nil, "start with a setting: `KEY=VALUE`")
}

func (f *flags) declare(set *pflag.FlagSet) {
	set.SortFlags = false
	set.StringArrayVarP(&f.queries, "execute", "e", nil, "run the statements in `SQL`")
	set.StringArrayVarP(&f.files, "file", "f", nil, "run the script in `FILE`")
	set.StringArrayVarP(&f.initFiles, "init", "i", nil, "run `FILE` first, in place of .hiverc")
	set.StringVar(&f.database, "database", "", "start in the database `NAME`")
	set.StringArrayVar(&f.variables, "hivevar", nil, "define a variable for ${NAME}: `NAME=VALUE`")
	set.StringArrayVarP(&f.defines, "define", "d", nil, "the same as --hivevar `NAME=VALUE`")
	set.StringVar(&f.format, "outputformat", "", "print results as `FORMAT`: "+strings.Join(render.FormatNames(), ", "))
	set.BoolVar(&f.header, "showHeader", false, "name the columns in tsv and csv output, or with =false do not")
	set.BoolVarP(&f.silent, "silent", "S", false, "print only results, warnings and failures")
	set.BoolVarP(&f.verbose, "verbose", "v", false, "echo each statement to standard error")
	set.StringVarP(&f.url, "url", "u", "", "run on the HiveServer2 at `URL`: jdbc:hive2://HOST:PORT/DATABASE")
	set.StringVarP(&f.user, "user", "n", "", "log in to it as `NAME`")
	set.StringVarP(&f.passwordFile, "password-file", "w", "", "log in to it with the password in `FILE`")
	set.BoolP("help", "h", false, "print this help")
	set.Bool("version", false, "print the version")
}

// withTwoDashes respells the flags that Hive takes with one dash, such as -hiveconf, which would
// otherwise be read as -h -i -v -e. It leaves alone the values of flags, and a subcommand's arguments.
func withTwoDashes(root *cobra.Command, args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && strings.HasPrefix(args[i], "-") && args[i] != "--"; i++ {
		if args[i] == "-H" {
			args[i] = "--help"
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		flag := root.Flag(name)
		if flag != nil {
			args[i] = "--" + strings.TrimLeft(args[i], "-")
		} else if !strings.HasPrefix(args[i], "--") {
			flag = lastShorthand(root.Flags(), name)
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			i++
		}
	}
	return args
}

// lastShorthand returns the flag that ends a group such as -Se, or nil if the group holds a value.
func lastShorthand(set *pflag.FlagSet, group string) (flag *pflag.Flag) {
	for i := range len(group) {
		if flag != nil && flag.NoOptDefVal == "" {
			return nil
		}
		flag = set.ShorthandLookup(group[i : i+1])
	}
	return flag
}

// eachPair calls use on each KEY=VALUE that was given for a flag.
func eachPair(flag string, pairs []string, use func(key, value string) error) error {
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" {
			return usageError{fmt.Errorf("--%s takes KEY=VALUE, not %q", flag, pair)}
		}
		if err := use(key, value); err != nil {
			return usageError{err}
		}
	}
	return nil
}

// settings returns those of hive-site.xml in confDir, if that is not empty, and then of the flags.
func (f *flags) settings(confDir string) (*conf.Conf, error) {
	settings := conf.New()
	if confDir != "" {
		if err := settings.LoadSite(confDir); err != nil {
			return nil, err
		}
	}
	if err := eachPair("hiveconf", f.hiveconf, settings.Init); err != nil {
		return nil, err
	}
	if f.format != "" {
		if _, err := render.ParseFormat(f.format); err != nil {
			return nil, usageError{err}
		}
		if err := settings.Init(string(conf.OutputFormat), f.format); err != nil {
			return nil, err
		}
	}
	return settings, eachPair("hivevar", slices.Concat(f.defines, f.variables), func(name, value string) error {
		settings.Define(name, value)
		return nil
	})
}
