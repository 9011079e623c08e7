-- LIKE, with its escapes and with characters that mean something in a regular expression.
select p, '' like p, 'abc' like p, 'abcbc' like p, 'a%c' like p, 'a_c' like p, 'aéc' like p, 'a\\c' like p, 'a.(c' like p
from (select explode(array('', '%', '%%', '_', 'abc', 'a%', '%c', '%b%', 'a%bc', 'ab%bc', 'a_c', '%_c', 'a\\%c', 'a\\_c', '%\\%%', 'a\\c', '_\\c', '_.(%', '___%', 'A%', null)) as p) t;
select 123 like '1%', 1.50 like '%5', cast('ab' as char(4)) like 'ab', 'a\nb' like '%b', 'ab' not like 'a_', null like '%';
