-- Building, indexing and sorting.
select array(), array(null), array(1, 2.5), array(1, 'a'), array(1Y, 2L, null), array(array(1), array(2, 3), null), array(date '2024-08-15', 'x'), array(1.5, 2D);
select map(), map(1, 'a', 2, null, 1, 'c'), map('a', 1, 2, 2.5), map('a', array(1), 'b', null), map(null, 1);
select struct(1, 'a', cast(null as int)), named_struct('Id', 1, 'tags', array('x')), named_struct('Id', 1).ID, struct(struct(1)).col1.col1;
select n, array(n, 5, n + 1), map(n, 'x', 1, 'y'), named_struct('n', n), array('a', 'b')[n], map(0, 'zero', 1, null)[n], array(struct(1, 'a'), struct(2, 'b'))[n], array(array(1), array(2, 3))[n][1]
from (select explode(array(-1, 0, 1, 2, null)) as n) t;
select a, size(a), array_contains(a, 'b'), array_contains(a, cast(null as string)), a[0]
from (select explode(array(array('c', null, 'b', 'B', 'é'), array(), array('a'), null)) as a) t;
select m, size(m), map_keys(m), map_values(m), m['b'], m[null] from (select explode(array(map('a', null, 'b', '1'), map(), null)) as m) t;
select size(null), map(1L, 'a')[1], map('1', 'a')[1], map(1.5D, 'a')[1.5], array(1, 2)[1Y], array_contains(array(array(1)), array(1));
select sort_array(split(s, ',')) from (select explode(array('c,,b,B,é', 'a', null)) as s) t;
select sort_array(array(2, null, 1)), sort_array(array(2.5D, cast('NaN' as double), -1D)), sort_array(array(struct(2, 'a'), struct(1, 'b'))), sort_array(array(array(2), array(1, 5), array(1))), sort_array(array(true, false));
select sort_array_by(a, 'n'), sort_array_by(a, 'n', 'DESC'), sort_array_by(a, 'N', 's')
from (select array(named_struct('n', 2, 's', 'z'), named_struct('n', 1, 's', 'y'), named_struct('n', 2, 's', 'x')) as a) t;
