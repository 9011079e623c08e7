-- Strings to numbers.
select s, tinyint(s), int(s), bigint(s), float(s), double(s), cast(s as decimal(6,2)), boolean(s)
from (select explode(array('12', '-128', '128', '+7', '1.995', '.5', '-.', '1.', '1e3', ' 4 ', '', '0x10', '2d', 'NaN', '-Infinity', 'inf', '1_0',
  '2147483648', '9223372036854775808', '9999.995', '-0.001', '1e400')) as s) t;

-- Doubles.
select d, tinyint(d), int(d), bigint(d), float(d), cast(d as decimal(20,3)), boolean(d)
from (select explode(array(0.0005D, -2.5D, 300.7D, 9999999D, 1e7D, 123456789D, 3e10D, 2e23D, -1e-300D, double('NaN'))) as d) t;

-- Decimals.
select m, tinyint(m), bigint(m), double(m), string(m), cast(m as decimal(3,0)), cast(m as decimal(38,20))
from (select explode(array(0.0, 127.9, -128.5, 999.5, 100.0, 12345678901234567890.125)) as m) t;

-- Strings to dates and timestamps.
select s, cast(s as date), cast(s as timestamp)
from (select explode(array('2024-02-29', '2023-02-31', '2024-1-2', '2024-13-01', '24-01-01', ' 2024-01-02 3:4:5 ', '2024-01-02 25:61:61',
  '2024-01-02 03:04', '2024-01-02T03:04:05', '1969-12-31 23:59:59.1234567891', '2024-01-02 03:04:05.')) as s) t;

select cast(1500 as timestamp), cast(-1 as timestamp), cast(1.5 as timestamp), cast(-1.25D as timestamp), cast(true as timestamp);
select bigint(ts), double(ts), cast(ts as decimal(20,4)), boolean(ts), cast(ts as date), tinyint(ts)
from (select explode(array(timestamp '1969-12-31 23:59:59.5', timestamp '2024-02-29 08:30:00.123')) as ts) t;

select string(true), int(true), double(false), cast(true as varchar(2)), int(date '2024-01-01');
select cast('héllo wörld' as varchar(7)), concat('[', cast('ab  ' as char(6)), ']'), array(cast('é' as char(3))), hex(binary(cast('a' as char(2))));
select array(1.50, 2), array(1, 'a'), map(1, date '2024-01-01'), struct('\042\\\t\001', 1.0E10D, timestamp '2024-01-01 00:00:00.10', true);
select cast(array(1) as int);
select cast(date '2024-01-01' as decimal);
select string(m), cast(m as varchar(30)), concat(m) from (select explode(array(0.12345678901234567891)) as m) t;
