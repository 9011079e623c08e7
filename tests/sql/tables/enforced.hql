-- By design: NOT NULL and CHECK hold for every row that a statement brings in, unless they are disabled.
set hive.exec.dynamic.partition.mode=nonstrict;
create table t (id int not null, name string check (length(name) < 4), free int not null disable, n int check (n > 0) not enforced,
  constraint ordered check (id < k * 10)) partitioned by (k int) row format delimited fields terminated by ',';
insert into t partition (k=1) values (1, null, null, -1);
insert into t partition (k=1) values (2, 'ok', 1, 1), (null, 'ok', 1, 1);
insert into t partition (k=1) (name) values ('ok');
insert overwrite table t partition (k=1) select 10, 'ok', 1, 1;
insert into t select 20, 'ok', 1, 1, 2;
from (select 'long' as name) s insert into t partition (k=1) select 2, 'ok', 1, 1 insert into t partition (k=2) select 3, name, 1, 1;
update t set id = null;
update t set id = 10;
merge into t using (select 1 as id) s on t.id = s.id when matched then update set name = 'long';
merge into t using (select 2 as id) s on t.id = s.id when not matched then insert values (null, 'ok', 1, 1, 1);
merge into t using (select 1 as id) s on t.id = s.id when matched and s.id = 0 then update set id = null when matched then update set name = 'one';
load data local inpath 'data/framed.csv' into table t partition (k=1);
create table other (id int, name string, free int, n int) partitioned by (k int);
insert into other partition (k=5) values (50, 'ok', 1, 1);
alter table t exchange partition (k=5) with table other;
select * from t;

select '# added, renamed and dropped';
alter table t change id key int;
insert into t partition (k=1) values (null, 'ok', 1, 1);
insert into t partition (k=1) values (10, 'ok', 1, 1);
alter table t drop constraint ordered;
alter table t add constraint even check (key % 2 = 0);
insert into t partition (k=1) values (11, 'ok', 1, 1);
insert into t partition (k=1) values (10, 'ok', 1, 1);
update t set n = 5;
alter table t change free free int not null;
insert into t partition (k=1) values (12, 'ok', null, 1);
alter table t add constraint typo check (nope > 0);
select * from t;
alter table t replace columns (a int);
insert into t partition (k=3) values (null);
create table l (id int not null, name string) row format delimited fields terminated by ',' tblproperties ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
load data local inpath 'data/framed.csv' into table l;
select count(*) from l;
