-- By design: as in Hive an odd word means the default, but it is refused where rows depend on it.
set hive.stats.autogather=ture;
set hive.stats.autogather;
set hive.cli.print.header=yes;
set hive.exec.dynamic.partition=nonstrict;
set hive.exec.dynamic.partition.mode=nostrict;
set hive.mapred.mode=stirct;
create table t (a int) partitioned by (p int);
insert into t partition (p) values (1, 2);
select * from t;
set hive.exec.max.dynamic.partitions=-1;
insert into t partition (p) values (3, 4);
set hive.exec.max.dynamic.partitions=1e3;
set hive.support.quoted.identifiers=non;
set parquet.column.index.access=yes;
set hivelite.strict.reads=ture;
set hive.stats.autogather=false
select 1;
