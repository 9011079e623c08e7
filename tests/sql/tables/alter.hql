-- ALTER TABLE changes how files are read; a partition keeps what it was written with.
create table t (id int, name string) partitioned by (p int) row format delimited fields terminated by ',';
load data local inpath 'data/trees_a.csv' into table t partition (p=1);
alter table t add columns (side string);
load data local inpath 'data/trees_b.csv' into table t partition (p=2);
select * from t;
desc t partition (p=1);
alter table t replace columns (id int, name string, place string comment 'was side') cascade;
select * from t where p = 1;
alter table t change id code bigint comment 'wider' cascade;
alter table t change place place string after code;
desc t;

select '# formats';
alter table t set fileformat parquet;
insert into t partition (p=3) values (6, 'fir', 'west');
select p, count(*), sum(code) from t group by p;
alter table t partition (p=1) set serdeproperties ('field.delim'='r');
select code, place from t where p = 1;
alter table t rename to u;
select count(*) from u;
dfs -cat ${hiveconf:hive.metastore.warehouse.dir}/u/p=1/trees_a.csv;

select '# refused';
alter table u change name name int;
alter table u change nothing x int;
alter table u change name code string;
alter table u add columns (name string);
alter table u unset tblproperties ('nothing');
alter table u partition (p=9) set fileformat orc;
alter table nothing add columns (a int);
alter view u set tblproperties ('a'='b');
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table u change name name int;
desc u name;
