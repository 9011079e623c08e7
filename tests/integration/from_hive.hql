-- Run by Hive, which is given only the metastore's address.
show tables;
show partitions made.trees;
select host from weblogs_partitioned where year = 2009 and month = 8;
alter table made.trees add partition (side='west');
insert into made.trees partition (side='west') select 6, 'fir', 30;
