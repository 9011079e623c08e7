-- CREATE TABLE in its forms, and the definitions that are refused.
create table t (id int comment 'first\nsecond', tags array<struct<k:string,v:int>>, m map<string,decimal(5,2)>)
  comment 'things' partitioned by (day date comment 'when') tblproperties ('owner.team'='a');
desc t;
desc t tags;
desc t tags.$elem$;
desc t m.$value$;
create table plain (a int) partitioned by (b int);
show columns in plain;
show tblproperties t('owner.team');
create table shape like t;
desc shape;
show tblproperties shape('owner.team');
create table made as select 1, 'a' as Word, 1.5 as d, array(1) as list;
desc made;
select * from made;
create table if not exists made as select 2;
select count(*) from made;
create table sheet (a int, b date) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
desc sheet;

select '# a temporary table hides the table of its name';
create temporary table made (x string);
insert into made select 'temporary';
select * from made;
drop table made;
select word from made;

select '# refused';
create table t (a int);
create table bad (a int, A int);
create table bad (a int) partitioned by (a int);
create table bad (a int) partitioned by (p array<int>);
create table bad (a int) clustered by (b) into 2 buckets;
create table bad (a int) skewed by (b) on (1);
create table bad (a int) row format delimited lines terminated by '|';
create table bad;
create table bad as select null as a;
create table bad as select 1 as a, 2 as a;
create table bad like nothing;
create table nowhere.bad (a int);
create table `b a d` (a int);
show tables;

select '# a slash in a name is not one in its folder';
create table `a/b` as select 'slash';
dfs -cat ${hiveconf:hive.metastore.warehouse.dir}/a-47-b/000000_0;
