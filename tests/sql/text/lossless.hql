-- By design: Hive writes values that do not read back, and splits a quoted line break into two rows.
select '# a separator or a line break is refused';
create table plain (s string, a array<string>) row format delimited fields terminated by ',' collection items terminated by '|';
insert into plain select 'a,b', array('x');
insert into plain select 'a', array('x|y');
insert into plain select 'a\nb', array('x');
insert into plain select 'a|b', array('x', 'y');
select * from plain;

select '# unless the table escapes it';
create table escaped (s string, a array<string>) row format delimited fields terminated by ',' escaped by '\\' collection items terminated by '|';
insert into escaped select 'a,\r\n\\', array('x|y');
select hex(s), a from escaped;

select '# or the setting allows it';
set hivelite.lossy.writes=true;
insert overwrite table plain select 'a,b', array('x');
select * from plain;
set hivelite.lossy.writes=false;

select '# header and footer lines are written';
create table framed (id int) tblproperties ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
insert into framed values (1), (2);
select * from framed;

select '# CSV keeps line breaks and backslashes, and a stray quote spoils one row';
create table q (id string, a string, b string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
load data local inpath 'data/text_multiline.csv' into table q;
insert into q select '4', 'x\n\\', 'd';
select id, hex(a), b from q order by id;

select '# encodings';
create table wide (id int, name string) row format delimited fields terminated by ',' tblproperties ('serialization.encoding'='UTF-16');
load data local inpath 'data/text_utf16.csv' into table wide;
select * from wide;
create table latin (name string) tblproperties ('serialization.encoding'='latin1');
insert into latin values ('Łódź');

select '# files that are cut short, or in another format';
create table t (id int, name string) row format delimited fields terminated by ',';
load data local inpath 'data/text_gzip_misnamed.csv' into table t;
load data local inpath 'data/text_cut.csv.gz' into table t;
select count(*) from t;
