-- Rows that are dropped before the sort of a window must be outside the top, for each way to count ties.
create table scores as
select n % 3 team, n * 7 % 5 points, concat('player-with-a-long-name-', n * 11 % 4) name, n
from (select posexplode(split(space(2999), ' ')) as (n, blank)) s;
select team, place, count(*), sum(n) from (select team, n, dense_rank() over (partition by team order by points desc) place from scores) r
where place <= 3 group by team, place order by team, place;
select team, place, count(*), sum(n) from (select team, n, rank() over (partition by team order by points) place from scores) r
where place <= 3 group by team, place order by team, place;
select team, place, count(*), sum(n) from (select team, n, dense_rank() over (partition by team order by name, points) place from scores) r
where place < 7 group by team, place order by team, place;
select points, name, n from scores order by points desc, name, n desc limit 4;
