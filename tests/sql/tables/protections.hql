-- By design: statements that would lose or hide data in Hive 2.3.
select '# DROP DATABASE spares an external table in its folder';
create database d;
create external table d.kept (v int);
create table d.gone (v int);
insert into d.kept values (1);
insert into d.gone values (2);
drop database d cascade;
dfs -cat /user/hive/warehouse/d.db/*/*;

select '# a folder that another table reads is not moved';
create table owner (v int);
insert into owner values (3);
create external table guest (v int) location '/user/hive/warehouse/owner';
alter table owner rename to landlord;
select * from guest union all select * from owner;

select '# a new table does not take over files in silence';
create table taken location '/user/hive/warehouse/d.db/kept' as select 4 as v;
create table adopter (v int) location '/user/hive/warehouse/d.db/kept';
select * from adopter;

select '# a partition is never relabelled so that its files stop reading';
create table p (a int) partitioned by (k int);
insert into p partition (k=1) values (1);
alter table p add columns (b int);
insert into p partition (k=1) values (2, 20);
alter table p set fileformat parquet;
insert into p partition (k=1) values (3, 30);
insert overwrite table p partition (k=1) select a, b from p;
insert into p partition (k=1) values (3, 30);
select * from p;

select '# a failed CREATE TABLE AS leaves nothing';
create table half row format delimited fields terminated by ',' as select 'a,b' as s;
show tables like 'half';
dfs -test -e /user/hive/warehouse/half;

select '# EXPLAIN changes nothing';
explain drop table p;
select count(*) from p;
