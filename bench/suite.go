package main

import (
	"embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// A suite is a txtar archive, in which a section "NAME/PART" is a part of a workload:
//
//	before         HiveQL to run first, untimed
//	hive, duckdb   what is timed; one section "both" stands for the two
//	flags          more flags for hivelite
//	differs        why the answers may differ; then only their rows are counted
//	repeat         how many times the timed script is repeated
//	stdin          a file to pipe in
//	hive-check, duckdb-check   queries whose answers are compared too, untimed
//
// ${in:NAME} is the folder of an input, which is made when it is first named; ${NAME} reads that
// input, in the dialect of the section; and ${out} is an empty folder.
//
//go:embed suites/*.txt
var suiteFiles embed.FS

type suite struct {
	// tables is HiveQL that every workload needs first.
	tables    string
	workloads []*workload
}

type workload struct {
	name  string
	parts map[string]string
}

func (l *lab) load(name string) (*suite, error) {
	if name == "tpch" || name == "tpcds" {
		return l.loadTPC(name)
	}
	if name == "functions" {
		return loadFunctions(), nil
	}
	data, err := suiteFiles.ReadFile("suites/" + name + ".txt")
	if err != nil {
		return nil, fmt.Errorf("there is no suite %s", name)
	}
	s := &suite{}
	for _, file := range txtar.Parse(data).Files {
		name, part, _ := strings.Cut(file.Name, "/")
		if n := len(s.workloads); n == 0 || s.workloads[n-1].name != name {
			s.workloads = append(s.workloads, &workload{name: name, parts: map[string]string{}})
		}
		parts, text := s.workloads[len(s.workloads)-1].parts, strings.TrimSpace(string(file.Data))
		if kind, ok := strings.CutPrefix(part, "both"); ok {
			parts["hive"+kind], parts["duckdb"+kind] = text, text
		} else {
			parts[part] = text
		}
	}
	for _, w := range s.workloads {
		if n, err := strconv.Atoi(w.parts["repeat"]); err == nil {
			w.parts["hive"], w.parts["duckdb"] = strings.Repeat(w.parts["hive"]+"\n", n), strings.Repeat(w.parts["duckdb"]+"\n", n)
		}
	}
	return s, nil
}
