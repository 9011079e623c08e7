-- ORC tables: every type, NULLs, predicates, and tables that change after their files are written.
create table numbers (n int);
insert into numbers select pos from (select posexplode(split(space(24999), ' ')) as (pos, x)) t;

select '# every type reads back';
create table kinds (id int, b boolean, ti tinyint, si smallint, bi bigint, f float, d double, small decimal(5,2),
  large decimal(38,10), s string, v varchar(4), c char(4), raw binary, dt date, moment timestamp) stored as orc;
insert into kinds values
  (1, true, -128, -32768, -9223372036854775807, 1.5, -2.25, -999.99, '-9999999999999999999999999999.9999999999',
    'süß', 'abcdef', 'ab', 'xyz', '1969-12-31', '1969-12-31 23:59:58.123456789'),
  (2, false, 127, 32767, 9223372036854775807, -0.125, 1e300, 0.1, '0.0000000001',
    '', '', 'abcd', '', '9999-12-31', '2024-03-10 02:30:00'),
  (3, null, null, null, null, null, null, null, null, null, null, null, null, null, null);
select * from kinds order by id;
select moment, id from kinds where dt > '2000-01-01';

select '# nested values, with NULLs at each level';
create table nested stored as orc as
select n, if(n = 1, null, 1) as one, array(n, if(n = 2, null, 7)) as a, map('k', array(n, n + 1)) as m,
  named_struct('x', if(n = 0, null, n), 'y', array(named_struct('z', concat('s', n)))) as s,
  split(if(n = 1, null, 'p,q'), ',') as words
from numbers where n < 3;
select * from nested order by n;
select n, s.y[0].z, size(words) from nested order by n;

select '# predicates lose no rows';
create table many stored as orc tblproperties ('orc.compress'='ZLIB') as
select n, if(n % 7 = 0, null, n % 100) as m, concat('s', n div 5000) as s, cast(n / 8 as decimal(9,3)) as d,
  date_add('2000-01-01', cast(n div 100 as int)) as dt, array(n, n) as a
from numbers;
select count(*), count(m), sum(m), sum(d), max(dt) from many;
select * from many where n in (9999, 10000, 24999) order by n;
select count(*), min(n), sum(a[1]) from many where s = 's4' and m is null;
select count(*), min(n) from many where d > 3000 and dt <= '2000-08-30';
select count(*) from many where n > 30000;

select '# new columns are NULL in old files, and narrow ones widen';
create table grown (id int, f float, s struct<a:int>) stored as orc;
insert into grown select n, 0.5, named_struct('a', n) from numbers where n = 4;
alter table grown add columns (extra string);
alter table grown change id id bigint;
alter table grown change f f double;
insert into grown select 5000000000, 0.1, named_struct('a', n), 'new' from numbers where n = 5;
select * from grown order by id;
select id from grown where extra is null;

select '# an empty result makes a table that reads';
create table nothing stored as orc as select * from nested where n < 0;
select count(*) from nothing;
