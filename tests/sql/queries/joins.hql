-- Every kind of join, with conditions on either side, and filters that may or may not move below them.
source data/staff.sql;
select '# inner, outer and semi';
select s.id, t.title from staff s join teams t on s.team = t.team order by id, title;
select s.id, t.title from staff s left join teams t on s.team = t.team and t.floor_no > 1 order by id, title;
select s.id, t.title from staff s left join teams t on s.team = t.team and s.id > 2 order by id, title;
select s.id, t.title from staff s right join teams t on s.team = t.team and s.pay > 400 order by title, id;
select s.id, t.title from staff s full join teams t on s.team = t.team and t.floor_no = 2 and s.id < 5 order by id, title;
select s.id from staff s left semi join teams t on s.team = t.team and t.floor_no > 1 order by id;
select s.id, t.title from staff s join teams t on s.team <=> t.team where t.title > 'roots' order by id, title;
select '# WHERE on the padded side';
select s.id from staff s left join teams t on s.team = t.team where t.title is null order by id;
select s.id, t.title from staff s left join teams t on s.team = t.team where t.floor_no = 2 or s.id = 5 order by id, title;
select s.id, t.title from staff s full join teams t on s.team = t.team where coalesce(t.floor_no, 9) > 2 order by id, title;
select s.id, t.one from staff s left join (select team, 1 as one from teams) t on s.team = t.team where s.team = 40;
select '# a constant reaches the other side of a key';
select s.id, t.title from staff s left join teams t on s.team = t.team where s.team in (20, 40) order by id, title;
select s.id, t.title from staff s right join teams t on s.team = t.team where t.team = 30;
select '# several tables, keys of different types, and no keys';
select w.name, b.name as chief, t.title from staff w, staff b, teams t
where w.boss = b.id and b.team = t.team and (w.pay > 400 and t.floor_no = 1 or w.pay is null and t.floor_no = 3) order by name, title;
select s.id, t.title from staff s join teams t on s.id = t.floor_no order by id, title;
select s.id, t.title from staff s join teams t on concat(s.team, '.0') = t.team where s.id < 3 order by id;
select count(*) from staff cross join teams;
select s.id, t.title from staff s join teams t on s.team > t.team and s.id > 5 order by id, title;
select count(*) from staff a join staff b on a.team = b.team join teams t on b.team = t.team and a.boss = t.floor_no;
