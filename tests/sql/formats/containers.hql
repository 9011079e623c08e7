-- zone: America/Los_Angeles
-- Avro, SequenceFile and RCFile: files that Hive 2.3 wrote in this zone, and their rows written again.
create table s (id int, spiky bigint, falling bigint, steps bigint, word string, padded char(4), price decimal(8,2),
  dt date, moment timestamp, pair array<bigint>, lookup map<string,bigint>) stored as sequencefile;
create table a like s stored as avro;
create table r like s stored as rcfile;
load data local inpath 'data/hive.seq' into table s;
load data local inpath 'data/hive.avro' into table a;
load data local inpath 'data/hive.rc' into table r;

select '# compressed by record, with Snappy, and with the old header';
select * from s order by id;
select * from a order by id;
select * from r order by id;

select '# NULLs, empty strings and separators in values';
create table odd stored as orc as
select id, if(id = 0, null, if(id = 1, '', 'x\ny')) as text, if(id = 2, null, moment) as moment, -price as price,
  named_struct('p', if(id = 3, null, pair), 'q', word) as s from s;
create table a2 stored as avro as select * from odd;
create table s2 stored as sequencefile as select * from odd;
set hive.exec.compress.output=true;
create table r2 stored as rcfile as select * from odd;
create table r3 row format serde 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' stored as rcfile as select * from odd;
set hive.exec.compress.output=false;
select id, hex(text), moment, price, s from a2 order by id;
select id, hex(text), moment, price, s from s2 order by id;
select id, hex(text), moment, price, s from r2 order by id;
select id, hex(text), moment, price, s from r3 order by id;

select '# a column that is added later is NULL';
alter table r2 add columns (later int);
alter table a2 add columns (later int);
select count(*), count(later) from r2;
select count(*), count(later) from a2;
