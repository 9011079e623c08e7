-- By design: a rewrite keeps the numbers that other programs stored, with what they stand for, or is refused.
-- zone: America/New_York
-- The first two rows of each file are 1730611800 and 1730615400 seconds from 1970, which both read 01:30 here.
create table p (id int, seen timestamp, visits array<timestamp>, token string, opens int) stored as parquet location '/p';
load data local inpath 'data/instants.parquet' into table p;
create external table p_numbers (id int, seen bigint, visits array<bigint>, token binary) stored as parquet location '/p';
alter table p add columns (added timestamp);
update p set seen = '2020-06-01 12:00:00', visits = array(cast('2020-01-01 12:00:00' as timestamp), null), opens = 9,
  token = '00000000-0000-0000-0000-0000000000ff', added = '2020-03-08 02:30:00' where id = 3;
select * from p;
select id, seen, visits, hex(token) from p_numbers;
update p set seen = '2020-03-08 02:30:00' where id = 3;
update p set seen = '2020-06-01 12:00:00.123456789' where id = 3;
update p set token = 'none' where id = 3;

select '# files are joined if they store their columns alike';
create table j (id int, seen timestamp, visits array<timestamp>, token string, opens int) stored as parquet location '/j';
create external table j_numbers (id int, seen bigint) stored as parquet location '/j';
load data local inpath 'data/instants.parquet' into table j;
load data local inpath 'data/instants.parquet' into table j;
alter table j concatenate;
select seen, count(*) from j_numbers group by seen;
insert into j (id) values (4);
alter table j concatenate;

select '# Avro keeps its schema, which grows for new values';
create table a (id bigint, seen timestamp, exact timestamp, price decimal(20,2), added date) stored as avro location '/a';
load data local inpath 'data/instants.avro' into table a;
create external table a_numbers (id bigint, seen bigint, exact bigint, note string) stored as avro location '/a';
update a set id = 5000000000, seen = null, exact = '2020-06-01 12:00:00.123456', price = -123456789012345678.12, added = '2020-06-01' where id = 3;
select * from a;
select * from a_numbers;
create table millis (id int, seen timestamp, exact bigint, price binary, note string) stored as avro;
load data local inpath 'data/instants.avro' into table millis;
insert into millis (id) values (4);
alter table millis concatenate;
create table both_hours stored as avro tblproperties ('avro.schema.literal'='{"type":"record","name":"r","fields":[
  {"name":"id","type":"int"}, {"name":"seen","type":{"type":"long","logicalType":"timestamp-millis"}},
  {"name":"exact","type":{"type":"long","logicalType":"timestamp-micros"}},
  {"name":"price","type":{"type":"fixed","name":"m","size":9,"logicalType":"decimal","precision":20,"scale":2}}, {"name":"note","type":"string"}]}');
load data local inpath 'data/instants.avro' into table both_hours;
insert into both_hours select * from both_hours;
alter table both_hours concatenate;

create table o (id int, seen timestamp) stored as orc;
load data local inpath 'data/instants.orc' into table o;
delete from o where id = 3;
