-- What made each archive, in its version. It is kept for the record: an archive is never made again.
set hive.exec.dynamic.partition.mode=nonstrict;
create database shop comment 'a second database' with dbproperties ('k'='v');
create table plain (
  id int comment 'the key', name string, price decimal(20,2), day date, at timestamp,
  tags array<string>, counts map<string,int>, place struct<x:double,y:varchar(3)>
) row format delimited fields terminated by '\t' escaped by '\\' tblproperties ('note'='kept');
insert into plain
select 1, 'café', 12.50, date '2024-02-29', timestamp '2024-02-29 23:59:59.5', array('a', 'b'), map('n', 1), named_struct('x', 1.5D, 'y', cast('abc' as varchar(3)));
insert into plain (id) values (2);
create table in_parquet stored as parquet as select * from plain;
create table in_orc stored as orc as select * from plain;
create table in_json stored as jsonfile as select * from plain;
create table in_csv row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' as select cast(id as string) id, 'a,"b"' name from plain;
create table shop.parts (v int) partitioned by (n int, s string);
insert into shop.parts partition (n, s) values (1, 7, 'a/b'), (2, 10, null);
alter table shop.parts set fileformat parquet;
alter table shop.parts add columns (w string);
insert into shop.parts partition (n=-1, s='new') values (3, 'three');
create table buckets (v int) clustered by (v) sorted by (v desc) into 3 buckets;
create table murmur (v int) clustered by (v) into 3 buckets tblproperties ('bucketing_version'='2');
from (select explode(array(1, 2, 3, 4, 5, 6)) v) n insert into buckets select v insert into murmur select v;
create external table outside (v int, primary key (v) disable novalidate) skewed by (v) on (1) location '/data/outside';
insert into outside values (9);
create view priced as select id, price from plain where price is not null;
