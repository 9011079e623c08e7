-- By design: which joins go bucket by bucket, and which of those merge.
-- skip: unoptimized tiny-batches colliding-hashes spilling zero-thresholds
create table numbers as select n from (select posexplode(split(space(59999), ' ')) as (n, blank)) s;
create table sorted (n int) clustered by (n) sorted by (n) into 4 buckets;
create table loose (n int) clustered by (n) into 4 buckets;
create table halves (n int) clustered by (n) sorted by (n) into 2 buckets;
from numbers insert into sorted select n insert into loose select n insert into halves select n;
explain select a.n from sorted a join sorted b on a.n = b.n join sorted c on a.n = c.n;
explain select a.n from sorted a left join loose b on a.n = b.n;
explain select a.n from halves a left join halves b on a.n = b.n;
