-- Spread rows over a fixed number of files, and sample one of them.
--   hivelite --temp -f examples/buckets.hql
create table customers (id int, name string)
clustered by (id) sorted by (id) into 4 buckets
row format delimited fields terminated by ',';

insert into customers
select pos + 1, concat('customer ', pos + 1)
from (select posexplode(split(space(11), ' '))) numbers;

-- An int is its own hash, so the first of four buckets has the multiples of 4.
select * from customers tablesample (bucket 1 out of 4 on id);

dfs -cat /user/hive/warehouse/customers/000001_0;
