-- Joins on ranges, with enough rows on both sides for a search to be used.
set hive.strict.checks.cartesian.product=false;
set hive.mapred.mode=nonstrict;
set hive.auto.convert.join=false;
create table points as
select pos id, pos % 2 k, if(pos % 50 = 7, null, pos * 37 % 1000) x from (select posexplode(split(space(399), ' ')) as (pos, val)) t;
create table spans as
select id, k, if(id % 60 = 1, null, x) lo, if(id % 70 = 2, null, x + id % 9 + if(id = 33, 150, 0)) hi from points where id < 200;
select count(*), sum(p.id * s.id) from points p join spans s on p.x between s.lo and s.hi;
select count(*), sum(p.id * s.id) from points p join spans s on p.k = s.k and s.lo < p.x and s.hi > p.x;
select count(*), sum(p.id * s.id) from points p join spans s on s.lo between p.x - 3 and p.x + 4;
select count(*), sum(p.id * s.id) from points p join spans s on p.x / 2 >= s.lo / 2 and p.x / 2 <= s.hi / 2;
select count(*), sum(p.id * s.id) from points p join spans s
on cast(p.x as string) >= cast(s.lo as string) and cast(p.x as string) < concat(s.lo, '5');
select count(*), count(p.id), count(s.id), sum(p.id * s.id) from points p full join spans s on p.k = s.k and p.x between s.lo and s.hi;
