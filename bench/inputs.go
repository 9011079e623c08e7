package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hivelite/bench/sample"
)

// input is a folder of files, with how each program reads it. DuckDB is told the types, and sniffs nothing.
type input struct {
	// write makes the one file, or else DuckDB runs derive, which fills ${out}.
	write  func(w io.Writer, rows func(int) int) error
	derive string
	table  string // what follows the name in CREATE EXTERNAL TABLE
	read   string // for DuckDB's FROM, with %s for the files
}

const (
	salesColumns = "(id bigint, user_id int, day date, region string, category string, amount decimal(10,2), quantity int)"
	salesTypes   = "columns={id:'bigint', user_id:'int', day:'date', region:'varchar', category:'varchar', amount:'decimal(10,2)', quantity:'int'}"
	commas       = " row format delimited fields terminated by ','"
	plainCSV     = "read_csv('%s', auto_detect=false, header=false, quote='', escape='', "
	wholeLines   = plainCSV + "delim=e'\\x01', columns={line:'varchar'})"
	logRegex     = `([^ ]*) ([^ ]*) ([^ ]*) (-|\[[^\]]*\]) ([^ "]*|"[^"]*") (-|[0-9]*) (-|[0-9]*)(?: ([^ "]*|"[^"]*") ([^ "]*|"[^"]*"))?`
	messageRegex = `(\S+) (\w+)\s+\[(.*?)\] ([\w.]+) - (.*)`
	wideColumns  = 200
)

// matched returns an input of lines that a regular expression cuts into columns.
func matched(write func(io.Writer, func(int) int) error, regex string, columns ...string) input {
	return input{
		write: write,
		table: fmt.Sprintf("(`%s` string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='%s')",
			strings.Join(columns, "` string, `"), strings.ReplaceAll(regex, `\`, `\\`)),
		read: fmt.Sprintf("(select unnest(regexp_extract(line, '^%s$', ['%s'])) from %s)", regex, strings.Join(columns, "', '"), wholeLines),
	}
}

// salesLike returns an input with the columns of sales, as comma-separated text.
func salesLike(derive string) input {
	return input{derive: derive, table: salesColumns + commas, read: plainCSV + "delim=',', " + salesTypes + ")"}
}

func wide() input {
	var values, hive, duck []string
	for c := range wideColumns {
		values = append(values, fmt.Sprintf("hash(id, %d) %% 100000", c))
		hive, duck = append(hive, fmt.Sprintf("c%d int", c)), append(duck, fmt.Sprintf("c%d:'int'", c))
	}
	return input{
		derive: "copy (select " + strings.Join(values, ", ") + " from ${sales} where id % 25 = 0) to '${out}/0' (header false)",
		table:  "(" + strings.Join(hive, ", ") + ")" + commas,
		read:   plainCSV + "delim=',', columns={" + strings.Join(duck, ", ") + "})",
	}
}

// payments returns an input of the kinds of value that sales lacks: long keys, times, doubles, signs and NULLs.
func payments() input {
	return input{
		derive: `copy (select id * 7919 + 4000000000000 as id, md5(user_id::varchar)::uuid as account, day + to_seconds(id % 86400) as paid,
				(amount - 300)::double * 1.07 as value, if(id % 9 = 0, null, (quantity - 4) * amount) as balance, id % 3 = 0 as settled,
				if(id % 5 = 0, null, 'Zahlung für ' || category || ' № ' || id % 1000) as note
			from ${sales} where id % 2 = 0) to '${out}/0' (header false, delimiter '\t', nullstr '\N')`,
		table: `(id bigint, account string, paid timestamp, value double, balance decimal(14,2), settled boolean, note string)
			row format delimited fields terminated by '\t'`,
		read: plainCSV + `delim='\t', nullstr='\N', columns={id:'bigint', account:'varchar', paid:'timestamp', value:'double',
			balance:'decimal(14,2)', settled:'boolean', note:'varchar'})`,
	}
}

func inputs() map[string]input {
	sales := salesLike("")
	sales.write = func(w io.Writer, rows func(int) int) error { return sample.Sales(w, rows(10_000_000)) }
	return map[string]input{
		"sales": sales,
		"logs": matched(func(w io.Writer, rows func(int) int) error { return sample.Logs(w, rows(2_000_000)) },
			logRegex, "host", "identity", "login", "stamp", "request", "status", "size", "referrer", "agent"),
		"messages": matched(func(w io.Writer, rows func(int) int) error { return sample.Messages(w, rows(1_000_000)) },
			messageRegex, "stamp", "level", "thread", "logger", "message"),
		"accounts": {
			write: func(w io.Writer, _ func(int) int) error { return sample.Accounts(w) },
			table: "(user_id int, name string, country string, age int)" + commas,
			read:  plainCSV + "delim=',', columns={user_id:'int', name:'varchar', country:'varchar', age:'int'})",
		},
		"events": {
			write: func(w io.Writer, rows func(int) int) error { return sample.Events(w, rows(2_000_000)) },
			table: `(id bigint, body string) row format delimited fields terminated by '\t'`,
			read:  plainCSV + `delim='\t', columns={id:'bigint', body:'varchar'})`,
		},
		"logs_parquet": {
			derive: `copy (select * exclude (t), year(t) as year, month(t) as month, day(t) as day
				from (select *, strptime(stamp, '[%d/%b/%Y:%H:%M:%S %z]') at time zone 'UTC' as t from ${logs}))
				to '${out}' (format parquet, partition_by (year, month, day))`,
			table: `(host string, identity string, login string, stamp string, request string, status string, size string, referrer string, agent string)
				partitioned by (year int, month int, day int) stored as parquet`,
			read: "read_parquet('%s/*/*/*', hive_partitioning=true, hive_types={year:int, month:int, day:int})",
		},
		"sales_parquet": {derive: "copy (from ${sales}) to '${out}/0' (format parquet)", table: salesColumns + " stored as parquet", read: "read_parquet('%s')"},
		"sales_json": {
			derive: "copy (from ${sales}) to '${out}/0' (format json)", table: salesColumns + " stored as jsonfile",
			read: "read_json('%s', format='newline_delimited', " + salesTypes + ")",
		},
		"sales_quoted": {
			derive: "copy (from ${sales}) to '${out}/0' (header false, force_quote *)",
			table:  salesColumns + " row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
			read:   `read_csv('%s', auto_detect=false, header=false, quote='"', escape='"', delim=',', ` + salesTypes + ")",
		},
		"sales_gzip":  salesLike("copy (from ${sales} where id % 4 = 0) to '${out}/0.gz' (header false)"),
		"sales_small": salesLike("copy (from ${sales} limit 1000) to '${out}/0' (header false)"),
		"sales_skewed": salesLike(`copy (select * replace (if(id % 10 < 7, id % 3, user_id) as user_id) from ${sales})
			to '${out}/0' (header false)`),
		"sales_files": salesLike("copy (from ${sales} limit 1000000) to '${out}/all' (header false)"),
		"payments":    payments(),
		"wide":        wide(),
		"arguments":   arguments(),
	}
}

// linesPerSmallFile cuts the input sales_files into 20,000 files.
const linesPerSmallFile = 50

// input returns the folder of an input, after making it if it is not there.
func (l *lab) input(name string) (string, error) {
	in, ok := inputs()[name]
	if !ok {
		return "", fmt.Errorf("there is no input %s", name)
	}
	return l.made(name, func(folder string) error {
		if in.write != nil {
			f, err := os.Create(filepath.Join(folder, "0"))
			if err != nil {
				return err
			}
			return errors.Join(in.write(f, func(n int) int { return int(float64(n) * l.scale) }), f.Close())
		}
		if _, err := l.runDuck(l.ducks[0], in.derive, folder, ""); err != nil || name != "sales_files" {
			return err
		}
		return cut(filepath.Join(folder, "all"))
	})
}

// made returns a folder that fill has filled, now or in an earlier run.
func (l *lab) made(name string, fill func(folder string) error) (string, error) {
	folder := filepath.Join(l.folder, name)
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	fmt.Fprintln(os.Stderr, "making the input", name)
	draft := folder + ".draft"
	if err := empty(draft); err != nil {
		return "", err
	}
	if err := fill(draft); err != nil {
		return "", fmt.Errorf("making %s: %w", name, err)
	}
	return folder, os.Rename(draft, folder)
}

func empty(folder string) error { return errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o755)) }

// cut replaces a file by files of linesPerSmallFile lines.
func cut(file string) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer f.Close()
	lines, part := bufio.NewScanner(f), []byte(nil)
	for n := 1; lines.Scan(); n++ {
		if part = append(append(part, lines.Bytes()...), '\n'); n%linesPerSmallFile == 0 {
			if err := os.WriteFile(fmt.Sprintf("%s-%07d", file, n), part, 0o644); err != nil {
				return err
			}
			part = part[:0]
		}
	}
	return errors.Join(lines.Err(), os.Remove(file))
}
