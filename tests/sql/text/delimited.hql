select '# each type, with values that do not fit, and fields that are missing or left over';
create table v (i tinyint, d double, m decimal(5,2), b boolean, day date, ts timestamp, vc varchar(3), c char(4), bin binary)
row format delimited fields terminated by ',';
load data local inpath 'data/text_values.csv' into table v;
select * from v;
select count(*), count(bin), sum(i) from v;

select '# what is written reads back';
create table copy like v;
insert into copy select * from v;
select * from copy;

select '# nested values';
create table n (id int, a array<string>, m map<string,int>, s struct<n:int,word:string>, aa array<array<string>>)
row format delimited fields terminated by '\073' collection items terminated by '|' map keys terminated by ':';
load data local inpath 'data/text_nested.txt' into table n;
select * from n;
create table n2 as select * from n;
select * from n2;
create table n_raw (line string) row format delimited fields terminated by '~';
load data local inpath 'data/text_nested.txt' into table n_raw;
select max(length(line)) from n_raw;

select '# escapes';
create table e (s string, a array<string>, i int)
row format delimited fields terminated by ',' escaped by '\\' collection items terminated by '|';
load data local inpath 'data/text_escaped.txt' into table e;
select hex(s), a, i from e;

select '# a NULL marker, and a last column that takes the rest';
create table marked (id int, name string) row format delimited fields terminated by ',' null defined as 'bee';
load data local inpath 'data/text_clean.csv' into table marked;
select * from marked;
create table rest (i int, others string) row format delimited fields terminated by ','
tblproperties ('serialization.last.column.takes.rest'='true');
load data local inpath 'data/text_values.csv' into table rest;
select * from rest;

select '# an encoding';
create table latin (id int, name string) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
with serdeproperties ('field.delim'=',', 'serialization.encoding'='ISO-8859-1');
load data local inpath 'data/text_latin1.csv' into table latin;
insert into latin select id + 2, upper(name) from latin;
select * from latin order by id;

select '# other spellings of timestamps';
create table times (ts timestamp) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
with serdeproperties ('timestamp.formats'="yyyy-MM-dd'T'HH:mm:ss,yyyy-MM-dd'T'HH:mm:ss.SSSZZ,millis,MM/dd/yyyy,dd/MM/yyyy,MMM d\\, yyyy");
load data local inpath 'data/text_times.txt' into table times;
select * from times;
