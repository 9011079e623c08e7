// Package sample makes the seeded inputs of the demo and the benchmarks. Values come in no order,
// and popular ones are more frequent, as in real data.
package sample

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"
)

// Users is how many users the rows of Sales and Events refer to.
const Users = 500_000

type source struct {
	*rand.Rand
	words []string
}

// write calls row for each of n rows.
func write(w io.Writer, seed uint64, n int, row func(w io.Writer, s source, i int)) error {
	s := source{Rand: rand.New(rand.NewPCG(seed, 1)), words: make([]string, 5000)}
	for i := range s.words {
		for range 2 + s.IntN(3) {
			s.words[i] += s.pick("b", "d", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "v") + s.pick("a", "e", "i", "o", "u")
		}
	}
	buffered := bufio.NewWriterSize(w, 1<<20)
	for i := range n {
		row(buffered, s, i)
	}
	return buffered.Flush()
}

func (s source) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

// skewed returns a number below n, small ones more often.
func (s source) skewed(n int) int { return int(float64(n) * s.Float64() * s.Float64() * s.Float64()) }

func (s source) word() string { return s.words[s.skewed(len(s.words))] }

// moment returns a time in the first days of 2024.
func (s source) moment(days int) time.Time {
	return time.Date(2024, 1, 1, 0, 0, s.IntN(days*86400), 0, time.UTC)
}

// Logs writes n lines of an Apache access log in the combined format, over 90 days.
func Logs(w io.Writer, n int) error {
	zone := time.FixedZone("", -7*3600)
	return write(w, 1, n, func(w io.Writer, s source, _ int) {
		host := uint32(s.skewed(400_000)) * 2654435761
		user, path, referrer := "-", "/"+s.word()+"/"+s.word()+s.pick(".html", ".png", ".css", ".js", "/", ""), "-"
		if s.IntN(10) == 0 {
			user = s.word()
		}
		if s.IntN(4) == 0 {
			path += fmt.Sprintf("?id=%d&q=%s", s.IntN(1e6), s.word())
		}
		if s.IntN(3) > 0 {
			referrer = "https://" + s.words[s.skewed(200)] + ".example/" + s.word()
		}
		status, size := s.pick("200", "200", "200", "200", "200", "200", "304", "302", "404", "500"), "-"
		if status != "304" {
			size = fmt.Sprint(100 + s.skewed(400_000))
		}
		system := s.pick("Windows NT 10.0; Win64; x64", "Macintosh; Intel Mac OS X 10_15_7", "X11; Linux x86_64", "Linux; Android 14")
		fmt.Fprintf(w, "%d.%d.%d.%d - %s [%s] \"%s %s HTTP/1.1\" %s %s %q \"Mozilla/5.0 (%s) %s/%d.0\"\n",
			host>>24, host>>16&255, host>>8&255, host&255, user, s.moment(90).In(zone).Format("02/Jan/2006:15:04:05 -0700"),
			s.pick("GET", "GET", "GET", "GET", "POST", "HEAD"), path, status, size, referrer, system, s.pick("Chrome", "Firefox", "Safari"), 130-s.skewed(60))
	})
}

// Sales writes n comma-separated rows of about 50 bytes: id, user_id, day, region, category, amount,
// quantity. There are 20 regions and 12 categories.
func Sales(w io.Writer, n int) error {
	return write(w, 2, n, func(w io.Writer, s source, i int) {
		cents := 1 + s.skewed(500_000)
		fmt.Fprintf(w, "%d,%d,%s,%s,%s,%d.%02d,%d\n", uint64(i)*7_368_787%uint64(n), s.IntN(Users), s.moment(366).Format(time.DateOnly),
			s.words[s.IntN(20)]+"n", s.words[100+s.IntN(12)]+"s", cents/100, cents%100, 1+s.skewed(40))
	})
}

// Accounts writes a comma-separated row for each user: user_id, name, country, age.
func Accounts(w io.Writer) error {
	return write(w, 3, Users, func(w io.Writer, s source, i int) {
		fmt.Fprintf(w, "%d,%s %s,%s,%d\n", i*7919%Users, s.word(), s.word(), s.words[s.skewed(60)], 18+s.IntN(60))
	})
}

// Events writes n tab-separated rows: an id and a JSON document.
func Events(w io.Writer, n int) error {
	return write(w, 4, n, func(w io.Writer, s source, i int) {
		tags := make([]string, 1+s.IntN(5))
		for t := range tags {
			tags[t] = s.words[s.skewed(300)]
		}
		fmt.Fprintf(w, "%d\t"+`{"kind":%q,"user":{"id":%d,"plan":%q},"at":%q,"tags":%q,"value":%.2f}`+"\n",
			i, s.pick("view", "view", "click", "buy", "share"), s.IntN(Users), s.pick("free", "team", "business"),
			s.moment(90).Format(time.RFC3339), strings.Join(tags, ","), s.Float64()*100)
	})
}

// Messages writes n lines of an application's log, with a level, a logger and free text in several scripts.
func Messages(w io.Writer, n int) error {
	return write(w, 5, n, func(w io.Writer, s source, _ int) {
		fmt.Fprintf(w, "%s %-5s [worker-%d] app.%s.%s -", s.moment(90).Format("2006-01-02T15:04:05,000"),
			s.pick("INFO", "INFO", "INFO", "DEBUG", "WARN", "ERROR"), s.IntN(32), s.words[s.skewed(20)], s.words[s.skewed(50)])
		for range 4 + s.skewed(120) {
			fmt.Fprint(w, " ", s.word(), s.pick("", "", "", "é", "ость", "の記録", "ß"))
		}
		fmt.Fprintln(w)
	})
}
