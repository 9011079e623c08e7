-- Enough rows for a window over whole partitions to be computed as a join to their groups.
-- skip: unoptimized tiny-batches colliding-hashes
create table sales stored as parquet as
select n, if(n % 11 = 0, null, n % 7) as shop, concat('k', n % 1000) as kind, if(n % 13 = 0, null, n % 100) as amount
from (select posexplode(split(space(119999), ' ')) as (n, blank)) s;
select count(*), sum(amount * total), min(rows_of) from (select amount, sum(amount) over () as total, count(*) over () as rows_of from sales) w;
select shop, count(*), min(total), max(total), max(top) from (
  select shop, sum(amount) over (partition by shop) as total, max(kind) over (partition by shop) as top from sales) w group by shop;
select n, shop, kind, of_kind, of_both from (
  select n, shop, kind, count(amount) over (partition by kind) as of_kind, min(n) over (partition by shop, kind, shop) as of_both from sales) w
where n % 9973 = 0 order by n;
with shares as (select n, shop, amount, max(amount) over (partition by shop) as most from sales)
select count(*), sum(a.most - b.amount) from shares a join shares b on a.n = b.n + 1;
select sum(total), max(place) from (
  select sum(amount) over (partition by kind) as total, rank() over (partition by kind order by amount) as place from sales) w;
select '# a partition stays together where the order shows';
select shop, total from (select shop, n, sum(amount) over (partition by shop) as total from sales) w where n < 16;
