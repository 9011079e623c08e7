-- Table functions, alone and in lateral views.
select explode(map('a', 1, 'b', null));
select posexplode(split('x,y,z', ','));
select inline(array(struct(1, 'a'), struct(2, cast(null as string))));
select stack(2, 1, 'a', 2, 'b');
select stack(2, 1, 'a', null, 'b') as (n, s);
select replicate_rows(n, s) from (select stack(3, 2L, 'a', 0L, 'b', 1L, 'c') as (n, s)) t;
select a, p, v from (select explode(array(array('a', null), array(), null, array('b'))) as a) t lateral view outer posexplode(a) e as p, v;
select n, k, v from (select explode(array(1, 2)) as n) t lateral view stack(2, 'same', n, 'double', n * 2) s as k, v;
select p, v from (select posexplode(split(repeat('a,b,', 2500), ',')) as (p, v)) t where p in (0, 2047, 2048, 4999, 5000);
