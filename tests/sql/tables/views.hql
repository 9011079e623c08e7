-- Views and macros.
create table t (a int, b string);
insert into t values (1, 'x'), (2, 'y');
create view v (n comment 'number', s) as select * from t where a > 1;
create view star as select * from t;
desc v;
select * from v;
create view v as select a from t;
create view if not exists v as select a from t;
create or replace view v as select b, a * 2 from t;
desc v;
alter view v as select a from t;
alter view v rename to w;
select * from w;
alter table t add columns (c int);
select * from star;
create table shaped like w;
desc shaped;

select '# refused';
create view bad (one) as select a, b from t;
create view bad as select a, a from t;
create or replace view t as select a from t;
alter view nothing as select a from t;
alter view w as select * from w;
alter table w add columns (z int);
drop table w;
drop view t;
load data local inpath 'data/trees_a.csv' into table w;
drop view w;
show views;

select '# macros';
create temporary macro twice(x int) x * 2;
select twice(a) from t;
drop temporary macro twice;
select twice(1);
