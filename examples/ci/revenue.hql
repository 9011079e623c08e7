-- A production job, as a scheduler would run it on a cluster.
create external table if not exists orders (id int, customer int, region string, total decimal(10,2))
partitioned by (day date)
row format delimited fields terminated by ','
location 'gs://shop-data/orders';

alter table orders add if not exists partition (day='${day}');

set mapreduce.job.queuename=reports;
select region, count(*), sum(total) from orders where day = '${day}' group by region;
