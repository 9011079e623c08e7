-- By design: DEFAULT came with Hive 3.
create table d (k int, s string default 'none', n int);
insert into d values (1, default, default), (2, 'b', 2);
insert into d (n, s) values (3, default);
update d set s = default, n = default where k = 2;
merge into d using (select 4 k) z on d.k = z.k when not matched then insert values (z.k, default, 4);
select * from d order by k;

merge into d using (select 5 k) z on d.k = z.k when not matched then insert values (z.k, default);
select k + 1 as next from d where next > 2;
