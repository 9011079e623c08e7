-- Strings are read leniently, and only as far as needed.
select s, year(s), quarter(s), month(s), day(s), dayofweek(s), weekofyear(s), hour(s), minute(s), second(s), to_date(s)
from (select explode(array('2024-08-15', '2024-08-15 13:45:59.9', '2024-8-5 1:2:3', '2024-08-15T13:45:59Z', '2023-02-30', '2024-13-01', '2024-00-00', '2024-08-155',
  ' 2024- 08- 15', '2024-08-15 25:61:61', '2024-08-15 13:45', '13:45:59', '2024/08/15', '20240815', '2021-01-03', '2018-12-31', '1969-12-31 23:59:59', '', null)) as s) t;
select year(d), dayofweek(d), weekofyear(d), hour(d), year(t), month(t), dayofmonth(t), hour(t), minute(t), second(t), to_date(t)
from (select date '2020-12-31' as d, timestamp '1969-12-31 23:58:59.5' as t) x;
select year(interval '-2-5' year to month), month(interval '-2-5' year to month), day(i), hour(i), minute(i), second(i)
from (select explode(array(interval '3 04:05:06.7' day to second, interval '-3 04:05:06.7' day to second)) as i) t;
select year(20240815), hour(5), year(cast('2024-08-15' as varchar(12))), year(cast('2024-08-15' as char(12)));
select floor_year(t), floor_quarter(t), floor_month(t), floor_week(t), floor_day(t), floor_hour(t), floor_minute(t), floor_second(t)
from (select explode(array(timestamp '2024-12-01 13:45:59.5', timestamp '1969-05-31 23:59:59.999', null)) as t) x;
