-- Paths, and how values are spelled again.
select p, get_json_object('{"a": {"b": [1, {"c": "x"}, [2, 3]], "n": null}, "l": [{"k": 1}, {"k": [2, 3]}, 4, {"k": null}, {"j": 5}], "one": [{"k": "v"}], "a b": 1, "a-long-key_name:1": true, "é": 2, "e": []}', p)
from (select explode(array('$', '$.a', '$.a.b', '$.a.b[0]', '$.a.b[1].c', '$.a.b[2][1]', '$.a.b[*]', '$.a.b[*][0]', '$.a.b[*][*]', '$.a.b[3]', '$.a.b[-1]', '$.a.b.c', '$.a.n', '$.a.n.x', '$.A',
  '$.l.k', '$.l[*].k', '$.l.k[1]', '$.one.k', '$.one[*].k', '$.one[*]', '$.e', '$.e[*]', '$.a b', '$.a-long-key_name:1', '$.é', '$.a@x', '$.*', '$..a', '$.', 'a', '$a', '', null)) as p) t;
select p, get_json_object(' [{"a": 1}, {"a": 2}, [3]]', p) from (select explode(array('$', '$[0]', '$.[1].a', '$[*].a', '$[2][0]', '$[9]')) as p) t;
select get_json_object('[{"a": 7}]', '$.a');
select v, get_json_object(concat('{"v":', v, '}'), '$.v'), get_json_object(concat('{"v":[', v, ']}'), '$.v')
from (select explode(array('0', '-0', '-7', '1.0', '1.50', '1e3', '-1E-7', '123456789012345678901234567890', '1e999', '01', '1.', '.5', '+1', '-', 'NaN', 'true', 'tru', 'truex', 'null',
  '""', '"é\\/\\"\\\\\\q"', '"seven b"', '"eight by"', concat('"\\', 'u00e9\\', 'ud83d\\', 'ude00"'), concat('"\\', 'u12"'), "'a'", '{}', '{"b":1,"a":2,"b":3}', '[1,]', '{"a":1,}', '{a:1}', '[[] , {} ]')) as v) t;
select get_json_object(concat('{"v":["\t\\n\\', 'u001f\\b"]}'), '$.v'), hex(get_json_object('{"v":"\t\\n"}', '$.v'));
select d, get_json_object(d, '$.a'), a, b from (select explode(array('{"a":1,"b":{"c" : 2.50}}', '{"a":1,"a":2}', '{"\\a":1}', ' { "a" : 1 } tail', '{"a":1,"b":', '{"a":1,"b":x}', '{"a":"1', '"a"', '5', '', null)) as d) t
lateral view json_tuple(d, 'a', 'b') j as a, b;
select json_tuple('{"é.x":1,"":2}', 'é.x', '', 'é.x', 'y');
select d, get_json_object(d, '$.u.plan'), get_json_object(d, '$.u'), get_json_object(d, '$.u[1].plan'), get_json_object(d, 'x'), tag, upper(get_json_object(d, '$.tags'))
from (select explode(array('{"u":{"plan":"a"},"tags":"x,y"}', '{"u":{"plan":"b"},"tags":"z"}', '{"u":[{"plan":"c"},{"plan":"d"}],"tags":"x"}', '{"u":{"plan":"e"},"u":{}}', '{"u":{"plan":"f"},"tags":"z"', null)) as d) t
lateral view outer explode(split(get_json_object(d, '$.tags'), ',')) e as tag where d is null or tag is null or tag <> 'y';
