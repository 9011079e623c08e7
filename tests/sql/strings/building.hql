-- Joining, padding and rewriting.
select concat('a', 1, 2.50, 1.5D, true, date '2024-08-15', timestamp '2024-08-15 01:02:03.50', binary('b')), concat('a', null), concat('a'), 'a' || 'b' || 3;
select concat(cast('a' as char(3)), 'b'), concat(cast('a' as char(3)), cast('b' as char(2))), concat(cast('a ' as varchar(3)), cast('b' as char(2)));
select upper(cast('ab' as char(4))), upper(cast('aß' as varchar(2))), length(cast('ab' as char(4))), upper(true), lower(1.0E10);
select concat_ws(sep, 'a', null, '', array('b', null, 'c')), concat_ws(sep, array(), 'a'), concat_ws(sep, null), concat_ws(sep, cast('a' as char(3)), 'b')
from (select explode(array('', '-', null)) as sep) t;
select n, lpad('añb', n, 'xé'), rpad('añb', n, 'xé'), lpad('ab', n, '0'), rpad('ab', n, ''), repeat('é-', n), concat('[', space(n), ']')
from (select explode(array(0, 2, 3, 4, 8, null)) as n) t;
select repeat('a', -1), repeat('', 5), space(-1), lpad(42, 5, 0), rpad(1.5, 5, 0), lpad(true, 6, '.');
select replace('banana', old, '<>'), translate('bañana', old, 'Ж1') from (select explode(array('', 'a', 'ana', 'ñab', 'aab', null)) as old) t;
select n, hex(chr(n)) from (select explode(array(-1L, 0L, 65L, 233L, 321L, 32768L, 65601L, null)) as n) t;
select chr(65.9D), chr(-0.5D), chr('66'), chr(67.2);
select s, soundex(s), levenshtein(s, 'Robert')
from (select explode(array('', '12', 'Rupert', 'Ashcraft', 'Tymczak', 'Pfister', "o'hara", 'Lee', 'Müller', 'Hwhb', 'Bhwb', 'Washingtoné', null)) as s) t;
select base64(binary(s)), unbase64(base64(binary(s))) from (select explode(array('', 'a', 'ab', 'abc', repeat('é?>', 30), null)) as s) t;
select hex(unbase64(s)) from (select explode(array('YQ', 'Y', 'YW Jj\nZA==', '-_-_', '+/+/', 'YQ==YQ==', '!!!', 'YWJjZ')) as s) t;
select c, hex(encode('aé', c)), decode(encode('aé', c), c), hex(encode('', c))
from (select explode(array('UTF-8', 'ISO-8859-1', 'UTF-16', 'UTF-16LE', 'UTF-16BE', 'windows-1252', 'GBK')) as c) t;
select sentences(s) from (select explode(array('', 'One. Two! Three? four', 'Mr. Smith paid $5.50, or 10% e.g. today. "Fine." (He left.) then came back',
  "It's a well-known fact--really... 1,000.5 m2 of a_b. 3 more", 'Что это?! Так.\nДа', '東京へ行きます。コーヒー。', 'see example.org.Next', null)) as s) t;
select sentences('Une phrase. Une autre.', 'fr'), sentences('A b. C', 'en', null);
