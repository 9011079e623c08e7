-- By design: a file is not rewritten while some of its values cannot be read.
create table t (id int, name int, side string) row format delimited fields terminated by ',';
load data local inpath 'data/trees_b.csv' into table t;
insert into t values (6, 60, 'x'), (7, 70, 'y');
delete from t where id = 4;
update t set name = 61 where id = 6;
dfs -cat /user/hive/warehouse/t/0*;
alter table t replace columns (id int, name string, side string);
select * from t where id < 6;

select '# nor while its lines have fields that the table lacks';
create table narrow (id int) row format delimited fields terminated by ',';
load data local inpath 'data/trees_b.csv' into table narrow;
delete from narrow where id = 4;
set hivelite.lossy.writes=true;
delete from narrow where id = 4;
dfs -cat /user/hive/warehouse/narrow/*;
