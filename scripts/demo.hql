create table weblogs (host string, identity string, user string, time string, request string,
  status string, size string, referrer string, agent string)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '(\\S+) (\\S+) (\\S+) (\\[[^\\]]*\\]) "([^"]*)" (\\d+) (\\S+) "([^"]*)" "([^"]*)"');
load data local inpath '${hivevar:log}' into table weblogs;

create table weblogs_by_day (host string, identity string, user string, time string, request string,
  status string, size string, referrer string, agent string)
partitioned by (year int, month int, day int) stored as parquet;
set hive.exec.dynamic.partition.mode=nonstrict;
insert into weblogs_by_day partition (year, month, day)
select host, identity, user, time, request, status, size, referrer, agent, year(ds), month(ds), day(ds)
from (select *, from_unixtime(unix_timestamp(time, '[dd/MMM/yyyy:HH:mm:ss Z]')) as ds from weblogs) logs;
