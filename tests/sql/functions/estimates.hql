-- By design: an estimate is the same with and without the optimizer, and in every format.
-- skip: tiny-batches colliding-hashes spilling
create table n as select n from (select posexplode(split(space(119999), ' ')) as (n, blank)) s;
create table p stored as parquet as select n from n;
create table plain as select percentile_approx(n, 0.5, 100) a, histogram_numeric(n, 4) h from n;
select a between 59000 and 61000, size(h) from plain;
select x.a = plain.a, x.h = plain.h from (select percentile_approx(n, 0.5, 100) a, histogram_numeric(n, 4) h from p) x, plain;

-- The rows of a window come partition by partition, and an aggregate that shows their order sees that.
create table sorted as select percentile_approx(n, 0.5, 100) a, histogram_numeric(n, 4) h, collect_list(n)[1] second
from (select n from n order by n % 7, n limit 120000) s;
select x.a = sorted.a, x.h = sorted.h, x.c from sorted,
  (select percentile_approx(n, 0.5, 100) a, histogram_numeric(n, 4) h, max(c) c from (select n, count(*) over (partition by n % 7) c from n) w) x;
select second from sorted;
