-- Counting in days and months.
select s, date_add(s, 1), date_sub(s, 366), datediff(s, '2024-01-01'), add_months(s, 1), add_months(s, -13), last_day(s), next_day(s, 'th'),
  trunc(s, 'MM'), trunc(s, 'Q'), trunc(s, 'YEAR'), trunc(s, 'mm'), months_between(s, '2023-11-30 06:00:00'), months_between('2023-11-15', s, false)
from (select explode(array('2024-01-30', '2024-01-31 12:00:00', '2024-02-29', '2023-02-30', '2024-8-15 x', '1969-12-31 23:59:59', '2024-08-15 13:45', 'soon', null)) as s) t;
select date_add(d, 1Y), date_add(t, -1S), datediff(d, t), add_months(t, 2), last_day(d), trunc(t, 'MON'), months_between(d, t), date_add(d, cast(null as int))
from (select date '2020-12-31' as d, timestamp '1969-12-31 23:58:59.5' as t) x;
select w, next_day('2024-08-15', w) from (select explode(array('SU', 'mon', 'Tuesday', 'THU', 'fr', 'Sa', 'wedn', 'x', '', null)) as w) t;
