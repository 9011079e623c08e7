-- By design: UPDATE, DELETE and MERGE compute their sources and conditions once, so counts hold whatever rand() gives.
set hive.exec.dynamic.partition.mode=nonstrict;
create table ids as select pos as id from (select posexplode(split(space(39), ' '))) x;
create table p (id int, v string) partitioned by (k int) stored as parquet;
insert into p partition (k) select id, null, id from ids;
create view some as select id from p order by rand() limit 10;
delete from p where id in (select id from some);
select count(*) from p;
update p set v = (select uuid()) where id in (select id from some);
select count(*), count(v), count(distinct v) from p;
delete from p where (id, k) not in (select id, k from p order by rand() limit 20);
select count(*) from p;

select '# each row of the source is either matched or not';
merge into p using (select id from ids order by rand() limit 25) s on p.id = s.id and rand() < 0.5
when matched and rand() < 0.5 then update set v = 'merged'
when matched then update set v = 'merged'
when not matched and rand() < 0.5 then insert values (s.id, 'merged', s.id)
when not matched then insert values (s.id, 'merged', s.id);
select count(*) from p where v = 'merged';

select '# conditions on the target itself';
create table q (id int) partitioned by (k int);
insert into q partition (k) select id, id % 2 from ids;
delete from q where rand() < 0 or id = 1 and rand() >= 0;
merge into q using ids s on q.id = s.id when matched and s.id = 3 then delete;
select k, count(*) from q group by k;

select '# one run of a subquery says both whether a row matches and whether one is NULL';
create table pairs as select id, id as x from ids union all select id, null from ids;
delete from ids where id not in (select x from pairs where pairs.id = ids.id order by rand() limit 1);
select count(*) from ids;
select count(*) from ids where if(rand() < 0.5, 1, null) not in (select 1 from pairs where pairs.id = ids.id);
select count(*) from ids where if(rand() < 0.5, 1, null) > all (select 1 from pairs);
select id, id not in (select x from pairs p where p.id between i.id - 1 and 2 and (x is null) = (i.id = 1) and (x <> 2 or i.id = 1) and rand() >= 0)
from ids i where id in (0, 1, 2, 9) order by id;
