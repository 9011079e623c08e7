-- By design: a change finds its rows in a Parquet row group that a query of flat columns reads in sections,
-- and one of a list does not. The setting makes a small group count as large.
set hivelite.test.zero.thresholds=true;
create table t stored as parquet as select pos id, array(pos, -pos) l from (select posexplode(split(space(299), ' ')) as (pos, blank)) n;
delete from t where id in (7, 150, 298);
update t set l = array(0) where id in (8, 151, 299);
select count(*), sum(id), sum(l[0]) from t;
select id from t where size(l) = 1 order by id;
