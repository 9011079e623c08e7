-- By design: the reference Hive has no JsonSerDe, and Hive's fails on a value of another type.
create table events (id int, name string, tags array<string>, geo struct<lat:double,lon:double>, counts map<string,int>, `at` timestamp)
row format serde 'org.apache.hive.hcatalog.data.JsonSerDe';
load data local inpath 'data/text_events.json' into table events;
select * from events;

select '# what is written';
create table copy stored as jsonfile as select name, tags, map(id, geo) as m, unhex('00ff') as bin from events where id = 1;
select hex(bin), m[1].lat from copy;
alter table copy set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
select name from copy;

select '# OpenX';
create table x (number int, counts map<string,int>) row format serde 'org.openx.data.jsonserde.JsonSerDe'
with serdeproperties ('mapping.number'='id');
load data local inpath 'data/text_events.json' into table x;
select * from x limit 1;

select '# a malformed line fails the query, unless the table allows it';
load data local inpath 'data/text_broken.json' overwrite into table x;
select count(*) from x;
alter table x set serdeproperties ('ignore.malformed.json'='true');
select number from x;
