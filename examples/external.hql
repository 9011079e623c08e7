-- Query key=value folders where they lie, on the host.
--   hivelite --temp -f examples/external.hql
create external table orders (id int, customer int, region string, total decimal(10,2))
partitioned by (day date)
row format delimited fields terminated by ','
location 'file://${system:user.dir}/examples/data/orders';

msck repair table orders;

-- The largest order of each region.
select region, day, id, total from orders
qualify row_number() over (partition by region order by total desc) = 1
order by region;

-- The files stay.
drop table orders;
