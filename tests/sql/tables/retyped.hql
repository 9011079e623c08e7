-- By design: a change of type is refused where a binary RCFile holds values that it would make into others.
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
