-- By design: a rewrite tries a file's timestamps batch by batch, and two batches may be written in as many bytes.
create table t stored as orc as
select pos id, timestamp '2024-02-29 08:30:00' seen from (select posexplode(split(space(4094), ' ')) as (pos, blank)) n;
delete from t where id = 7;
select count(*), min(seen), max(seen) from t;
