-- By design: Hive 2.3 lacks or refuses these.
select 7 div 0, round(NULL), not NULL, floor(9007199254740993), format_number(-1234.5, '#,##0.00;(#)');
select array(1, 2) < array(1, 3), struct(1, 'a') = named_struct('x', 1.0, 'y', 'a'), cast(array('1', 'x') as array<int>), string(interval '1' month);
select 1 + date '2024-02-28', date '2024-01-01' - 1, '2024-01-31' + interval '1' day, coalesce(date '2024-01-01', timestamp '2024-01-02 00:00:00');
select x, width_bucket(x, 0, 10, 5), width_bucket(x, 10, 0, 5) from (select explode(array(-1, 0, 3, 10, NULL)) as x) t;
select percentile_cont(x, 0.25), percentile_disc(x, array(0, 0.5, 1)), any_value(x), bool_and(x > 0), bool_or(x > 9)
from (select explode(array(4.0, 1.0, NULL, 2.0, 8.0)) as x) t;
select width_bucket(1, 2, 2, 3);
select format_number(1, '0.0E0');
