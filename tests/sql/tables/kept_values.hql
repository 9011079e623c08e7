-- By design: a rewrite keeps the values of a binary file that its table reads only in part, or is refused.
create table wide (id int, s string, d decimal(10,4), f double, a array<struct<x:decimal(5,2)>>, t timestamp);
insert into wide select 1, 'abcdefgh', 1.2345, 0.1, array(named_struct('x', 1.25BD)), '2024-01-01 10:11:12.123456789' union all select 2, 'x', 1, 1, array(named_struct('x', 1.00BD)), null;

create table p stored as parquet location '/p' as select * from wide;
create external table n (id int, s varchar(3), d decimal(10,4), f double, a array<struct<x:decimal(5,2)>>, t timestamp) stored as parquet location '/p';
set hive.metastore.disallow.incompatible.col.type.changes=false;
delete from n where id = 2;
alter table n change s s char(8);
alter table n change d d decimal(10,1);
update n set id = 3 where id = 2;
alter table n change d d decimal(20,6);
alter table n change f f float;
delete from n where id = 2;
alter table n change f f double;
alter table n change a a array<struct<x:int>>;
delete from n where id = 2;
alter table n change a a array<struct<x:double>>;
alter table n change t t date;
delete from n where id = 2;
alter table n change t t timestamp;
update n set id = 3 where id = 2;
select * from p;

create table o stored as orc as select * from wide;
insert into o select * from wide;
alter table o change f f int;
alter table o concatenate;
create table v stored as avro as select id, s from wide;
alter table v change s s varchar(2);
update v set s = 'y' where id = 2;
alter table v change s s string;
select * from v;
alter table v add columns (n int);
insert into v values (3, 'z', 3);
alter table v change s s varchar(2);
alter table v concatenate;

select '# RCFile and SequenceFile keep their cells and records';
create table r stored as rcfile location '/r' as select * from wide;
create external table nr (id int, s varchar(3), d decimal(10,1)) stored as rcfile location '/r';
update nr set id = id + 10;
delete from nr where id = 12;
select * from r;
create table q stored as sequencefile location '/q' as select * from wide;
create table nq (id int, s varchar(3), d int) stored as sequencefile location '/q';
insert into nq values (5, 'new', 5);
update nq set s = 'set' where id = 2;
alter table nq concatenate;
select * from q;

select '# a partition with columns of its own';
create table k (id int, s string) partitioned by (p int);
insert into k partition (p=1) values (1, 'abcdefgh'), (2, 'b'), (3, 'c');
alter table k replace columns (id bigint, s varchar(3), more int);
delete from k where id = 3;
update k set id = 5000000000, more = 7 where id = 2;
update k set s = 'x' where id = 1;
alter table k change s s string;
select * from k;
alter table k replace columns (id bigint) cascade;
alter table k add columns (other string);
update k set other = 'x' where id = 1;

select '# a sorted bucket stays sorted';
create table b (k int, n int) clustered by (k) sorted by (n desc) into 1 buckets row format delimited fields terminated by ',';
insert into b values (1, 1), (2, 2), (3, 3);
update b set n = 9 where k = 1;
dfs -cat /user/hive/warehouse/b/000000_0;

select '# Avro keeps its own unit';
create table micros stored as avro location '/micros' tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"r","fields":[{"name":"t","type":{"type":"long","logicalType":"timestamp-micros"}}]}');
insert into micros values (1000001), (2000000);
create external table times (t timestamp) stored as avro location '/micros';
delete from times where t = '1970-01-01 00:00:02';
select * from times;
