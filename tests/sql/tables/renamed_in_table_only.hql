-- By design: a write does not give a partition a column's new name if its files would then read as NULL.
create table o (id int, s string) partitioned by (p int) stored as orc;
insert into o partition (p=1) values (1, 'kept');
alter table o change s t string;
insert into o partition (p=1) values (2, 'refused');
insert into o partition (p=2) values (3, 'new');
select * from o order by id;
insert overwrite table o partition (p=1) select id, t from o where p = 1;
insert into o partition (p=1) values (2, 'added');
select * from o order by id;

create table j (id int, s string) partitioned by (p int) stored as jsonfile;
insert into j partition (p=1) values (1, 'kept');
alter table j change s t string;
insert into j partition (p=1) values (2, 'refused');
select * from j;

-- Names do not matter where columns match by position.
create table n (id int, s string) partitioned by (p int) stored as orc tblproperties ('orc.force.positional.evolution'='true');
insert into n partition (p=1) values (1, 'kept');
alter table n change s t string;
insert into n partition (p=1) values (2, 'added');
select * from n order by id;
