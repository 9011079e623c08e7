-- Adding, dropping, renaming, exchanging and truncating partitions.
create table t (v int) partitioned by (y int, m string);
alter table t add partition (y=9, m='a') partition (y='010', m='a') partition (m='b', y=10) partition (y=11, m='c');
alter table t add partition (y=12, m='a') partition (y=9, m='a');
alter table t add if not exists partition (y=12, m='a') partition (y=9, m='a');
alter table t add partition (y=1);
alter table t add partition (y='x', m='a');
alter table t add partition (y=1, m='');
show partitions t;
show partitions t partition (m='c');
show partitions t partition (z=1);
alter table t drop partition (y > 10);
alter table t drop partition (y=99);
show partitions t;

select '# rename';
insert into t partition (y=9, m='a') values (1);
insert into t partition (y=10, m='b') values (2);
alter table t partition (y=9, m='a') rename to partition (y=8, m='z');
alter table t partition (y=8, m='z') rename to partition (y=10, m='b');
dfs -cat ${hiveconf:hive.metastore.warehouse.dir}/t/y=8/m=z/000000_0;

select '# exchange';
create table u like t;
alter table u exchange partition (y=10) with table t;
show partitions t;
select * from u;
dfs -cat ${hiveconf:hive.metastore.warehouse.dir}/u/y=10/m=b/000000_0;
alter table u exchange partition (m='z') with table t;
create table other (w string) partitioned by (y int, m string);
alter table other exchange partition (y=8, m='z') with table t;

select '# truncate';
insert into u partition (y=1, m='a') values (3);
truncate table u partition (y=10);
select * from u;
show partitions u;
create external table e (v int);
truncate table e;
show partitions e;

select '# msck';
create table f (v int) partitioned by (y int, m string);
dfs -mkdir -p ${hiveconf:hive.metastore.warehouse.dir}/f/y=5/m=new;
msck table f;
show partitions f;
msck repair table f;
show partitions f;
alter table t partition column (y string);
desc t;
