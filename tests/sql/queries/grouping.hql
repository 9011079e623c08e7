-- GROUP BY in all its forms. Groups come out in key order.
source data/staff.sql;
select team, count(*), count(pay), sum(pay), min(name), max(hired) from staff group by team;
select team % 20, year(hired) > 2019, count(*) from staff group by team % 20, year(hired) > 2019;
select count(*), sum(pay), max(name) from staff where id > 100;
select team from staff where id > 100 group by team;
select '# HAVING, with an alias and with an aggregate of its own';
select team, sum(pay) as total from staff group by team having total > 1000;
select team from staff group by team having count(*) > 1 and team > 10;
select '# DISTINCT';
select distinct team, boss from staff;
select count(distinct team), count(distinct pay), sum(distinct pay), count(*), max(id) from staff;
select boss, count(distinct team, pay), count(distinct team), avg(id) from staff group by boss;
select count(distinct team), count(distinct pay), count(*) from staff where id > 100;
select '# grouping sets';
select team, boss, grouping__id, grouping(boss), count(*) from staff group by team, boss with rollup order by grouping__id, team, boss;
select name, count(*) from staff group by team;
select id from staff where count(*) > 1;
