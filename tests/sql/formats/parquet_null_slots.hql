-- A range test on a Parquet column takes no notice of what the places of its NULLs hold.
create table people (id int, born timestamp, day date, score double, debt decimal(30,2), name string) stored as parquet;
insert into people values (1, '1960-05-01 00:00:00', '1960-05-01', -2.5, -7, 'b'), (2, null, null, null, null, null),
  (3, '1961-05-01 00:00:00', '1961-05-01', -1.5, -5, 'c');
select id from people where born >= timestamp '1950-01-01 00:00:00';
select id from people where born < timestamp '1961-01-01 00:00:00';
select id from people where day > date '1961-01-01';
select id from people where score >= -2.0D;
select id from people where debt > cast(-6 as decimal(30,2));
select id from people where name <= 'b';
select id from people where name >= 'c';
insert overwrite table people select * from people where born > timestamp '1950-01-01 00:00:00';
select count(*) from people;

create table visits stored as parquet as
select n, if(n % 5 = 3, null, array('US', 'DE', 'FR', 'GB', 'IN', 'JP', 'CA')[n % 7]) country
from (select posexplode(split(space(19999), ' ')) as (n, blank)) s;
select count(n) from visits where country >= 'J';
create table wanted as select concat('J', n) country from visits where n < 50 union all select 'JP';
select count(n) from visits v join wanted w on v.country = w.country;
