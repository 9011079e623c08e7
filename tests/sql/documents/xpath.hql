-- XPath 1.0, and its conversions.
select p, xpath_string(x, p), xpath_boolean(x, p), xpath_double(x, p), xpath_int(x, p)
from (select '<?xml version="1.0"?><a id="r"><b n="1">10</b><b n="2"> 2.5 </b><c>x<d>&lt;y</d><![CDATA[z]]></c><!--note--><e/></a>' as x) t
lateral view explode(array('a', 'a/b', 'a/b[2]', 'a/b[last()]/@n', '//b[@n=2]', '//b[. > 5]/@n', 'a/c', 'a/e', 'a/none', '/a/@id', '//d/..', '//d/ancestor::*/@id', 'a/c/preceding-sibling::b[1]', 'a/c | a/b',
  'a/comment()', 'count(//*)', 'sum(a/b)', 'sum(a/*)', 'a/b[1] div 4', 'a/b[1] mod 3', '-a/b', '1 div 0', '100000 * 100000 * 100000', '1 div 10000000', 'a/b = 10', 'a/b != 10', 'a/b[2]/@n > a/b[1]/@n', 'a/b = "10"', 'not(a/none)',
  'a/b and a/none', 'true() = 1', '"2" + 1', '"1" = 1', '""', 'name(a/*[3])', 'concat(a/b, "-", 1)', 'substring("abcde", 2, 3)', 'string-length(a/c)', 'normalize-space(a/b[2])', 'translate("abc", "ab", "X")',
  'contains(a/c, "<")', 'starts-with(a/@id, "r")', 'substring-after(a/c, "<")', 'round(2.5)', 'floor(-2.5)', '(//b)[2]/@n',
  'concat(a/b[1], a/b[2])', 'a/b[1] > a/b[2]', '"1e3"', '-0', '-1 div 0', '.5*2', 'round(-0.4)', 'substring("abcde", 1.5)', 'substring-before("ab", "x")', 'count(/)', 'count(/ | //node())', 'a/none = false()',
  '//d/following::*[1] = ""', '//d/preceding::*[1]', 'count(//b[1]/@n/following::*)', '//b[position() = 2][1]/@n', 'a/b[1]/following-sibling::*[2]', 'child::a/attribute::id', 'a/c/text()[2]', 'local-name(..)', '-(1 - 3)')) e as p;
select p, xpath('<a><b n="1">x<i>y</i>z</b><b n="2">w</b></a>', p)
from (select explode(array('a/b', 'a/b/text()', '//text()', '//@n', 'a/b[2]/text() | a/b/@n', 'a/b/node()', '//none', 'a[', '')) as p) t;
select xpath_short('<a>70000</a>', 'a'), xpath_int('<a>9999999999</a>', 'a'), xpath_long('<a>-9999999999.9</a>', 'a'), xpath_float('<a>0.1</a>', 'a'), xpath_number('<a/>', 'a');
select xpath_string('', 'a'), xpath_string('<a/>', 'a['), xpath_string(null, 'a'), xpath('', 'a'), xpath_string('<n:a xmlns:n="urn:x"><n:b>1</n:b></n:a>', '/a/b'), xpath_string('<a xmlns="urn:x"><b>1</b></a>', '/a/b');
select p, xpath_string('<n:a xmlns:n="urn:x" n:k="v"><div>6</div><?go now?></n:a>', p)
from (select explode(array('name(*)', 'local-name(*)', 'a/@k', 'count(a/@*)', 'a/div div 2', 'a/processing-instruction("go")')) as p) t;
select xpath_string('<n:a xmlns:n="urn:x">1</n:a>', 'n:a');
