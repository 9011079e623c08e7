-- By design: the rules that apply only to many rows keep the answers, which follow from n = 0 to 299,999.
-- skip: tiny-batches colliding-hashes spilling unoptimized
create table numbers as select n, n % 3 as third, n % 2 as half from (select posexplode(split(space(299999), ' ')) as (n, blank)) s;
create table wide as select n, third, half, repeat('x', 40) as padding from numbers;
select '# grouping sets';
select third, half, count(*), sum(n), min(n) from wide group by rollup (third, half) order by third, half;
select '# a join and an aggregate, bucket by bucket';
create table four (n int, third int) clustered by (n) into 4 buckets;
create table six (n int, half int, padding string) clustered by (n) into 6 buckets;
insert into four select n, third from numbers where n >= 10;
insert into six select n, half, padding from wide where n < 299990;
select count(*), count(a.n), count(b.n), sum(a.third * b.half) from four a full join six b on a.n = b.n;
select count(*), count(a.n), count(b.n), sum(a.third * b.half) from four a full join six b on a.n = b.n + 0;
select count(*), max(rows_of_n) from (select n, count(*) as rows_of_n from six group by n) g;
select '# a seed gives one sequence, however many files there are';
select sum(cast(r * 1000 as int)) from (select rand(7) as r from six) s;
