-- Window functions, their frames, and what may be filtered before and after them.
source data/staff.sql;
select id, row_number() over (partition by team order by pay desc, id), rank() over (order by pay), dense_rank() over (order by pay),
  ntile(3) over (order by id) from staff order by id;
select id, lag(name) over w, lead(id, 2, -1) over w, first_value(name) over w, last_value(pay) over w from staff
window w as (partition by team order by id) order by id;
select '# frames';
select id, sum(id) over (order by id rows between 1 preceding and 1 following), sum(id) over (order by team),
  count(*) over (order by id range between 2 preceding and current row), max(pay) over (partition by boss), count(*) over ()
from staff order by id;
select '# filters';
select id, n from (select id, team, row_number() over (partition by team order by id desc) as n from staff) r where n <= 1 and team > 10 order by id;
select id, n from (select id, count(*) over (partition by team) as n from staff) r where id = 3;
select id, n from (select id, rank() over (order by pay) as n from staff) r where n = 4 order by id;
