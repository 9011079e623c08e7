package dfs

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"hivelite/internal/warehouse"
)

// transcript has commands after "> ", each followed by what it prints, and by "! " and its error.
// Owners and times are left out of listings.
const transcript = `
> -ls /
> -put x
> -ls
Found 1 items
-rw-r--r--   1          3 x
> -mkdir /a/sub
! mkdir: '/a': No such file or directory
> -mkdir -p /a/sub /b
> -mkdir /a
! mkdir: '/a': File exists
> -put x big /a
> -put x /a
! put: '/a/x': File exists
> -put x /missing/
! put: '/missing/': No such file or directory
> -put - /a/sub/in
> -touchz /a/sub/e
> -touchz /a/x
! touchz: '/a/x': Not a zero-length file
> -chmod -R go-r,u+X /a/sub
> -ls -R -h /a
-rw-r--r--   1      8.7 K /a/big
drwx--x--x   -          0 /a/sub
-rw-------   1          0 /a/sub/e
-rw-------   1          6 /a/sub/in
-rw-r--r--   1          3 /a/x
> -ls -C -S -r hdfs://namenode/a/{x,sub}
hdfs:///a/sub/e
hdfs:///a/sub/in
hdfs:///a/x
> -du /a
8893  8893  /a/big
6     6     /a/sub
3     3     /a/x
> -count -h -v /a
   DIR_COUNT   FILE_COUNT       CONTENT_SIZE PATHNAME
           2            4              8.7 K /a
> -cat /a
! cat: '/a': Is a directory
> -cp /a /b
> -cp /a /b
! cp: '/b/a/big': File exists
> -cp -f /a /b
> -cp /a /a/sub
! cp: cannot put /a inside itself
> -cp -f /a/x /a/x
! cp: '/a/x': source and target are identical
> -appendToFile x x /b/a/sub/in
> -mv /b/a/sub/* /b
> -getmerge -nl /b/{e,in} merged
> -moveFromLocal merged "/b/two words"
> -get /b/two* back
> -put -f back /a/x
> -cat /a/x

piped
hi
hi

> -put x.gz /tmp
> -text /tmp/x.gz
hi
> -tail /a/sub/in
piped
> -rm /a/x /a/none
! rm: '/a/none': No such file or directory
> -test -s /a/x
> -test -d /a/x
! test: '/a/x': the test does not hold
> -rm /a
! rm: '/a': Is a directory
> -rmdir /a
! rmdir: '/a': Directory is not empty
> -rmdir /b/a/sub
> -rm -r -f /a /none
Deleted /a
> -ls -C -R /b
/b/a
/b/a/big
/b/a/x
/b/e
/b/in
/b/two words
> -ls -z
! ls: Illegal option -z
> -sl
! -sl: Unknown command
`

func TestTranscript(t *testing.T) {
	t.Chdir(t.TempDir())
	var compressed bytes.Buffer
	zip := gzip.NewWriter(&compressed)
	if _, err := zip.Write([]byte("hi\n")); err != nil || zip.Close() != nil {
		t.Fatal("cannot compress")
	}
	for name, content := range map[string][]byte{"x": []byte("hi\n"), "big": make([]byte, 8893), "x.gz": compressed.Bytes()} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	defer syscall.Umask(syscall.Umask(0o022))
	w, err := warehouse.Open(warehouse.Options{Home: "home", Throwaway: true, User: "pat"})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()

	ownerAndTime := regexp.MustCompile(`(?m)^([-d]\S{9} .{3}) \S+ +\S+( .{10}) \d{4}-\d\d-\d\d \d\d:\d\d`)
	for _, step := range strings.Split(transcript, "> ")[1:] {
		line, want, _ := strings.Cut(step, "\n")
		args, err := Split(line)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := Run(t.Context(), w, args, Streams{strings.NewReader("piped\n"), &out, &out}); err != nil {
			out.WriteString("! " + strings.ReplaceAll(err.Error(), "`", "'") + "\n")
		}
		if got := ownerAndTime.ReplaceAllString(out.String(), "$1$2"); got != want {
			t.Errorf("%s printed\n%swant\n%s", line, got, want)
		}
	}
	if _, err := os.Stat("merged"); err == nil {
		t.Error("-moveFromLocal left its source")
	}
}

func TestSplit(t *testing.T) {
	if got, err := Split(" -cat\n'a \"b' \"\" c\\*"); err != nil || !slices.Equal(got, []string{"-cat", `a "b`, "", `c\*`}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Split("-cat 'a"); err == nil {
		t.Error("an open quote was accepted")
	}
}

func TestApplyMode(t *testing.T) {
	for mode, want := range map[string]fs.FileMode{"750": 0o750, "1777": 0o777 | fs.ModeSticky, "+x": 0o755, "a+X": 0o644, "g=w,o=": 0o620} {
		if got, ok := applyMode(mode, 0o644); !ok || got != want {
			t.Errorf("%s gives %v, %t", mode, got, ok)
		}
	}
	for _, mode := range []string{"8", "75", "7777", "u+q", "x", ""} {
		if _, ok := applyMode(mode, 0o644); ok {
			t.Errorf("%q was accepted", mode)
		}
	}
}
