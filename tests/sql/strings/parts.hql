-- Parts, positions and lengths count characters, not bytes.
select s, length(s), character_length(s), octet_length(s), ascii(s), reverse(s), upper(s), lower(s), initcap(s)
from (select explode(array('', 'a', 'Tea for TWO @[`{ zZ', 'Straße nach İzmir', 'ΟΔΟΣ ΟΔΟΣ', '日本語のテキストです', 'x-ray\tvision', null)) as s) t;
select p, n, substr('warehouse', p, n), substr('wäre日本use', p, n), substr('wäre日本use', p), hex(substr(binary('wäre'), p, n))
from (select 1) t lateral view explode(array(-10, -9, -3, 0, 1, 3, 9, 10, 2147483647, null)) a as p
lateral view explode(array(-1, 0, 2, 2147483647)) b as n;
select substr(12345, 2, 2), substr(1.50, 1), substr(date '2024-08-15', 6), substr(null, 1), length(binary('é')), substr(cast('ab' as char(5)), -1);
select n, substring_index('a.b.c', '.', n), substring_index('a::b::c', '::', n), substring_index('aaaa', 'aa', n), substring_index('é·ü·ö', '·', n),
  substring_index('.a.', '.', n), substring_index('a.b', '', n)
from (select explode(array(-4, -3, -2, -1, 0, 1, 2, 3, 4, null)) as n) t;
select concat('[', trim(s), '|', ltrim(s), '|', rtrim(s), ']') from (select explode(array('', '  ', ' a b ', '\ta\t ', null)) as s) t;
select p, instr('bañana', p), locate(p, 'bañana'), locate(p, 'bañana', 3), locate(p, 'bañana', 0), locate(p, 'bañana', 7), locate(p, 'bañana', 9), locate(p, 'bañana', null)
from (select explode(array('', 'a', 'ñ', 'na', 'x', null)) as p) t;
select instr(12345, 34), locate('a', 'banana', '3'), locate('a', 'banana', 'x'), instr(true, 'U'), instr(false, 'a');
select s, find_in_set(s, 'a,,bc,b'), find_in_set(s, ''), field(s, 'b', null, 'bc', ''), elt(length(s), 'one', 2, null)
from (select explode(array('', 'a', 'b', 'bc', 'a,b', 'x', null)) as s) t;
select field(2, 1, 2L, '2', 2), field(1.5, 1.25, 1.50), field(cast('b' as varchar(3)), 'b', cast('b' as varchar(5))), elt('2', 'a', 'b'), elt(2, 'a', true);
