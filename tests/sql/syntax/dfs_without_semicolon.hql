-- By design: Hive takes the words of the next statement for paths, and its * for a glob.
dfs -mkdir -p kept/a;
dfs -rm -r -f /scratch
select * from t;
dfs -rm -r -f /scratch
set x=1;
dfs -mkdir -p /one
  /two;
dfs -ls -C kept;
dfs -ls -C -d /one /two;
