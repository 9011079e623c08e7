-- LOAD DATA of files, globs and folders; INSERT OVERWRITE DIRECTORY; ANALYZE.
set wh=${hiveconf:hive.metastore.warehouse.dir};
create table t (id int, name string, side string) row format delimited fields terminated by ',';
load data local inpath 'data/trees_?.csv' into table t;
load data local inpath 'data/trees_a.csv' into table t;
select count(*), sum(id) from t;
dfs -cat ${hiveconf:wh}/t/trees_a_copy_1.csv;
analyze table t compute statistics;
show tblproperties t('numRows');

select '# a folder is moved';
insert overwrite directory '${hiveconf:wh}/../out' row format delimited fields terminated by ',' select * from t where side = 'south' order by id;
dfs -cat ${hiveconf:wh}/../out/000000_0;
load data inpath '${hiveconf:wh}/../out' overwrite into table t;
select * from t;
create external table rest (line string) location '${hiveconf:wh}/../out';
select count(*) from rest;

select '# refused';
create table p (id int) partitioned by (a int, b int);
create table columnar (id int) stored as orc;
load data local inpath 'data/nothing*' into table t;
load data local inpath 'data/trees_a.csv' into table p;
load data local inpath 'data/trees_a.csv' into table p partition (a=1);
load data local inpath 'data/trees_a.csv' into table t partition (a=1);
load data local inpath 'data/trees_a.csv' into table columnar;
select count(*) from t;
show partitions p;
