-- By design: a statement that rewrites files refuses to drop the values that the table has no column for.
set hive.metastore.disallow.incompatible.col.type.changes=false;
create table p stored as parquet as select 1 as a, 2 as b, named_struct('x', 3, 'y', 4) as s;
create external table narrow (a int, s struct<x:int,y:int>) stored as parquet location '/user/hive/warehouse/p';
update narrow set a = 5;
alter table p change s s struct<x:int>;
delete from p where a = 1;
alter table p change s s struct<x:int,y:int>;
update p set a = 6;
select * from p;

create table o stored as orc as select 1 as a, 2 as b;
insert into o values (3, 4);
alter table o replace columns (a int);
alter table o concatenate;
alter table o add columns (b int);
alter table o concatenate;
select * from o;

create table j stored as parquet as select 1 as a, named_struct('x', 3, 'y', 4) as s;
alter table j change s s struct<x:int>;
update j set a = 7;
set hivelite.lossy.writes=true;
update j set a = 7;
select * from j;

select '# an overwrite takes away the checksum that Hadoop keeps beside a file';
dfs -touchz /user/hive/warehouse/j/.000000_0.crc;
insert overwrite table j select * from j;
dfs -ls -C /user/hive/warehouse/j;
