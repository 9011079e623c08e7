-- By design: a partition in a hidden subfolder of another's shares no rows with it, so its own can be changed.
create table t (id int) partitioned by (p string) location '/t';
alter table t add partition (p='outer') partition (p='inner') location '/t/p=outer/_inner';
insert into t partition (p='outer') values (1), (2);
insert into t partition (p='inner') values (2), (3);
delete from t where id = 2;
select * from t order by id;
