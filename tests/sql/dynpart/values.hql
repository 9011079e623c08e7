set hive.exec.dynamic.partition.mode=nonstrict;
create table src (id int, word string, amount decimal(6,2), day date);
insert into src values (1, 'a/b', 1.50, '2021-03-04'), (2, '', 2, '2021-03-04'), (3, null, null, null), (4, 'x=y%', 1.5, '2021-03-05'), (5, 'a/b', 2, null);

select '# values are escaped; NULL and the empty string share the default partition, in input order';
create table by_word (id int) partitioned by (word string);
insert into by_word partition (word) select id, word from src;
show partitions by_word;
select word, id, regexp_extract(input__file__name, '[^/]*/[^/]*$', 0) from by_word;

select '# keys of other types, under a static one';
create table by_amount (id int) partitioned by (kind string, amount decimal(6,2), day date);
insert into by_amount partition (kind='k', amount, day) select id, amount, day from src;
show partitions by_amount;

select '# a second insert adds a file';
insert into by_word partition (word) select id, word from src where id = 4;
select id, regexp_extract(input__file__name, '[^/]*$', 0) from by_word where word = 'x=y%';

select '# no rows make no dynamic partition, but do make a static one';
insert into by_word partition (word) select id, 'never' from src where id < 0;
insert into by_word partition (word='empty') select id from src where id < 0;
show partitions by_word;

select '# one input file may reach one partition more than the limit for a node';
create table by_id (word string) partitioned by (id int);
set hive.exec.max.dynamic.partitions.pernode=3;
insert into by_id partition (id) select word, id from src;
select count(*) from by_id;
set hive.exec.max.dynamic.partitions.pernode=4;
insert into by_id partition (id) select word, id from src;
select count(*) from by_id;
