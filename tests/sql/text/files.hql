select '# line ends, a byte-order mark and compression change nothing';
create table t (id int, name string) partitioned by (form string) row format delimited fields terminated by ',';
load data local inpath 'data/text_clean.csv' into table t partition (form='clean');
load data local inpath 'data/text_windows.csv' into table t partition (form='windows');
load data local inpath 'data/text_mac.csv' into table t partition (form='mac');
load data local inpath 'data/text_clean.csv.gz' into table t partition (form='gzip');
load data local inpath 'data/text_clean.csv.bz2' into table t partition (form='bzip2');
load data local inpath 'data/text_clean.csv.deflate' into table t partition (form='deflate');
select form, count(*), sum(id), sum(length(name)) from t group by form;

select '# header and footer lines are skipped in each file';
create table report (id int, name string) row format delimited fields terminated by ','
tblproperties ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
load data local inpath 'data/text_report.csv' into table report;
load data local inpath 'data/text_report.csv' into table report;
select * from report;

select '# compressed output';
set hive.exec.compress.output=true;
create table packed (id int, name string) partitioned by (codec string);
insert into packed partition (codec='default') select id, name from t where form = 'clean';
set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
insert into packed partition (codec='gzip') select id, name from t where form = 'clean';
set hive.exec.compress.output=false;
select codec, regexp_extract(input__file__name, '[^/]*$', 0), name from packed order by codec, name;
