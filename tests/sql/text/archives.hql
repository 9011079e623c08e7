-- By design: an archive is not text, whether it is loaded or lies in the folder, and whatever is asked of it.
create table z (s string);
load data local inpath 'data/text_rows.tar.gz' into table z;
select count(*) from z;
dfs -put data/text_rows.tar.gz /user/hive/warehouse/z;
select count(*) from z;
select * from z limit 1;
alter table z set serdeproperties ('serialization.encoding'='UTF-16');
select count(*) from z;
