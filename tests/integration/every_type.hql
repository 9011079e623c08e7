drop table if exists every_type;
create table every_type (b boolean, ti tinyint, si smallint, i int, bi bigint, f float, d double, de decimal(38,10), s string, vc varchar(5), c char(3), bin binary, da date, ts timestamp, a array<int>, m map<string,int>, st struct<x:int,y:string>) partitioned by (p string) stored as parquet;
alter table every_type add partition (p='full') partition (p='null');
insert into every_type partition (p='full') select true, -128, 32767, -2147483648, 9223372036854775807, 1.1, -2.5e100, 1234567890123456789012345678.0123456789BD, 'größe 日本', 'abcde', 'ab', cast('hi' as binary), date '2024-02-29', timestamp '2024-02-29 23:59:59.123456789', array(1, null), map('k', 2), named_struct('x', 3, 'y', 'z');
insert into every_type partition (p='null') (b) values (null);
