-- By design: the value in a PARTITION clause must be one that its key's type has.
create table t (a int) partitioned by (k int);
alter table t add partition (k='0100') partition (k=8.0) partition (k='__HIVE_DEFAULT_PARTITION__');
alter table t drop partition (k='100.5');
alter table t drop partition (k<100.5);
alter table t drop partition (k=4294967396);
alter table t drop partition (k='');
truncate table t partition (k=100.5);
insert overwrite table t partition (k='100.9') select 1;
alter table t partition (k=8) rename to partition (k=9.5);
show partitions t partition (k=8.5);
show partitions t;

create table u (a int) partitioned by (d date, n decimal(4,1), v varchar(2), c char(3), b boolean, f float, s timestamp);
alter table u add partition (d='2024-1-5 00:00:00', n='1.50', v='ab', c='c ', b='TRUE', f=0.1, s='2024-01-05 01:02:03.40');
alter table u drop partition (d='2024-01-05 10:00:00');
alter table u drop partition (d='2023-12-36');
alter table u drop partition (n=1.54);
alter table u drop partition (v='abc');
alter table u drop partition (c='c  d');
alter table u drop partition (b='yes');
alter table u drop partition (f=0.100000001);
show partitions u partition (d=date '2024-01-05', n=1.5, c='c');

select '# the empty text is no name for the default partition';
create table s (a int) partitioned by (k string);
alter table s add partition (k='2024') partition (k='__HIVE_DEFAULT_PARTITION__');
alter table s drop if exists partition (k='');
insert overwrite table s partition (k='') select 1;
show partitions s;
alter table s drop partition (k>'');
show partitions s;

select '# and so must a value in a row';
set hive.exec.dynamic.partition.mode=nonstrict;
create table d (a int) partitioned by (k tinyint, day date, v varchar(2));
insert into d partition (k, day, v) values (1, '07', '2024-3-1 10:00:00', 'ab'), (2, 7.0, '2024-03-01', 'ab'), (3, '', null, '__HIVE_DEFAULT_PARTITION__');
insert overwrite table d partition (k, day, v) select 4, 263, '2024-03-01', 'ab';
insert overwrite table d partition (k, day, v) select 4, 7.5, '2024-03-01', 'ab';
insert overwrite table d partition (k, day, v) select 4, 7, '2024-02-30', 'ab';
insert overwrite table d partition (k, day, v) values (4, 7, '2024-03-01', 'abc');
insert overwrite table d partition (k, day, v) select 4, 'seven', null, null;
merge into d using (select 9 as a) s on d.a = s.a when not matched then insert values (s.a, s.a / 2, null, null);
create table words stored as parquet as select if(pos % 2 = 0, '7', 'seven') as w from (select posexplode(split(space(99), ' '))) x;
insert into d partition (k, day, v) select 5, w, cast('2024-03-01 23:00:00' as timestamp), 'ab' from words where length(w) = 1;
insert into d partition (k, day, v) select 6, cast(7.5 as tinyint), '2024-03-01', 'ab';
select k, day, v, count(*) from d group by k, day, v order by k;
