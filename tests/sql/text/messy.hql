-- By design: Hive reads these files without a word.
-- skip: zero-thresholds
create table t (id int, name string) row format delimited fields terminated by ',';
load data local inpath 'data/text_windows.csv' overwrite into table t;
select sum(id), max(name) from t;
load data local inpath 'data/text_semicolons.csv' overwrite into table t;
select sum(id), max(name) from t;
load data local inpath 'data/text_header.csv' overwrite into table t;
select sum(id), max(name) from t;
load data local inpath 'data/text_quotes.csv' overwrite into table t;
select sum(id), max(name) from t;
load data local inpath 'data/text_blank.csv' overwrite into table t;
select sum(id), max(name) from t;
load data local inpath 'data/text_latin1.csv' overwrite into table t;
select count(id) from t;
load data local inpath 'data/text_utf16.csv' overwrite into table t;
select count(id) from t;

create table prices (id int, price decimal(5,2)) row format delimited fields terminated by '\t';
load data local inpath 'data/text_decimal_commas.tsv' into table prices;
select sum(price) from prices;
create table days (id int, day date) row format delimited fields terminated by '\t';
load data local inpath 'data/text_dates.tsv' into table days;
select max(day) from days;

select '# a table may have more columns than its files';
create table wider (id int, name string, added string) row format delimited fields terminated by ',';
load data local inpath 'data/text_clean.csv' into table wider;
select count(*), count(added) from wider;

select '# a header that is skipped can still tell of another order';
create table headed (id string, name string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
tblproperties ('skip.header.line.count'='1');
load data local inpath 'data/text_header.csv' into table headed;
load data local inpath 'data/text_reordered.csv' into table headed;
select id from headed;
