-- By design: Hive 2.3 has no LIKE FILE, fails on a record's default, and writes an empty varchar to an RCFile as NULL.
select '# a schema in a file, with an alias and a default for a record';
dfs -mkdir /schemas /rows;
dfs -put data/renamed.avsc /schemas/;
dfs -put data/hive.avro /rows/;
create external table renamed stored as avro location '/rows' tblproperties ('avro.schema.url'='/schemas/renamed.avsc');
select * from renamed where number < 2;

select '# the columns of an Avro file';
create external table same like file avro '/rows/hive.avro' stored as avro location '/rows';
select padded, price, lookup from same where id = 3;

select '# a value that would not read back';
create table r (v varchar(3)) stored as rcfile;
insert into r values ('');
select count(*) from r;

select '# files in another format';
create table s (line string) stored as sequencefile;
load data local inpath 'data/hive.rc' into table s;
load data local inpath 'data/hive.seq' into table r;
load data local inpath 'data/hive.orc' into table same;
