-- Raw web logs into Parquet, one folder a day.
--   hivelite --temp -f examples/weblogs.hql
create table raw_logs (host string, `time` string, path string, status int, size bigint)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '(\\S+) \\S+ \\S+ \\[([^\\]]+)\\] "\\S+ (\\S+) [^"]*" (\\d+) (\\S+) .*');

load data local inpath 'examples/data/access.log' into table raw_logs;

create table logs (host string, path string, status int, size bigint)
partitioned by (day date) stored as parquet;

set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table logs partition (day)
select host, path, status, size, to_date(from_unixtime(unix_timestamp(`time`, 'dd/MMM/yyyy:HH:mm:ss Z')))
from raw_logs;

show partitions logs;

-- This opens one folder of the three.
select host, count(*), sum(size) from logs where day = '2024-02-29' group by host;
