-- Avro tables whose schema is their own, and changes after their files are written.
create table one (n int);
insert into one values (1);

select '# the schema gives the columns';
create table t stored as avro tblproperties ('avro.schema.literal'='{"type":"record","name":"Row","namespace":"test","fields":[
  {"name":"Id","type":"int"},
  {"name":"note","type":["string","null"]},
  {"name":"suit","type":{"type":"enum","name":"Suit","symbols":["RED","BLACK"]}},
  {"name":"other","type":"Suit"},
  {"name":"code","type":{"type":"fixed","name":"Code","size":2}},
  {"name":"tags","type":{"type":"map","values":{"type":"array","items":"double"}}}]}');
show columns in t;
insert into t select n, cast(null as string), 'BLACK', 'RED', cast('ab' as binary), map('k', array(1.5D, 2D)) from one;
select * from t;
select other from t;

select '# what the schema does not allow is not written';
insert into t select cast(null as int), 'x', 'RED', 'RED', cast('ab' as binary), map('k', array(1D)) from one;
insert into t select n, 'x', 'GREEN', 'RED', cast('ab' as binary), map('k', array(1D)) from one;
select count(*) from t;

select '# fields move, widen and get defaults';
alter table t set tblproperties ('avro.schema.literal'='{"type":"record","name":"Row","namespace":"test","fields":[
  {"name":"suit","type":{"type":"enum","name":"Suit","symbols":["RED","BLACK"]}},
  {"name":"Id","type":"long"},
  {"name":"size","type":"double","default":2.5},
  {"name":"names","type":{"type":"array","items":"string"},"default":["a","b"]},
  {"name":"unknown","type":["null","int"],"default":null}]}');
select * from t;

select '# narrow integers are ints';
create table narrow (a tinyint, b smallint) stored as avro;
insert into narrow values (1000, 100000);
select * from narrow;
