-- By design: Hive 2.3 has no LIKE FILE, cannot read these types, and loads any file into a Parquet table.
select '# a file from Arrow: version 2 pages, the delta encodings, and types that Hive does not write';
dfs -mkdir /arrow;
dfs -put data/arrow.parquet /arrow/;
create external table arrow like file parquet '/arrow/arrow.parquet' stored as parquet location '/arrow';
show columns in arrow;
select * from arrow where id in (0, 1, 3, 4, 199);
select count(big), sum(big % 1000), count(distinct prefixed), sum(length(sized)), sum(split), sum(cast(flag as int)), sum(price) from arrow;

select '# other declared types: what does not fit is NULL, and a timestamp can be read as its number';
create external table other (id string, big int, price double, micros bigint, nothing array<int>, point struct<z:int>)
  stored as parquet location '/arrow';
select * from other where trim(id) in ('1', '3', '199');

select '# a declared type that the values cannot have';
create external table wrong (id int, lists string) stored as parquet location '/arrow';
select count(id) from wrong;
select lists from wrong;

select '# files that are cut short, or in another format';
create table p (id int) stored as parquet;
create table o (id int) stored as orc;
load data local inpath 'data/hive.orc' into table p;
load data local inpath 'data/hive.parquet' into table o;
dfs -put data/truncated.parquet /arrow/;
select count(*) from arrow;

select '# the events of a transactional table are not taken for rows';
create table events (operation int, originalTransaction bigint, bucket int, rowId bigint, currentTransaction bigint,
  `row` struct<id:int>) stored as orc location '/events';
insert into events select 0, 1, 0, 0, 1, named_struct('id', 7);
create external table acid (id int) stored as orc location '/events';
select * from acid;

select '# a codec that there is not';
set parquet.compression=lzma;
insert into p values (1);
