select '# a group for each column; a line that does not match is a row of NULLs';
create table log (host string, status int, cost decimal(4,2), ok boolean, day date, verb string)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
with serdeproperties ('input.regex'='(\\S+) (\\S+) (\\S+) (\\S+) (\\S+)(?: (GET|POST))?', 'input.regex.case.insensitive'='true');
load data local inpath 'data/text_log.txt' into table log;
select host, status, ok, day, verb, cast(cost as double) from log;
select count(*), count(host) from log;

select '# what it refuses';
create table no_pattern (a string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe';
create table nested (a array<string>) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(.*)');
create table few (a string, b string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(.*)');
load data local inpath 'data/text_log.txt' into table few;
select * from few;
