-- By design: groupings that Hive 2.3 refuses or gets wrong. The rows are DuckDB's.
source data/staff.sql;
select '# an aggregate of a key sees its values in every set';
select team, boss, sum(id) as ids, max(team) from staff where id < 4 group by cube (team, boss) order by team, boss, ids;
select '# a filter on a key stays above the grouping sets';
select * from (select team, boss, count(*) as n from staff group by grouping sets (team, boss, ())) g where team is null order by boss, n;
select '# windows over aggregates';
select team, sum(pay) as total, rank() over (order by sum(pay) desc), sum(count(*)) over (order by team) from staff group by team order by team;
select '# FILTER, also with several DISTINCT lists';
select count(*) filter (where id > 2), count(distinct team) filter (where id > 2), count(distinct boss), sum(id) from staff;
