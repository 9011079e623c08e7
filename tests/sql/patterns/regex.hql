-- Java's syntax. Each pattern marks what it matches in one text.
select p, regexp_replace('Ab1 é_x, (q) [z]-9 aab', p, '<$0>') from (select explode(array(
  '', 'x*', '\\w+', '\\W+', '\\b', '\\B.', '(?U)\\w+', '\\p{L}+', '\\p{Alpha}+', '\\P{Lower}', '\\p{IsLatin}+', '\\p{Punct}', '\\p{InLatin-1Supplement}', '\\p{javaLowerCase}+',
  '(?i)a+B', '(?i)É', '(?iu)É', '(?i:a)b', 'a(?i)B|Q', '(?x) a a # twice', '[a-z&&[^a-q]]', '[^a-z&&[^ ]]', '[^a[b]]', '[]z]', '[\\d-x]', '[z\\]-]+', '[a-]', '\\Q(q)\\E', '[\\Q]\\E]',
  '\\x41\\0142', '\\x{e9}', 'a{2}', 'a{1,}?', 'a*+a', '(?>a|aa)b', '(a)\\1', '(?<n>a)\\k<n>', '(?i)(a).*\\1', '(?<=\\()\\w', '(?<!a)a', '\\w(?=,)', '\\w(?!\\w)', '(a*)*b', '(|a)+',
  '^.', '.$', '\\G\\w', '\\h', ']', '}', 'a|ab|aab', '(?:a|b){2,3}', '.+? ', '.+ ')) as p) t;
select p, translate(regexp_replace('a\r\nb\nc\rd\n', p, '<$0>'), '\r\n', 'RN')
from (select explode(array('^', '$', '(?m)^', '(?m)$', '(?md)^', '(?md)$', '\\Z', '\\z', '.+', '(?s).+', '(?d).+', '\\R', '(?m)(?<!x)$')) as p) t;
select regexp_replace('2024-08-15', '(?<y>\\d+)-(\\d+)-(\\d+)(x)?', r) from (select explode(array('$3.$2.$1', '$10', '[$4]', '\\$1 \\\\', '', null)) as r) t;
select regexp_replace('abc', 'x', '$9'), regexp_replace(12345, '[24]', 0), regexp_replace('', '', '-');
select s, regexp_extract(s, '(\\d+)(px)?'), regexp_extract(s, '(\\d+)(px)?', 2), regexp_extract(s, '(\\d+)(px)?', 0), s rlike '^\\D+$', s regexp '', regexp_extract(s, '(?:(w)|.)+', 1)
from (select explode(array('', 'wide', 'w 80px', 'é 80', null)) as s) t;
