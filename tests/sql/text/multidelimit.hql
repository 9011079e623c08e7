-- By design: the reference Hive has no contrib jar. Fields that are left over are ignored, as in Hive 4.
create table m (id int, word string, items array<string>)
row format serde 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe'
with serdeproperties ('field.delim'='||', 'collection.delim'=',');
load data local inpath 'data/text_multi.txt' into table m;
select * from m;
insert overwrite table m select id + 10, word, items from m;
select * from m;
insert into m select 1, 'ends in |', array('a');

create table r (a string, b string) row format serde 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe'
with serdeproperties ('input.regex'='<(.*)> (.*)%', 'output.format.string'='<%2$s> %1$s%%');
insert into r values ('first', 'second');
select * from r;
