-- A choice that names a column is no constant, so a quotient takes its scale from the choice's type.
-- A CASE with one WHEN is the exception.
create table t (w decimal(28,8), n tinyint);
insert into t values (10, 1);
select w / 3, w / nvl(3, n), w / if(true, 3, n), w / case when true then 3 else n end from t;
