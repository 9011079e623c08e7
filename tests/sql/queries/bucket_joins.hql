-- Tables that are large enough to be joined and grouped a bucket at a time.
-- skip: unoptimized tiny-batches colliding-hashes spilling
create table numbers as select n from (select posexplode(split(space(119999), ' ')) as (n, blank)) s;
create table orders (customer int, code string, amount int) clustered by (customer) sorted by (customer, code desc) into 8 buckets;
create table visits (customer int, code string, pages int) clustered by (customer) sorted by (customer, code desc) into 8 buckets stored as parquet;
create table falling (customer int, pages int) clustered by (customer) sorted by (customer desc) into 8 buckets;
create table coarse (customer int, pages int) clustered by (customer) sorted by (customer) into 4 buckets;
insert into orders select if(n % 50 = 0, null, n * 7 % 70001), concat('c', n % 3), n % 10 from numbers;
insert into visits select if(n % 70 = 0, null, n * 11 % 90001), if(n % 9 = 0, null, concat('c', n % 2)), n % 7 from numbers where n < 100000;
insert into falling select customer, pages from visits;
insert into coarse select customer, pages from visits;
select '# both sides in the order of the keys';
select count(*), sum(o.amount * v.pages) from orders o join visits v on o.customer = v.customer;
select count(*), sum(o.amount * v.pages) from orders o join visits v on o.code = v.code and o.customer = v.customer;
select count(*), count(v.customer), sum(v.pages) from orders o left join visits v on o.customer = v.customer and o.amount > v.pages;
select count(*), sum(o.amount) from orders o left semi join visits v on o.customer = v.customer;
select count(*), sum(o.amount) from orders o where not exists (select 1 from visits v where o.customer = v.customer);
select count(*), sum(v.pages + w.pages) from orders o join visits v on o.customer = v.customer join visits w on o.customer = w.customer;
select '# other orders, or none';
select count(*), sum(o.amount * f.pages) from orders o join falling f on o.customer = f.customer;
select count(*), sum(o.amount * c.pages) from orders o join coarse c on o.customer = c.customer;
select count(*), sum(o.amount) from orders o join visits v on o.customer = v.customer and o.amount = v.pages;
select count(*), count(o.customer), count(v.customer) from orders o full join visits v on o.customer = v.customer;
select '# a second file in each bucket';
insert into visits select n * 3, 'c1', 1 from numbers where n < 20000;
select count(*), sum(o.amount * v.pages) from orders o join visits v on o.customer = v.customer;
select '# groups';
select count(*), max(rows_of) from (select customer, code, count(*) as rows_of from (select * from orders where customer > 5) o group by customer, code) g;
