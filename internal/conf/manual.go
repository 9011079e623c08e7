package conf

import (
	"fmt"
	"strings"
)

const manualIntroduction = `# Settings

<!-- Generated from internal/conf/settings.go by: go test ./internal/conf -update -->

| to | write |
| --- | --- |
| change a setting | ´set hive.cli.print.header=true;´ or ´--hiveconf hive.cli.print.header=true´ |
| change it for every run | a ´set´ in ´.hiverc´, or a property in ´$HIVE_CONF_DIR/hive-site.xml´ |
| see one, those that were set, or all | ´set KEY;´, ´set;´, ´set -v;´ |
| read its help | ´show conf 'KEY';´ |
| undo ´set´ for one or all | ´reset KEY;´, ´reset;´ |
| return to the default below | ´reset -d KEY;´ |

Any key is accepted, so the tuning lines of a cluster's scripts do no harm. Only the keys on this page
have an effect, and a near miss of one gets a warning.

A value that a setting cannot take is refused. But where a slip cannot change a row, as in ´hive.stats.autogather´
or ´hive.exec.compress.output´, a word other than ´true´ or ´false´ means the default, as in Hive, and gets a warning.

## Variables

´${...}´ is replaced before a statement is parsed, also inside quotes and other variables. A reference
to a variable that has no value stays as it is, but a statement that writes or drops is refused if it has one in a
partition, a path or a condition. To mean the text itself there, write ´'$\{name}'´.

| reference | value | set by |
| --- | --- | --- |
| ´${day}´, ´${hivevar:day}´ | your own variable | ´set hivevar:day=1;´, ´--hivevar day=1´, ´-d day=1´ |
| ´${hiveconf:key}´ | a setting | ´set key=1;´, ´--hiveconf key=1´ |
| ´${env:HOME}´ | an environment variable | the calling shell |
| ´${system:user.name}´ | also ´user.home´, ´user.dir´, ´java.io.tmpdir´ | ´set system:key=1;´ |
`

// Manual returns the page of the manual on settings, in Markdown.
func Manual() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(manualIntroduction, "´", "`")) // a raw string cannot hold a backtick
	for _, section := range sections {
		fmt.Fprintf(&page, "\n## %s\n\n| setting | default | effect |\n| --- | --- | --- |\n", section.title)
		for _, setting := range section.settings {
			value := ""
			if setting.Default != "" {
				value = "`" + setting.Default + "`"
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s%s |\n", setting.Key, value, setting.Help, alsoNamed(setting.Key))
		}
	}
	return page.String()
}

func alsoNamed(key Key) string {
	for _, former := range formerNames {
		if former.key == key {
			return " Also named `" + former.name + "`."
		}
	}
	return ""
}
