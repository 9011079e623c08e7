-- The names of result columns, and what a name in a query means.
create table u (k int, s string, x int);
insert into u values (1, 'a', 10), (2, 'b', 20), (3, 'b', 30), (null, 'c', null);
create table t (k int, a string);
insert into t values (1, 'one'), (2, 'two');
create table copied as select cast(k as string), k + 1, cast(x as double) from u;
describe copied;
set hive.cli.print.header=true;

-- A column that is named with its table keeps the table in its heading.
select u.k, s, u.x as y from u limit 1;
select z.st.a, z.st from (select named_struct('a', k) st from u) z limit 1;

-- A cast is named after its column, but only right above a table, and only if the name is free.
select cast(k as string), cast(k as double), cast(u.x as bigint), cast(k + 1 as string) from u limit 1;
select k, cast(k as string) from u limit 1;
select cast(k as string) from (select * from u) z limit 1;
select z.x from (select cast(x as string) from u) z limit 1;
select cast(k as string), count(*) from u where k = 1 group by k;

select rank() over (order by k), 1 + row_number() over (order by k), dense_rank() over (order by k) from u where k = 1;

set hive.autogen.columnalias.prefix.includefuncname=true;
select upper(s), k + 1, cast(k as string), concat(s, 'a rather long text', k), if(k > 1, 1, 2),
  case when k > 1 then 1 end, k is null, k in (1, 2), length(upper(u.s))
from u limit 1;
set hive.autogen.columnalias.prefix.includefuncname=false;
set hive.cli.print.header=false;

-- The column t.a does not hide the outer table a.
select k from u a where not exists (select 1 from t where t.k = a.k) order by k;

-- An alias does not hide a column within a key of GROUP BY.
select k + 1 as k from u group by k + 1 having k + 1 > 3;
select k + 1 as k from u group by k + 1 having k > 3;
select -k as k, rank() over (order by -k) from u where k > 1 group by -k order by k;

select distinct s from u having s > 'a';
select distinct s from u having count(*) > 1;
select k > 1 and x > 20 and s = 'b' from u where k > 1 group by k > 1 and x > 20, s;

select k = 'x', k <> 'x', not k = '', k <=> 'x', k + 1 = 'x' from u;
select k between null and 1, k between 2 and null from u;

set hive.transform.escape.input=true;
select length(a), b from (select transform(concat(s, '\t\n\\'), k) using 'cat' as a, b from u where k = 1) z;
select transform(concat(s, '\t\n')) using 'wc -c' as a from u where k = 1;

-- An alias is of no use before its value is computed.
select s, rank() over (order by sum(x)) r from u group by s having r = 1;
select sum(x) z from u group by s order by sum(z);
