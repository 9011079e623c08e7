-- By design: a change of type is refused where files hold values that their format would make into others.
create table r (a int, b tinyint, c float, s string, e string, n int) stored as rcfile;
insert into r values (65, 1, 1.5, 's', '', null);
alter table r change a a string;
alter table r change b b int;
alter table r replace columns (a int, b tinyint, c double);
alter table r change e e varchar(5);
alter table r change a a bigint;
alter table r change s s varchar(5);
alter table r change n n string;
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table r change s s varchar(5) first;
select * from r;

create table p (a int, s struct<x:int>) partitioned by (k int) stored as rcfile;
insert into p partition (k=1) select 65, named_struct('x', 66);
alter table p change a a string cascade;
alter table p partition (k=1) change a a string;
alter table p change s s struct<x:string> cascade;
alter table p change s s struct<x:bigint,y:int> cascade;
alter table p change a a string;
update p set a = 'A';
select * from p;

create table c (c char(4)) stored as rcfile;
insert into c values ('a');
alter table c change c c string;
create table d stored as parquet as select array(date '2024-01-01') as days;
alter table d change days days array<int>;
create table v stored as avro as select timestamp '2024-01-01 00:00:00' as t;
alter table v change t t bigint;
alter table v change t t string;
select * from v;

set hive.metastore.disallow.incompatible.col.type.changes=true;
create table dropped stored as rcfile as select 1 as a, 65 as b;
alter table dropped add columns (c string);
alter table dropped replace columns (a int);
alter table dropped add columns (b string);
