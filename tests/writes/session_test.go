package writes

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/flow"
	"hivelite/internal/shell/render"
	"hivelite/internal/types"
)

// session is hivelite on a home of its own. Beside the home are the folders host, mount and in, and link,
// which leads to host. It keeps a shell script of all that it does.
type session struct {
	root     string
	settings []string
	conn     *driver.Conn
	script   strings.Builder
}

const (
	mountPrefix = "gs://bucket"
	// patience ends a statement that hangs.
	patience = 5 * time.Minute
)

func newSession(root string, settings []string) *session {
	s := &session{root: root, settings: settings}
	for _, folder := range []string{"host", "mount", "in"} {
		must(os.Mkdir(root+"/"+folder, 0o777))
	}
	must(os.Symlink("host", root+"/link"))
	s.script.WriteString("cd \"$(mktemp -d)\" && mkdir host mount in && ln -s host link\n")
	return s
}

func (s *session) open() {
	var err error
	s.conn, err = driver.Open(driver.Options{
		Home: s.root + "/home", Throwaway: true, Settings: conf.New(), Mounts: map[string]string{mountPrefix: s.root + "/mount"},
	})
	must(err)
	_, err = s.query("set hivevar:root=" + s.root)
	must(err)
	s.script.WriteString("cat >script.hql <<'END'\nset hive.cli.errors.ignore=true; set hivelite.output.format=json;\n")
	for _, setting := range s.settings {
		s.set(setting)
	}
}

func (s *session) close() error {
	fmt.Fprintf(&s.script, "END\nTZ=UTC hivelite -S --home home --mount %s=\"$PWD/mount\" --hivevar root=\"$PWD\" -f script.hql\n", mountPrefix)
	return s.conn.Close()
}

func (s *session) set(setting string) { must(s.execute("set " + setting)) }

// execute runs a statement, and adds it to the script.
func (s *session) execute(statement string) error {
	_, err := s.query(statement)
	s.note(statement)
	if err != nil {
		fmt.Fprintf(&s.script, "-- fails: %.200s\n", strings.ReplaceAll(err.Error(), "\n", " "))
	}
	return err
}

func (s *session) note(statement string) { s.script.WriteString(statement + ";\n") }

// query returns the rows of a statement, each as a line of JSON.
func (s *session) query(statement string) ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var out output
	_, err := s.conn.Execute(ctx, statement, &out)
	must(ctx.Err())
	lines := strings.Split(out.rows.String(), "\n")
	return lines[:len(lines)-1], err
}

// writeFile and copyFile make a file as another program would.
func (s *session) writeFile(name, content string) {
	must(os.MkdirAll(path.Dir(s.root+"/"+name), 0o777))
	must(os.WriteFile(s.root+"/"+name, []byte(content), 0o666))
	var escaped strings.Builder
	for _, b := range []byte(content) {
		if b < ' ' || strings.IndexByte(`%\';`, b) >= 0 {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	s.note(fmt.Sprintf("!mkdir -p '%s' && printf -- '%s' >'%s'", path.Dir(name), &escaped, name))
}

func (s *session) copyFile(from, to string) {
	content, err := os.ReadFile(s.root + "/" + from)
	must(err)
	must(os.MkdirAll(path.Dir(s.root+"/"+to), 0o777))
	must(os.WriteFile(s.root+"/"+to, content, 0o666))
	s.note(fmt.Sprintf("!mkdir -p '%s' && cp '%s' '%s'", path.Dir(to), from, to))
}

// location returns a path as a statement names it. The host's and the mount's have a second spelling.
func location(name string, otherwise bool) string {
	top, rest, _ := strings.Cut(name, "/")
	switch {
	case inHome(name):
		name = when(otherwise, "hdfs://") + strings.TrimPrefix(name, homeFiles)
	case top == "mount" && !otherwise:
		name = mountPrefix + "/" + rest
	case top == "host" && otherwise:
		name = "file://${root}/link/" + rest
	default:
		name = "file://${root}/" + name
	}
	return sqlString(name)
}

// pathOf undoes location, for a file that a query names.
func (s *session) pathOf(uri string) string {
	return strings.NewReplacer("hdfs://", homeFiles, mountPrefix, "mount", "file://"+s.root+"/link", "host", "file://"+s.root+"/", "").Replace(uri)
}

type output struct{ rows strings.Builder }

func (o *output) Rows(columns []types.Field) (flow.Sink, error) {
	return render.NewSink(&o.rows, columns, render.Options{Format: render.JSON}), nil
}

func (*output) Text() io.Writer   { return io.Discard }
func (*output) Notice(string)     {}
func (*output) Warn(diag.Warning) {}
func (*output) Padded() bool      { return false }
