-- Splitting keeps empty parts, but str_to_map drops those at the end.
select s, split(s, ','), split(s, ''), split(s, ',+'), split(s, ',*'), split(s, '(?=b)'), split(s, ',b'), size(split(s, '.'))
from (select explode(array('', ',', 'a,b', ',a,,bé,', 'b', null)) as s) t;
select split('one two three four five six seven', ' '), split('a|b', '|'), split('a|b', '\\|'), split(10203, 0), split('x,"y,z",w', ',(?=([^"]*"[^"]*")*[^"]*$)');
select s, str_to_map(s), str_to_map(s, '[,;]', ':+'), str_to_map(s, ';')['a']
from (select explode(array('', ',', 'a:1,b:2', 'a:1,b,a::3;c:,,', ',:x', null)) as s) t;
select str_to_map('a=1', cast(null as string), '='), str_to_map('ab,cd', ',', '');
