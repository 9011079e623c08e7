-- URLs are cut up as Java does it, with nothing decoded.
select u, p.* from (select explode(array('https://ann:pw@example.org:8080/a/b.html?q=t%20a&page=2&q=x#top', 'HTTP://Example.org', 'http://example.org?page=', 'http://example.org#a?b', ' ftp://example.org/a b ',
  'http://[2001:db8::1]:80/x?xpage=1&page', 'http://[nope]/', 'http://example.org:port/', 'http://example.org:/', 'http://a@b@example.org/', 'file:///tmp/x', 'file:x', 'http:/x', 'http://', 'mailto:ann@example.org?page=1',
  'url:http://example.org/', 's3://bucket/key', 'example.org/a', '/a?page=1', '-', '', null)) as u) t
lateral view parse_url_tuple(u, 'PROTOCOL', 'AUTHORITY', 'USERINFO', 'HOST', 'FILE', 'PATH', 'QUERY', 'REF', 'QUERY:page', 'host') p as a, b, c, d, e, f, g, h, i, j;
select parse_url(u, 'HOST'), parse_url(u, 'QUERY', 'q'), parse_url(u, 'QUERY', 'p.ge'), parse_url(u, 'PATH', 'q'), parse_url(u, 'QUERY', 'none')
from (select explode(array('https://example.org/?q=a=b&page=2', 'https://example.org/', 'nothing')) as u) t;
