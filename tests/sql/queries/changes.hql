-- By design: UPDATE, DELETE and MERGE work on any table, and rewrite only the files that they touch.
create table stock (item string, n int) partitioned by (shop string) row format delimited fields terminated by ',';
insert into stock partition (shop='east') values ('nail', 5), ('bolt', 2);
insert into stock partition (shop='east') values ('nut', null);
insert into stock partition (shop='west') values ('nail', 1), ('hinge', 9);
update stock set n = n + 10 where item = 'nail' and shop = 'west';
delete from stock where n < 3;
select * from stock order by shop, item;
select '# a file with no row to change stays';
dfs -cat /user/hive/warehouse/stock/shop=east/000000_0_copy_1;

select '# MERGE';
create table delivery (item string, n int, shop string);
insert into delivery values ('nail', 3, 'east'), ('hinge', 0, 'west'), ('saw', 1, 'north'), ('glue', 0, 'east');
merge into stock s using delivery d on s.item = d.item and s.shop = d.shop
when matched and d.n = 0 then delete
when matched then update set n = s.n + d.n
when not matched and d.n > 0 then insert values (d.item, d.n, d.shop);
select * from stock order by shop, item;

select '# refused statements change nothing';
insert into delivery values ('nail', 4, 'east');
merge into stock s using delivery d on s.item = d.item and s.shop = d.shop when matched then update set n = d.n;
update stock set shop = 'south';
update stock set m = 1;
select count(*), sum(n) from stock;
delete from stock where item in (select item from delivery);
select * from stock;

select '# a column that is left out takes its default';
create table notes (id int, body string default 'none', seen boolean);
insert into notes (id) values (1);
select * from notes;
