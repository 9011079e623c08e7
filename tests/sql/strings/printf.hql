-- Java's format strings, which round the printed digits of a double half up.
select printf('%d|%5d|%-5d|%05d|%+d|% d|%,d|%(d|%(08d|%,012d', n, n, n, n, n, n, n, n, n, n), printf('%x|%#X|%o|%#06x', n, n, n, n)
from (select explode(array(0, 42, -42, 1234567, -2147483648, null)) as n) t;
select printf('%x %x %x %d', -1Y, -1S, -1L, -9223372036854775807L - 1);
select printf('%f|%.2f|%.0f|%#.0f|%,.1f|%+010.3f|%(.1f', x, x, x, x, x, x, x), printf('%e|%.1E|%.0e|%g|%.3g|%10.1g|%a|%s', x, x, x, x, x, x, x, x)
from (select explode(array(0D, -0.5D, 0.125D, 1.005D, 2.5D, 9.9999999D, 0.00001234D, 0.0001D, 999999.5D, -1234567.891D, 1.0E20, cast('NaN' as double), cast('-Infinity' as double), null)) as x) t;
select printf('%.3f %s %s %.10f', 1.0005, 1.50, cast(0.1 as float), cast(0.1 as float));
select printf('%s|%6s|%-6s|%.2s|%S|%b|%5.3B|%h', s, s, s, s, s, s, s, s) from (select explode(array('', 'café', null)) as s) t;
select printf('%2$s %1$s %<s %s 100%%', 'a', 'b'), hex(printf('%n'));
select printf('%c%c %b %h %h %h', 65, 233, false, 50, 5000000000L, 1.5D);
select printf('%s|%s|%s', timestamp '2024-08-15 13:45:59', cast('a' as char(3)), cast('a' as varchar(3))), printf(null, 1);
select printf('%1$tF %1$tT.%1$tL %1$tB %1$Ta %1$tj', timestamp '2024-08-15 13:45:59.25'), printf('%tD', 1723722359000L);
select printf(f, 7) from (select explode(array('%d', '%03d', null, '%s!')) as f) t;
