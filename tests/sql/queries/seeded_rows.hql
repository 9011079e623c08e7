-- Which rows draw from a seeded rand() depends neither on a join's keys nor on a file's statistics.
create table f stored as parquet as select n as id, n % 3 as k from (select posexplode(split(space(999), ' ')) as (n, blank)) s;
create table g as select 1 as k;
select count(*), sum(id) from f where rand(3) < 0.5 and id > 500;
select count(*), sum(id) from f where id > 500 and rand(3) < 0.5;
select count(*), sum(id) from f tablesample (bucket 1 out of 4 on rand(1)) t where id > 500;
select count(*), sum(id) from (select * from f where rand(3) < 0.5) q join g on q.k = g.k;
select count(*), sum(id) from (select id, k, rand(3) as x from f) q join g on q.k = g.k where x < 0.5;
