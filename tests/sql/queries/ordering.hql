-- Order, limits, unions, named queries, views, lateral views and macros.
source data/staff.sql;
select name, pay from staff order by pay desc, name limit 4;
select id, team from staff order by team nulls last, id desc;
select name, id from staff order by 2 desc limit 2, 2;
select id from staff sort by id desc limit 1;
select * from (select id from staff order by id limit 3) first_three where id > 1;
select '# unions';
select * from (select id, pay from staff where id < 3 union all select floor_no, team from teams where team = 30) u order by id, pay;
select team from staff union select team from teams;
select '# named queries and views';
with paid as (select team, sum(pay) as total from staff group by team), top as (select max(total) as most from paid)
select team, total from paid, top where total = most;
with totals as (select team, count(*) as n from staff group by team)
select a.n, b.n from totals a join totals b on a.team + 10 = b.team where a.team = 10 and b.n > 1;
create view roster (who, unit) as select name, team from staff where pay > 400;
select unit, count(who) from roster group by unit;
select '# lateral views';
select id, part from staff lateral view explode(split(name, 'r')) parts as part where id in (2, 5) and part <> '';
select id, x from staff lateral view outer explode(if(id = 1, array(7, 8), null)) xs as x where id < 3;
select posexplode(array('p', 'q')) as (at, letter);
select '# macros';
create temporary macro bonus(base decimal(8,2), years int) if(years > 3, base * 2, base);
select bonus(pay, id) from staff where id in (2, 5);
select '# comparisons with constants';
select count(*) from staff where id in ('1', '2.0');
select count(*) from staff where id between '2' and '10' and hired < '2021-01-01';
select id in (1, boss, null), id not in (2, 3), case team when 10 then 'a' when 20 then 'b' end, nvl(pay, id) from staff where id in (1, 4, 5);
