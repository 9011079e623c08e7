package differential

import (
	"fmt"
	"strings"
)

// sql is some text of a query, for hivelite and for DuckDB.
type sql struct{ hive, duck string }

func same(text string) sql { return sql{text, text} }

// fill puts parts in the places of $1, $2 and so on.
func (s sql) fill(parts ...sql) sql {
	var hive, duck []string
	for i := len(parts); i > 0; i-- {
		place := fmt.Sprint("$", i)
		hive, duck = append(hive, place, parts[i-1].hive), append(duck, place, parts[i-1].duck)
	}
	return sql{strings.NewReplacer(hive...).Replace(s.hive), strings.NewReplacer(duck...).Replace(s.duck)}
}

func fill(template string, parts ...sql) sql { return same(template).fill(parts...) }

func join(parts []sql, separator string) (all sql) {
	for i, part := range parts {
		if i > 0 {
			all.hive, all.duck = all.hive+separator, all.duck+separator
		}
		all.hive, all.duck = all.hive+part.hive, all.duck+part.duck
	}
	return all
}

// form is a way to make an expression from others, whose kinds are the letters of args. As a kind, * stands
// for any one scalar kind throughout the form.
type form struct {
	result kind
	args   string
	hive   string
	duck   string // alike, or empty where DuckDB has no way to say the same
}

const (
	anyKind kind = '*'
	alike        = "="
)

func (f form) sql() sql {
	if f.duck == alike {
		return same(f.hive)
	}
	return sql{f.hive, f.duck}
}

// duckMacros give DuckDB Hive's overflow.
const duckMacros = `create macro wrap(x) as ((x % 18446744073709551616 + 27670116110564327424) % 18446744073709551616 - 9223372036854775808)::bigint;`

func scalarForms() []form {
	return []form{
		{anyKind, "b**", "if($1, $2, $3)", alike},
		{anyKind, "b*b*", "case when $1 then $2 when $3 then $4 end", alike},
		{anyKind, "i**", "case $1 % 3 when 0 then $2 when 1 then $3 else null end", alike},
		{anyKind, "**", "coalesce($1, $2)", alike},
		{anyKind, "**", "nullif($1, $2)", alike},

		{truth, "**", "$1 = $2", alike},
		{truth, "**", "$1 < $2", alike},
		{truth, "**", "$1 >= $2", alike},
		{truth, "**", "$1 <> $2", alike},
		{truth, "**", "$1 <=> $2", "$1 is not distinct from $2"},
		{truth, "*", "$1 is null", alike},
		{truth, "bb", "$1 and $2", alike},
		{truth, "bb", "$1 or $2", alike},
		{truth, "b", "not $1", alike},
		{truth, "b", "$1 is not true", alike},
		{truth, "s", "$1 like 'a%'", alike},
		{truth, "s", "$1 like '%1'", alike},
		{truth, "s", "$1 not like '%é%'", alike},
		{truth, "s", "$1 like '_2%3_'", alike},
		{truth, "s", "$1 rlike '^[a-k].*[05]'", "regexp_matches($1, '^[a-k].*[05]')"},
		{truth, "im", "$1 > $2", ""},
		{truth, "ir", "$1 <= $2", ""},
		{truth, "si", "$1 = $2", ""},
		{truth, "mw", "$1 < $2", alike},
		{truth, "dt", "$1 < $2", alike},
		{truth, "cs", "$1 = $2", ""},
		{truth, "ai", "array_contains($1, int($2 % 50))", ""},
		{truth, "aa", "$1 < $2", ""},
		{truth, "uu", "$1 = $2", ""},

		{whole, "ii", "bigint($1) + $2", "wrap($1::hugeint + $2)"},
		{whole, "ii", "$1 - $2", ""},
		{whole, "ii", "$1 * $2", ""},
		{whole, "ii", "bigint($1 % 1000) * ($2 % 1000)", "($1::bigint % 1000) * ($2 % 1000)"},
		{whole, "i", "$1 % 10", alike},
		{whole, "i", "$1 % 70001", alike},
		{whole, "i", "pmod($1, 3)", "($1 % 3 + 3) % 3"},
		{whole, "i", "$1 div 1000", "$1 // 1000"},
		{whole, "ii", "$1 & $2", "$1::bigint & $2::bigint"},
		{whole, "ii", "greatest($1, $2)", "if($1 is null or $2 is null, null, greatest($1, $2))"},
		{whole, "i", "abs(shiftleft($1, 3))", ""},
		{whole, "i", "tinyint($1)", ""},
		{whole, "r", "int($1)", ""},
		{whole, "e", "floor($1)", "floor($1)::bigint"},
		{whole, "m", "bigint($1 % 100000)", "trunc($1 % 100000)::bigint"},
		{whole, "s", "int($1)", ""},
		{whole, "s", "length($1)", alike},
		{whole, "s", "instr($1, '1')", alike},
		{whole, "s", "crc32($1)", ""},
		{whole, "ss", "levenshtein(substr($1, 1, 9), substr($2, 1, 9))", ""},
		{whole, "sitm", "hash($1, $2, $3, $4)", ""},
		{whole, "sd", "murmur_hash($1, $2)", ""},
		{whole, "x", "length($1)", "octet_length($1)"},
		{whole, "d", "year($1)", alike},
		{whole, "d", "month($1)", alike},
		{whole, "d", "weekofyear($1)", ""},
		{whole, "t", "day($1)", alike},
		{whole, "t", "hour($1)", alike},
		{whole, "t", "unix_timestamp($1)", ""},
		{whole, "dd", "datediff($1, $2)", "$1 - $2"},
		{whole, "a", "size($1)", "coalesce(len($1), -1)"},
		{whole, "a", "$1[1]", "$1[2]"},
		{whole, "a", "array_max($1)", ""},
		{whole, "p", "$1['a']", ""},
		{whole, "p", "size($1)", ""},
		{whole, "u", "$1.a", "$1['a']"},

		{double, "rr", "double($1) + $2", "$1::double + $2"},
		{double, "rr", "double($1) * $2", "$1::double * $2"},
		{double, "ri", "double($1) / $2", "$1::double / nullif($2, 0)"},
		{double, "r", "-$1", alike},
		{double, "r", "abs($1)", alike},
		{double, "r", "round($1, 2)", ""},
		{double, "r", "sqrt($1)", ""},
		{double, "r", "ln($1) + sin($1)", ""},
		{double, "r", "pow($1, 2)", ""},
		{double, "r", "float($1)", ""},
		{double, "s", "double($1)", ""},
		{double, "w", "double($1)", ""},
		{double, "dd", "months_between($1, $2)", ""},
		{eighths, "i", "($1 % 4000) / 8", alike},
		{eighths, "ee", "$1 - $2", alike},

		{money, "mm", "cast($1 % 100000 + $2 % 100000 as decimal(18,4))", alike},
		{money, "mi", "cast($1 % 1000 as decimal(9,2)) * cast($2 % 100 as decimal(4,0))", alike},
		{money, "m", "-$1", alike},
		{money, "m", "round($1 % 1000000, 1)", alike},
		{money, "mm", "cast($1 / $2 as decimal(18,4))", ""},
		{money, "r", "cast($1 as decimal(9,2))", ""},
		{money, "w", "cast($1 as decimal(18,4))", ""},
		{wide, "m", "cast($1 as decimal(38,6))", alike},
		{wide, "ww", "$1 + $2", ""},
		{wide, "wm", "$1 * $2", ""},
		{wide, "wm", "$1 / $2", ""},

		{text, "ss", "concat($1, $2)", "$1 || $2"},
		{text, "ss", "concat_ws('-', $1, $2)", alike},
		{text, "s", "substr($1, 1, 2)", alike},
		{text, "s", "substr($1, 3)", alike},
		{text, "s", "trim($1)", alike},
		{text, "s", "replace($1, '0', 'zéro')", alike},
		{text, "s", "md5($1)", alike},
		{text, "s", "regexp_replace($1, '[0-4]+', '#')", "regexp_replace($1, '[0-4]+', '#', 'g')"},
		{text, "s", "regexp_extract($1, '([a-z]+).*([0-9])', 2)", alike},
		{text, "s", "split($1, '0')[0]", "split_part($1, '0', 1)"},
		{text, "s", "upper($1)", ""},
		{text, "s", "initcap(reverse($1))", ""},
		{text, "s", "lpad($1, 9, 'é')", alike},
		{text, "s", "translate($1, 'a0', 'b')", alike},
		{text, "s", "mask($1)", ""},
		{text, "s", "cast($1 as varchar(3))", "left($1, 3)"},
		{text, "s", "get_json_object($1, '$.k')", ""},
		{text, "s", "concat(get_json_object($1, '$.o.t'), get_json_object($1, '$.l[0]'))", ""},
		{text, "si", "printf('%s:%d', $1, $2)", ""},
		{text, "i", "string($1)", "$1::varchar"},
		{text, "i", "hex($1)", ""},
		{text, "r", "string($1 + 0.0D)", ""},
		{text, "w", "string($1)", ""},
		{text, "c", "string($1)", "$1"},
		{text, "d", "string($1)", "$1::varchar"},
		{text, "t", "string($1)", ""},
		{text, "t", "date_format($1, 'yyyy-MM')", ""},
		{text, "i", "from_unixtime($1 % 2000000000)", ""},
		{text, "x", "hex($1)", alike},
		{text, "u", "$1.b", "$1['b']"},
		{text, "p", "concat_ws(',', map_keys($1))", ""},
		{padded, "s", "cast($1 as char(6))", "rtrim(left($1, 6), ' ')"},
		{blob, "s", "binary($1)", "encode($1)"},

		{day, "t", "to_date($1)", "$1::date"},
		{day, "di", "date_add($1, int($2 % 400))", ""},
		{day, "d", "last_day($1)", ""},
		{day, "d", "date(trunc($1, 'MM'))", "date_trunc('month', $1)::date"},
		{day, "s", "date($1)", ""},
		{moment, "d", "timestamp($1)", "$1::timestamp"},
		{moment, "t", "$1 + interval '90' minute", ""},
		{moment, "t", "from_utc_timestamp($1, 'Asia/Kolkata')", ""},
		{moment, "t", "floor_hour($1)", ""},

		{list, "ii", "array(int($1 % 9), int($2 % 9))", "[$1 % 9, $2 % 9]"},
		{list, "a", "sort_array($1)", "list_sort($1, 'ASC', 'NULLS FIRST')"},
		{list, "a", "array_distinct($1)", ""},
		{list, "aa", "coalesce($1, $2)", alike},
		{list, "p", "map_values($1)", ""},
		{mapping, "i", "map('a', int($1), 'z', 1)", ""},
		{mapping, "bpp", "if($1, $2, $3)", ""},
		{record, "is", "named_struct('a', int($1 % 9), 'b', string($2))", "{a: $1 % 9, b: $2}"},
		{record, "buu", "if($1, $2, $3)", ""},
	}
}

// windowedForms are the aggregates that are tried over windows too. The window goes in the place of @.
func windowedForms() []form {
	return []form{
		{whole, "", "count(*) @", alike},
		{whole, "*", "count($1) @", alike},
		{whole, "i", "sum($1) @", "wrap(sum($1) @)"},
		{whole, "bi", "sum(case when $1 then $2 % 100 else 0 end) @", "(sum(case when $1 then $2 % 100 else 0 end) @)::bigint"},
		{double, "e", "sum($1) @", alike},
		{double, "e", "avg($1) @", "sum($1) @ / nullif(count($1) @, 0)"},
		{wide, "m", "cast(sum($1) @ as decimal(38,6))", alike},
		{wide, "m", "avg($1) @", ""},
		{wide, "w", "sum($1 % 100000000000000000000000000BD) @", ""},
		{anyKind, "*", "min($1) @", alike},
		{anyKind, "*", "max($1) @", alike},
		{truth, "b", "bool_and($1) @", alike},
	}
}

func aggregateForms() []form {
	// The last digits of a statistic depend on the order of its rows, so only the first are kept.
	rough := func(call string) string { return "floor(ln(1 + abs(" + call + ")) * 10 + 0.37)" }
	return append(windowedForms(), []form{
		{whole, "*", "count(distinct $1)", alike},
		{whole, "is", "count(distinct $1, $2)", "count(distinct ($1, $2)) filter ($1 is not null and $2 is not null)"},
		{whole, "i", "sum(distinct $1)", "wrap(sum(distinct $1))"},
		{whole, "*", "size(collect_set($1))", "count(distinct $1)"},
		{text, "s", "md5(concat_ws(',', sort_array(collect_list(string($1)))))", "md5(coalesce(string_agg($1, ',' order by $1), ''))"},
		{list, "i", "sort_array(collect_set(int($1 % 9)))", ""},
		{list, "a", "max($1)", ""},
		{record, "u", "min($1)", ""},
		{double, "i", "percentile($1 % 100000, 0.25)", "quantile_cont(($1 % 100000)::double, 0.25)"},
		{double, "e", "percentile_disc($1, 0.5)", "quantile_disc($1, 0.5)"},
		{double, "e", "percentile_approx($1, 0.9)", ""},
		{whole, "e", rough("variance($1)"), rough("var_pop($1)") + "::bigint"},
		{whole, "ee", rough("covar_pop($1, $2)"), rough("covar_pop($1, $2)") + "::bigint"},
	}...)
}

// rankForms need no frame. Those of rowForms need an order without ties too.
func rankForms() []form {
	return []form{
		{whole, "", "rank() @", alike},
		{whole, "", "dense_rank() @", alike},
		{double, "", "percent_rank() @", alike},
		{double, "", "cume_dist() @", alike},
	}
}

func rowForms() []form {
	return []form{
		{whole, "", "row_number() @", alike},
		{whole, "", "ntile(7) @", alike},
		{anyKind, "*", "lag($1) @", alike},
		{anyKind, "*", "lead($1, 3) @", alike},
		{anyKind, "*", "lag($1, 2500, $1) @", alike},
	}
}

// edgeForms take a frame of rows.
func edgeForms() []form {
	return []form{
		{anyKind, "*", "first_value($1) @", alike},
		{anyKind, "*", "last_value($1) @", alike},
		{anyKind, "*", "last_value($1, true) @", "last_value($1 ignore nulls) @"},
	}
}
