-- Frames of every shape, over keys of each type that has distances.
create table r (id int, g string, n int, d decimal(6,2), x double, day date, at_time timestamp, s string);
insert into r values
  (1, 'a', null, null, null, null, null, null),
  (2, 'a', 10, 1.00, 0.5, '2024-02-27', '2024-01-01 00:00:00', 'p'),
  (3, 'a', 12, 3.50, 2.5, '2024-02-29', '2024-01-01 00:00:02', null),
  (4, 'a', 12, 3.50, 2.75, '2024-02-29', '2024-01-01 00:00:03', 'q'),
  (5, 'a', 15, 4.25, 4.5, '2024-03-01', '2024-01-01 00:00:05', 'r'),
  (6, 'a', 16, 9.00, 9.0, '2024-03-04', '2024-01-01 00:01:00', null),
  (7, 'b', 1, 1.00, 1.0, '2024-01-01', '2024-01-01 00:00:00', 'z');
select id,
  sum(id) over (partition by g order by n range between 2 preceding and 3 following),
  sum(id) over (partition by g order by n range between 2 following and 4 following),
  sum(id) over (partition by g order by n range between 5 preceding and 3 preceding),
  sum(id) over (partition by g order by n range between 3 following and unbounded following)
from r order by id;
select id, sum(id) over (partition by g order by n desc range between 3 preceding and 2 following) from r order by id;
select id, sum(id) over (partition by g order by d range between 2 preceding and current row) from r order by id;
select id, sum(id) over (partition by g order by x range between 2 preceding and 2 following) from r order by id;
select id, sum(id) over (partition by g order by day range between 2 preceding and 1 following) from r order by id;
select id, sum(id) over (partition by g order by at_time range between 2 preceding and current row) from r order by id;
select id,
  count(s) over (partition by g order by id rows between 1 preceding and 1 following),
  max(s) over (partition by g order by id rows between current row and unbounded following),
  collect_list(n) over (partition by g order by id rows between 2 preceding and current row),
  first_value(s, true) over (partition by g order by id rows between 1 preceding and 1 following),
  last_value(s, true) over (partition by g order by id rows between unbounded preceding and current row),
  lag(s, 2, 'none') over (partition by g order by id),
  lead(n, 1, id) over (partition by g order by id),
  lag(n, 0) over (partition by g order by id),
  ntile(4) over (partition by g order by id)
from r order by id;
select id, percent_rank() over (partition by g order by n), cume_dist() over (partition by g order by n),
  count(distinct n) over (partition by g) from r order by id;
select id, k from (select id, rank() over (partition by g order by d desc) as k from r) t where k <= 3 order by id;
select id, k from (select id, dense_rank() over (order by at_time) as k from r) t where k <= 2 order by id;
select ntile(0) over (order by id) from r;
select lag(n, -1) over (order by id) from r;
