-- By design: every format gives back the days and times that a calendar or a zone's clocks skip, or refuses them.
-- zone: America/Los_Angeles
create table source as
select date(s) as d, timestamp(s) as t, array(named_struct('d', date(s), 'm', map('t', timestamp(s)))) as deep
from (select explode(array('0001-01-01 00:00:00', '1582-10-04 23:59:59.999', '1582-10-05 00:00:00', '1582-10-10 12:00:00',
  '1582-10-14 23:59:59', '1582-10-15 00:00:00', '1582-10-20 12:00:00', '1899-12-31 16:00:00', '2024-03-10 02:30:00.5',
  '2024-03-10 03:30:00.5', '2024-11-03 01:30:00', '9999-12-31 23:59:59')) as s) x;
create table a stored as avro as select * from source;
create table p stored as parquet as select * from source;
create table o stored as orc as select * from source;
select d, t from a order by t;
select deep from a where d = '1582-10-10' or t = '2024-03-10 02:30:00.5' order by d;
select count(*), min(n), max(n) from (
  select count(*) as n from (select * from source union all select * from a union all select * from p union all select * from o) u
  group by d, t, deep[0].d, deep[0].m['t']) g;
select t from p where d = '1582-10-10';
select d from o where t < '1582-10-06' and d > '1582-10-04';

create table r stored as rcfile as select d from source;
create table r stored as rcfile as select deep from source where d > '2000-01-01';
create table r stored as rcfile as select d, t from source where d < '1582-10-05';
select * from r order by d;

-- Spark 3.5 wrote the same rows in this zone by each calendar.
create table spark (id int, d date, t timestamp, n array<struct<d:date,t:timestamp>>) stored as parquet;
load data local inpath 'data/spark_julian.parquet' into table spark;
load data local inpath 'data/spark_gregorian.parquet' into table spark;
select d, t, count(*) from spark where d = n[0].d and t = n[0].t group by d, t order by d;
select count(*) from spark where d <= '0001-01-01';
