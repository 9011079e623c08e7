-- hive.ddl.output.format=json.
create table t (a int comment 'first', m map<string,int>) partitioned by (k string, n int);
alter table t add partition (k='x y', n=1);
set hive.ddl.output.format=json;
show databases;
show tables;
show tables like 'none';
desc t;
show partitions t;
