-- Run by Hive, which is given only the metastore's address.
show tables;
show partitions made.trees;
select host from weblogs_partitioned where year = 2009 and month = 8;
alter table made.trees add partition (side='west');
insert into made.trees partition (side='west') select 6, 'fir', 30;
create table made.felled (v int) partitioned by (s string, n int);
alter table made.felled add partition (s='kept', n=1) partition (s='kept', n=2) partition (s='a', n=1) partition (s='b', n=7);
alter table made.felled drop partition (s='a');
alter table made.felled drop if exists partition (s='kept', n>1), partition (n=7), partition (s='none');
