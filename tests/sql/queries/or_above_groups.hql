-- What an OR implies of the keys may be tested before grouping, and must not change any group.
create table sales (y int, shop string, amount int);
insert into sales values (1, 'a', 5), (1, 'a', -7), (1, 'b', 3), (2, 'a', -1), (2, 'a', -2), (3, 'a', 9), (null, 'a', 4);
select * from (select y, shop, sum(amount) total from sales group by y, shop) t
where y = 1 and total > 0 or y = 2 order by y, shop;
select * from (select y, sum(amount) total from sales group by y) t where y = 2 or total > 3 order by y;
select * from (select y, sum(amount) total from sales group by y with rollup) t
where y is null and total > 4 or y = 3 and total > 0 order by y;
select * from (select y, amount, rank() over (partition by y order by amount) r from sales) t
where y = 1 and r = 2 or y = 2 and amount = -1 order by y;
