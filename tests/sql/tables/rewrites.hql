-- By design: LOAD into buckets, CONCATENATE of any format, column statistics, partitioned temporary tables.
create table b (id int) clustered by (id) sorted by (id desc) into 2 buckets row format delimited fields terminated by ',';
load data local inpath 'data/trees_?.csv' into table b;
dfs -cat /user/hive/warehouse/b/000001_0;

select '# a stray file is sorted into the buckets';
dfs -put data/trees_b.csv /user/hive/warehouse/b;
alter table b concatenate;
dfs -cat /user/hive/warehouse/b/000000_0;
show tblproperties b('numFiles');
show tblproperties b('numRows');

select '# columnar files, moved';
create table plain stored as parquet as select id from b;
create table q (id int) clustered by (id) into 2 buckets stored as parquet;
load data inpath '/user/hive/warehouse/plain' into table q;
select count(*) from plain;
select sum(id) from q tablesample (bucket 1 out of 2);

select '# temporary and partitioned';
create temporary table t partitioned by (odd) as select id, id % 2 = 1 as odd from b;
insert into t partition (odd=true) values (null);
alter table t partition (odd=true) concatenate;
alter table t drop partition (odd=false);
show partitions t;
desc formatted t id;
