-- By design: a name that two tables have means the one that is a key of GROUP BY, also where Hive 2.3 gives up.
create table a (k int, x int);
create table b (k int, y int);
insert into a values (1, 10), (2, 20), (2, 21);
insert into b values (2, 5), (3, 6);
select k, count(*) from a left join b on a.k = b.k group by a.k order by 1;
select k, count(*) from a left join b on a.k = b.k group by b.k order by 1;
select count(*) from a left join b on a.k = b.k group by a.k having k < 2;
select max(x) from a left join b on a.k = b.k group by a.k order by k desc;
select k + 1, rank() over (order by k desc), sum(k) over () from a left join b on a.k = b.k group by a.k order by 1;
select k, grouping(k), count(*) from a left join b on a.k = b.k group by a.k with rollup order by 1;
select min(x) from a left join b on a.k = b.k group by a.k having exists (select 1 from (select 1 as z) c where z = k);
select k from a left join b on a.k = b.k group by a.k, b.k;
select sum(k) from a left join b on a.k = b.k group by a.k;
select a.k from a left join b on a.k = b.k where k > 0 group by a.k;
select k from a left join b on a.k = b.k group by k;
