-- By design: discover.partitions, and the forms of MSCK and SHOW PARTITIONS from Hive 3 and 4.
dfs -mkdir -p /d/w=9 /d/w=010 /d/w=ten /d/notes;
dfs -put data/trees_a.csv /d/w=9;
dfs -put data/trees_b.csv /d/w=010;
create external table t (id int) partitioned by (w int) row format delimited fields terminated by ',' location '/d';
select count(*) from t;
dfs -rm -r /d/notes;
msck table t;
dfs -rm -r /d/w=ten;

select '# discovered';
alter table t set tblproperties ('discover.partitions'='true');
select w, count(*) from t group by w;
dfs -cp /d/w=9 /d/w=11;
select sum(id) from t where w = 11;
insert into t partition (w=10) values (6);
select sum(id) from t where w = 10;
show partitions t where w > 9 order by w desc;
show partitions t limit 1;

select '# registered';
alter table t unset tblproperties ('discover.partitions');
show partitions t;
dfs -rm -r /d/w=010;
msck repair table t drop partitions;
msck repair table t sync partitions;
show partitions t;
