-- Files that Hive 2.3 wrote in the zone America/Los_Angeles, with dates of the Julian calendar among their values.
create table o (id int, spiky bigint, falling bigint, steps bigint, word string, padded char(4), price decimal(8,2),
  dt date, moment timestamp, pair array<bigint>, lookup map<string,bigint>) stored as orc;
create table p (id int, spiky bigint, falling bigint, steps bigint, word string, padded char(4), price decimal(8,2),
  dt date, moment timestamp, pair array<bigint>, lookup map<string,bigint>) stored as parquet;
load data local inpath 'data/hive.orc' into table o;
load data local inpath 'data/hive.parquet' into table p;

select '# ORC keeps the reading of the clock, and has each kind of run';
select * from o where id < 6 order by id;
select sum(id), sum(spiky * id), sum(falling), sum(steps * id), sum(price), count(distinct word) from o;

select '# Parquet keeps the instant';
select * from p where id < 6 order by id;
select sum(id), sum(spiky * id), sum(falling), sum(steps * id), sum(price), count(distinct word) from p;

select '# numbered columns match by position, here in the encodings of Hive 0.11';
create table old (a int, b bigint, c double, d string, e varchar(1), missing int) stored as orc;
load data local inpath 'data/hive-0.11.orc' into table old;
select * from old where a in (5, 299) order by a;
select sum(a), sum(b * a), sum(c), count(missing) from old;

select '# named columns match by name, or by position on request';
create table named (WORD string, absent int, ID bigint) stored as parquet;
create table placed (x int, y bigint) stored as parquet tblproperties ('parquet.column.index.access'='true');
load data local inpath 'data/hive.parquet' into table named;
load data local inpath 'data/hive.parquet' into table placed;
select * from named where id = 5;
select * from placed where x = 5;
