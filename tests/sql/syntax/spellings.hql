-- How literals, operators and clauses are read.
select hex('\001\177\200\0\Z\b'), '\%\_\d\\', 'it''s' "here", '\u00e9', _UTF-8 0xC3A9, _ISO-8859-1 0xE9, 'a\;b', "c--d";
select 1., 1e2, 1.5E-1, 2D, 2.50BD, 127Y + 1Y, 32767S + 1S, 2147483647L + 1;
select 2 + 3 * 4 ^ 1, 6 | 1 & 3 + 1, - 2 * - 3, ~ 1 + 1, 7 - 2 - 1, 'a' || 1 + 2, 1 < 2 = 3 < 4;
select not 1 = 2, ! true or true, true or true and false, true = null is null, 2 not between 1 and 3 and true, 'ab' not regexp 'b', 1 == 1, 1 != 1;
select date '2024-01-31' + 1 days, date '2024-01-31' + interval '1-1' year to month, timestamp '2024-01-01 00:00:00' + interval (1 + 1) hours, date '2024-03-01' - ('1') day;
select extract(quarter from date '2024-05-05'), extract(week from date '2024-05-05'), floor(timestamp '2024-05-05 10:11:12' to hour);
select /* one /* nested */ comment */ 1 -- the rest
  + 2;
create table t (1st int, `a b` string, s struct<Inner_1:array<int>>);
insert into t select 1, 'x', named_struct('inner_1', array(5, 6)) union all select 2, 'y', named_struct('inner_1', array(7));
describe t;
select t.1st, T.`A B`, s.inner_1[0] from default.T where (1st, `a b`) in ((2, 'y'), (3, 'z'));
from t select 1st sort by (1st desc) limit 1;
from (from t map `a b`, 1st using 'cat' as k, v cluster by k) m reduce v, k using 'cat' as (n int, k string);
select 1st from t order by 1st limit 1, 5;
