-- Masks on each type that has one.
select mask(s), mask(s, 'U', 'l', '#', '_'), mask(s, -1, -1, 42), mask_first_n(s), mask_last_n(s, 3), mask_show_first_n(s, 2, 'A', 'b', 'c', 'd'), mask_show_last_n(s), mask_hash(s)
from (select explode(array('', 'Ab1', 'Émile-Zola 1840', null)) as s) t;
select mask(n), mask(n, -1, -1, -1, -1, 9), mask_first_n(n, 2), mask_last_n(n, 2, 'X', 'x', 'n', -1, '0'), mask_show_first_n(n, 2), mask_show_last_n(n, 2), mask_hash(n)
from (select explode(array(0, 7, -98765, 2147483647, null)) as n) t;
select mask(123Y, -1, -1, -1, -1, 9), mask(12345S), mask(123456789012L), mask_first_n('abc', -1), mask_show_first_n('abc', 0);
select mask(date '2024-08-15'), mask(date '2024-08-15', -1, -1, -1, -1, -1, -1, 3, -1), mask_first_n(date '2024-08-15'), mask(date '2024-08-15', -1, -1, -1, -1, -1, 31, 1, 100);
select mask(1.5D), mask(true), mask(cast('Ab1' as varchar(5))), concat(mask(cast('Ab1' as char(5)), 'X', 'x', 'n', '_'), '|'), mask_hash(cast('a' as varchar(2))), concat(mask_hash(cast('a' as char(3))), '|');
