package remote

import (
	"fmt"
	"strings"
	"testing"
)

func TestURLs(t *testing.T) {
	for url, want := range map[string]string{
		"jdbc:hive2://host":                           "{host:10000 default map[] map[] map[]}",
		"hive2://[::1]:5/web;SSL=true?a=1;b=x=y#v=2;": "{[::1]:5 web map[ssl:true] map[a:1 b:x=y] map[v:2]}",
		"jdbc:mysql://host;password=secret":           "not of the form",
		"jdbc:hive2://me:secret@host":                 "not of the form",
		"jdbc:hive2://host/;ssl=yes":                  "true or false",
		"jdbc:hive2://host/;principal=hive/_HOST":     "Kerberos",
		"jdbc:hive2://host/;transportMode=http":       "transportMode",
	} {
		target, err := parseURL(url)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(*target)
		}
		if !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%s: %s", url, got)
		}
	}
}

func TestServerErrors(t *testing.T) {
	for message, want := range map[string]string{
		"Error while compiling statement: FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 'x'": "SemanticException [Error 10001]: line 1:14 Table not found 'x'",
		"Error running query: no such thing\n\tat org.example.Class.method(Class.java:1)":                         "Execution Error: Error running query: no such thing",
	} {
		if got := serverError(message).Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
