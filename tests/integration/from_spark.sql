-- Run by Spark itself, so that each change reaches hivelite through the metastore protocol.
create database made;
create table made.draft (id int, name string) partitioned by (side string) stored as parquet;
insert into made.draft partition (side='north') values (1, 'ash');
insert into made.draft partition (side='sooth') values (2, 'birch');
insert into made.draft partition (side='east') values (3, 'cedar');
alter table made.draft partition (side='sooth') rename to partition (side='south');
alter table made.draft drop partition (side='east');
alter table made.draft add columns (height int);
alter table made.draft rename to made.trees;
create table made.scratch using parquet as select 1 as v;
drop table made.scratch;
create table made.sales (Id int, Tags array<varchar(5)>, day string) using parquet partitioned by (day);
insert into made.sales values (1, array('a'), 'c++'), (2, array('b'), 'cc'), (3, array('c'), '$(x');
create table made.moved using parquet as select 1 as n;
create table made.notes using csv as select 1 as n, 'one' as word;
