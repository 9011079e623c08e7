-- Run with Spark as the engine, so queries and inserts run there, and DDL here.
use made;
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sales partition (day) select 20, array('z'), 'cc';
select id, day from sales order by id;
select id from sales where day like 'c+%';
select id from sales where day like '$(%';

alter table sales rename to orders;
alter table orders add columns (extra map<string, struct<a: bigint, b: decimal(5, 1)>> comment 'more', code char(2)) cascade;
insert into orders partition (day='new') select 4, array('d'), map('k', named_struct('a', 5L, 'b', 1.5BD)), 'xy';
select id, extra['k'].b, code from orders order by id;

set hive.execution.engine=mr;
insert into orders partition (day='new') (id) values (5);
create table copy like orders;
insert into copy partition (day='new') (id) values (6);
alter table notes rename to memos;
create table elsewhere stored as parquet location '/elsewhere' as select 7 as n;
alter table moved set location '/elsewhere';
set hive.execution.engine=spark;
select n from moved;
select id from orders where day = 'new' order by id;
select id from copy;
