-- By design: a variable without a value may not choose what is written or dropped.
set hive.exec.dynamic.partition.mode=nonstrict;
create table days (id int, note string) partitioned by (day string);
create table plain (id int, note string);
insert into days partition (day) values (1, 'a', '2024-01-01'), (2, 'b', '2024-01-02');
set hivevar:since=${start};

alter table days drop partition (day >= '${day}');
alter table days drop partition (day = 'x'), partition (day >= '${since}');
alter table days add partition (day = '${hiveconf:day}');
alter table days add partition (day = 'x') location '/data/${env:NO_SUCH_VARIABLE}';
alter table days partition (day = '2024-01-01') rename to partition (day = '${system:day}');
alter table days set location '/data/${hivevar:dir}';
truncate table days partition (day = '${day}');
load data local inpath 'data/${file}' overwrite into table plain;
create external table outside (id int) location '/data/${dir}';
create database elsewhere location '/data/${dir}';
insert overwrite directory '/out/${dir}' select * from days;
dfs -rm -r -f /user/hive/warehouse/${dir};

insert overwrite table days partition (day = '${day}') select 1, 'a';
insert overwrite table days partition (day) select 1, 'a', '${day}';
insert overwrite table days select * from (select 1, 'a', concat('${day}', '-01') as day) s;
insert into days (day, id) values ('x', 1), ('${day}', 2);

delete from days where day > '${day}';
delete from days where id in (select id from days where day > '${day}');
delete from days where day > (select '${day}');
update days set note = case when day > '${day}' then 'new' else note end;
update days set note = (select max(note) from days where day > '${day}');
insert overwrite table plain select a.id, b.note from days a join days b on a.day < '${day}';
with since as (select '${day}' as day) insert overwrite table plain select id, note from days d, since s where d.day < s.day;
from days insert overwrite table plain select count(*), day group by day having day < '${day}';
create table copy as select * from days where day between '${from}' and '9';
merge into days d using (select '${day}' as day) s on d.day > s.day when matched then delete;
merge into days d using plain p on d.id = p.id when matched and d.day > '${day}' then delete;
insert overwrite table days select * from days union all select 3, 'c', '${day}';
select * from days order by id;

-- Anywhere else it stays.
select '${day}', count(*) from days where day > '${day}';
insert into plain values (1, '${day}');
insert into days select 3, '${day}', '2024-01-03';
insert into plain select 2, s.note from (select '${day}' as note) s, days d where d.note = 'a';
update plain set note = '${other}' where id = 2;
insert into plain select id + 10, note from days where regexp_replace(day, '.*-(?<d>..)', '${d}') = '02';
select * from plain order by id;
delete from plain where note = '$\{day}';
set hive.variable.substitute=false;
delete from days where note = '${day}';
select count(*) from plain;
select count(*) from days;
