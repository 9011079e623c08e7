-- By design: Hive 2.3 lacks these functions. The results follow Hive 4's manual.
select a, array_distinct(a), array_compact(a), array_min(a), array_max(a), array_remove(a, 2), array_append(a, 9), array_append(a, null), array_position(a, 3), array_slice(a, 1, 2), array_join(a, '-'), array_join(a, '-', '?')
from (select explode(array(array(2, null, 3, 2, null), array_slice(array(1), 0, 0), array(1), null)) as a) t;
select array_union(a, b), array_intersect(a, b), array_except(a, b), array_except(b, a)
from (select stack(3, split('x,y,x,z', ','), split('w,z,x', ','), split('x', ','), split('y', ','), null, split('y', ',')) as (a, b)) t;
select array_append(array(array(1)), array(2, 3)), array_union(array(1), array(1.5)), array_slice(array(1, 2), 5, 1);
select trim('xxaxx', 'x'), quote("it's"), add_months('2024-01-31 10:30:00', 1, 'dd.MM.yyyy HH:mm'), to_epoch_milli(timestamp '1970-01-01 00:00:01.5');
