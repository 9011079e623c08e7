-- By design: UPDATE, DELETE, MERGE and CONCATENATE leave the bytes of a text row alone, but for the fields that they set.
create table t (id int, s varchar(3), d decimal(5,2), i int, p struct<x:string>, m map<string,int>)
row format delimited fields terminated by ',' collection items terminated by '|' map keys terminated by ':';
create external table lines (line string) location '/user/hive/warehouse/t';
load data local inpath 'data/wide.csv' into table t;
delete from t where id = 2;
update t set id = id * 10 where id < 4;
merge into t using (select 4 as id union all select 5) n on t.id = n.id
when matched then update set i = 44
when not matched then insert values (n.id, 'new', null, null, null, null);
select line from lines;
dfs -du /user/hive/warehouse/t;
alter table t concatenate;
select line from lines;

select '# header and footer';
create table f (id int, name string) row format delimited fields terminated by ','
tblproperties ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
load data local inpath 'data/framed.csv' into table f;
update f set name = 'z' where id = 3;
delete from f where id = 2;
insert into f values (9, 'i');
alter table f concatenate;
dfs -cat /user/hive/warehouse/f/*;
load data local inpath 'data/wide.csv' into table f;
alter table f concatenate;
delete from f;
dfs -cat /user/hive/warehouse/f/0*;

select '# CSV';
create table c (id string, name string, more string, last string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
tblproperties ('skip.header.line.count'='2', 'skip.footer.line.count'='1');
load data local inpath 'data/framed.csv' into table c;
update c set id = 'one, "1"' where id = '1';
update c set more = 'm' where id = '2';
update c set last = 'l' where id = '3';
dfs -cat /user/hive/warehouse/c/*;

select '# JSON';
create table j (id int, v int, s struct<x:int>) stored as jsonfile;
load data local inpath 'data/loose.json' into table j;
update j set id = 10 where id = 1;
update j set v = 7 where id < 10 or id is null;
dfs -cat /user/hive/warehouse/j/*;

select '# a regular expression';
create table r (id int, name string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(\\d),([^,]*)');
load data local inpath 'data/framed.csv' into table r;
delete from r where id = 2;
update r set name = 'see' where id = 3;
update r set name = 'a,b' where id = 3;
dfs -cat /user/hive/warehouse/r/*;

select '# long separators, escapes and another encoding';
create table m (a string, b string, c string) row format serde 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe' with serdeproperties ('field.delim'='||');
insert into m values ('a|b', 'c', 'd');
update m set b = 'x|y';
dfs -cat /user/hive/warehouse/m/*;
create table e (a string, b string) row format delimited fields terminated by ',' escaped by '\\' tblproperties ('serialization.encoding'='ISO-8859-1');
insert into e values ('é,', 'b');
update e set b = 'ü,';
update e set b = '€';
select * from e;
