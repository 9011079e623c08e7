-- By design: a rewrite changes no file that holds the rows of another partition, or of a table inside the folder.
create table s (id int, v int) partitioned by (p string);
alter table s add partition (p='2024') location '/x' partition (p='latest') location '/x' partition (p='own');
insert into s partition (p='2024') values (1, 1);
insert into s partition (p='2024') values (2, 2);
insert into s partition (p='own') values (1, 1);
update s set v = 9 where id = 1;
delete from s where p = 'latest';
update s set v = 9 where p = 'own';
alter table s concatenate;
select * from s;

select '# a partition inside another';
alter table s drop partition (p='latest');
alter table s add partition (p='inner') location '/x/inner';
insert into s partition (p='inner') values (3, 3);
delete from s where p = 'inner';
delete from s where p = '2024' and id = 3;
delete from s where id = 2;
select * from s;

select '# a table inside another';
create table o (id int) location '/d';
create external table i (id int) location '/d/inner';
insert into o values (1);
insert into o values (2);
insert into i values (10), (11);
alter table o concatenate;
delete from o where id = 10;
merge into o using (select 11 as id) n on o.id = n.id when matched then update set id = 0;
delete from o where id = 1;
delete from i where id = 11;
select * from o;
dfs -ls -C /d;
