-- By design: 0 and -0 are one group, and a condition that tells them apart does not split it.
create table zeros (z double);
insert into zeros values ('0.0'), ('-0.0'), ('0.0'), ('1.0');
select count(*) from (select z, count(*) as n from zeros group by z) q where string(z) in ('0.0', '-0.0') and n = 3;
select count(*) from (select z, count(*) as n from zeros group by z) q where string(z) = '0.0' and n < 3;
select z, n from (select z, count(*) over (partition by z) as n from zeros) q where string(z) = '-0.0';
