-- TRANSFORM runs a program, with no shell, on lines of tab-separated text.
create table w (id int, word string, tags array<string>);
insert into w select 1, 'one', array('a', 'b');
insert into w select 2, cast(null as string), array('c');
select * from (select transform(id, word) using 'cat' from w) t order by key;
select * from (select transform(id, word) using 'tr \t _' as (line) from w) t order by line;
select * from (select transform(id, word) using 'cat' as (a int, b string, c string) from w) t order by a;
select * from (select transform(id, tags) using 'cat' as (a, b) from w) t order by a;
select * from (select transform(word) using 'sh -c "grep one | tr a-z A-Z"' as (loud) from w) t;
select transform(id) using 'sh -c "cat; echo started"' as (line) from w where id > 5;
from (select id from w cluster by id) m select transform(id) using 'paste -s -d,' as (ids);
select transform(id) using 'sh -c "cat; echo no such model >&2; exit 3"' from w;
select transform(id) using 'no-such-program' from w;
