-- By design: Hive 2.3 runs these only when it is vectorized, or not at all.
create table u (k int, s string);
insert into u values (0, ''), (2, 'b'), (3, 'c'), (null, null);

-- A whole WHERE is cast to boolean, but a part of one is not.
select k from u where k;
select k from u where s;
select count(*) from u where 1;
select k from u where k = 2 and 'b';

-- A window function can be compared with a subquery.
select k, rank() over (order by k) in (select k from u where k > 0) from u order by k;
select k from u qualify rank() over (order by k) > all (select k from u where k > 0);

select * from u a left join u b on a.k + b.k in (select k from u);
