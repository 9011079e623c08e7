-- By design: the wording of errors is hivelite's own.
select 'a' rlike '(a';
select split('a', '*');
select regexp_extract('ab', 'a', 1);
select regexp_replace('ab', 'a', '$1');
select from_unixtime(0, 'yyyy-MM-ddTHH');
select printf('%d', 'a');
select printf('%s %s', 'a');
select encode('日', 'ISO-8859-1');
select decode(binary('a'), 'klingon');
select repeat('ab', 2000000000);
select xpath_string('<a><b></a>', 'a');
select get_json_object(repeat('[', 2000), '$');
select date_add(1, 1);
select map('a');
select size('a');
select explode('a');
select reflect('java.lang.Math', 'abs', -1);
