select '# every column is a string';
create table q (id int, a string, b string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
load data local inpath 'data/text_quoted.csv' into table q;
select concat('<', id, '>'), a, b from q;

select '# values are written in quotes, and NULL as nothing';
create table w (a string, b string, c string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
with serdeproperties ('separatorChar'='\t', 'quoteChar'='#', 'escapeChar'='\\');
insert into w select 'no #1', cast(null as string), 'a\\b\tc';
select a, b is null, c from w;
alter table w set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
select a from w;
