-- A search for a few rows passes over the pages of the other columns, which end at other rows.
-- skip: tiny-batches
create table items stored as parquet as
select n * 7919 % 100003 as id, concat(repeat('x', n % 90), n) as name, if(n % 5 = 0, null, n / 4) as weight,
  named_struct('shelf', n % 13, 'note', if(n % 3 = 0, null, concat('s', n))) as place, array(n, n + 1) as pair
from (select posexplode(split(space(99999), ' ')) as (n, blank)) s;
select id, length(name), weight, place from items where id in (0, 1, 77, 50000, 100002) order by id;
select id, weight from items where name = 'xxxxxxxxxx99910';
select id, pair from items where id = 4242;
select count(*), sum(length(name)), max(place.note) from items where id < 40;
select count(*), sum(length(name)), min(id) from items where weight >= 24990 and id > 10;
select count(*), sum(length(name)), sum(weight) from items where id > 500;
select count(name) from items where id = -1 or id is null;
