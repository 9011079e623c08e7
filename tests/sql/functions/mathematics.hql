select d, round(d), bround(d), round(d, 2), bround(d, 2), round(d, -1), round(float(d), 1), floor(d), ceil(d), trunc(d, 1), sign(d)
from (select explode(array(2.5D, -3.5D, 2.675D, 0.125D, -0.004D, 25D, 1e17D)) as d) t;
select m, round(m), bround(m), round(m, 2), round(m, 5), bround(m, -1), floor(m), ceil(m), trunc(m, 1), sign(m), abs(m)
from (select explode(array(2.5, -99.995, 0.0, 25.0)) as m) t;
select round(125Y, -1), bround(125, -1), round(5, 2), round(5, -30), round('1.55', 1), round(1.5, NULL), trunc(-1299, -2), abs(-127Y - 1Y), abs('-2');
select sqrt(-1), ln(0), log(1, 5), log(10, 1000), log10(1000), log2(1024), ln(2), exp(1), power(1.1, 10), power(-8, 1 / 3), power(-2, 3), power(0, 0);
select sin(pi()), cos(pi() / 3), tan(pi() / 4), asin(0.5), acos(0.5), acos(2), atan(-1), cbrt(-8), degrees(1), radians(1);
select greatest(1, 2.5, 2), least('b', 'a'), greatest(1, NULL), greatest('10', 9), least(date '2024-01-02', '2024-01-01'), factorial(20), factorial(21);
select shiftleft(1, 33), shiftleft(1L, 33), shiftleft(127Y, 1), shiftright(-8, 1), shiftrightunsigned(-1Y, 28), shiftrightunsigned(-1L, 60);
select bin(-1), bin(0), hex(-2), hex('é'), hex(unhex('aBc')), unhex('xy');
select conv('zz', 36, 10), conv('-1', 10, 16), conv('-1', 10, -16), conv('19x', 8, 10), conv('ffffffffffffffffff', 16, -10), conv('1', 1, 2), conv(255, 10, 2);
select format_number(1234567, 0), format_number(0.125D, 2), format_number(2.675D, 2), format_number(-0.001, 1), format_number(1e20D, 1), format_number(999.995, 2);
select format_number(0.5, '#.##'), format_number(0.5, '.00'), format_number(0, '#'), format_number(0.256D, '0.0%'), format_number(-1234.5, '$#,##0.00'),
  format_number(7, '\047#\047000'), format_number(123456789, '#,####');
select rand(42), rand(-1), rand() < 1;
select assert_true(n < 2) from (select explode(array(1)) as n) t;
select round(1.5, n) from (select explode(array(1)) as n) t;
select assert_true(n < 2) from (select explode(array(2)) as n) t;
