package warehouse

import (
	"os"
	"strings"
	"testing"

	"hivelite/internal/catalog"
)

func TestResolve(t *testing.T) {
	f := newFixture(t)
	t.Chdir(f.host)
	for _, test := range []struct {
		defaultFS, written string
		want               catalog.Location
	}{
		{"", "/a/b/", "/a/b"},
		{"", "hdfs:///a/b", "/a/b"},
		{"", "HDFS://anyhost:8020/a//b", "/a/b"},
		{"", "hdfs://anyhost", "/"},
		{"", "/../../a", "/a"},
		{"", "a/b", "/user/pat/a/b"},
		{"", "../../../../a", "/a"},
		{"", "t=12:30/a", "/user/pat/t=12:30/a"},
		{"", "file:/a/b", "file:///a/b"},
		{"", "file://" + f.Home() + "/fs/a", "/a"},
		{"", "GS://b/x/../../y", "gs://b/y"},
		{"hdfs://namenode:8020", "/a", "/a"},
		{"gs://b", "/a", "gs://b/a"},
		{"file:///", "/a", "file:///a"},
		{"file:///", "a", f.onHost("a")},
		{"file:///", "hdfs:/a", "/a"},
	} {
		f.SetDefaultFS(test.defaultFS)
		got, err := f.Resolve(test.written)
		if err != nil || got != test.want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
		if again, _ := f.Resolve(URI(got)); again != got {
			t.Errorf("%+v: its URI means %q", test, again)
		}
	}
	_, err := f.Resolve("gs://bb/x")
	wantError(t, err, "no folder is mounted")
}

func TestAmbiguousPath(t *testing.T) {
	f := newFixture(t)
	f.plant(f.onHost("logs/a"))
	for _, written := range []string{f.host + "/logs", f.host + "/logs/*"} {
		_, err := f.ResolveData(written, "")
		wantError(t, err, "ambiguous")
	}
	_, err := f.ResolveData("hdfs://"+f.host+"/logs", "")
	must(t, err)
	f.plant(catalog.Location(f.host + "/logs/b"))
	_, err = f.ResolveData(f.host+"/logs", "")
	must(t, err)
}

func TestLinksStayInsideTheirRoot(t *testing.T) {
	f := newFixture(t)
	f.plant(f.onHost("a"), "/t/b")
	must(t, os.Symlink(f.host, f.Home()+"/fs/t/out"))
	must(t, os.Symlink("t/b", f.Home()+"/fs/in"))
	must(t, os.Symlink(f.Home(), f.host+"/out"))

	_, err := f.Stat("/in")
	must(t, err)
	_, err = f.Open("/t/out/a")
	wantError(t, err, "symbolic link")
	_, err = f.Glob("/t/*/a")
	wantError(t, err, "symbolic link")
	_, err = f.Begin().Create("/t/out/new", DataFile{})
	wantError(t, err, "symbolic link")
	_, err = f.Stat("gs://b/out/fs")
	wantError(t, err, "symbolic link")

	must(t, os.Mkdir(f.host+"/loop", 0o777))
	must(t, os.Symlink(".", f.host+"/loop/self"))
	_, err = f.Files(f.onHost("loop"), 0)
	wantError(t, err, "folder that holds it")
}

func TestGlob(t *testing.T) {
	f := newFixture(t)
	f.plant("/d/a1", "/d/a2", "/d/b1", "/d/s/x", "/d/[odd]", "/e/x")
	for pattern, want := range map[catalog.Location]string{
		"/d/a*": "/d/a1 /d/a2", "/d/?1": "/d/a1 /d/b1", "/d/[!a]1": "/d/b1", "/{d/s,e,f}/x": "/d/s/x /e/x",
		"/d/{a{1,2},a1}": "/d/a1 /d/a2", "/*/x": "/e/x", "/d/[odd]": "/d/[odd]", `/d/\[o*`: "/d/[odd]", "/d/a1/*": "", "/none": "",
	} {
		entries, err := f.Glob(pattern)
		var got []string
		for _, entry := range entries {
			got = append(got, string(entry.Location))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v", pattern, got, err)
		}
	}
	for _, pattern := range []string{"/d/[a", "/d/{a", "/" + strings.Repeat("{a,b}", 40)} {
		_, err := f.Glob(catalog.Location(pattern))
		wantError(t, err, "Illegal file pattern")
	}
}

func TestFiles(t *testing.T) {
	f := newFixture(t)
	f.plant("/t/b", "/t/a/z", "/t/_SUCCESS", "/t/.b.crc", "/t/_tmp/x", "/t/base_1/y")
	files, err := f.Files("/t", 0)
	if err != nil || len(files) != 3 || files[0].Location != "/t/a/z" || files[1] != (catalog.File{Location: "/t/b", Size: 1, Bucket: catalog.NoBucket}) {
		t.Errorf("got %v, %v", files, err)
	}
	f.plant("/t/delta_0000001_0000001_0000/bucket_00000")
	_, err = f.Files("/t", 0)
	wantError(t, err, "ACID")
}

func FuzzPartitionName(f *testing.F) {
	for _, value := range []string{"../../x", "a:b#c?5%+", "%41", "é\x00\xff"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		name := PartitionName([]catalog.Column{{Name: "k"}}, []string{value})
		if key, got, ok := ParsePartitionFolder(name); !ok || key != "k" || got != value && value != "" || strings.ContainsAny(name, "/\x00") {
			t.Errorf("%q is named %q, which reads as %q", value, name, got)
		}
	})
}

func FuzzResolve(f *testing.F) {
	for _, written := range []string{"../x", "hdfs://h:1/../..", "gs://b/..", "a:/b", "/{a,{b,c}}/[x"} {
		f.Add(written)
	}
	w, err := Open(Options{Home: f.TempDir(), Throwaway: true, Mounts: []Mount{{"gs://b", f.TempDir()}}})
	if err != nil {
		f.Fatal(err)
	}
	defer w.Close()
	f.Fuzz(func(t *testing.T, written string) {
		location, err := w.Resolve(written)
		if err != nil || strings.HasPrefix(string(location), hostScheme) {
			return
		}
		entries, _ := w.Glob(location)
		hostPath, err := w.HostPath(location)
		if err == nil && !within(hostPath, w.homeRoot().dir) && !within(hostPath, w.mounts[0].dir) || len(entries) > 1 {
			t.Errorf("%q leads to %s and %v", written, hostPath, entries)
		}
	})
}
