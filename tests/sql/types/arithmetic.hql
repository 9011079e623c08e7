select 127Y + 1Y, 32767S * 2S, 2147483647 + 1, 9223372036854775807 + 1, 127Y + 1, -(-127Y - 1Y), 7 / 2, -7 div 2, 1 / 0;
select -7 % 3, 7 % -3, 7 % 0, pmod(-7, 3), pmod(7, -3), -7.5D % 2, pmod(-7.5D, 2), 1e300D % 7, 0.3D % 0.1D, pmod(-7.5, 2), 7.5 % 0;
select 6 & 3, 6Y | 9L, 6 ^ -1, ~0Y, '2' * '3.5', 'x' + 1, float(0.1) + 1, float(0.1) + 0.1D, float(0.1) * 1.5, 1 + NULL;

create table amounts (a decimal(5,2), b decimal(18,9), c decimal(38,18), n int);
insert into amounts values
  ('999.99', '123456789.987654321', '99999999999999999999.999999999999999999', 7),
  ('-0.05', '-0.000000001', '1234567890.123456789012345678', -3),
  ('0', '2', '-0.5', 0),
  (NULL, '1', NULL, NULL);
select a + b, a - c, c + c, b - n, a + 1000, -c from amounts;
select a * a, a * b, b * b * a, c * c, c * n, a * 0.10 from amounts;
select a / b, b / a, c / c, c / n, n / a, a / 3 from amounts;
select b % a, c % b, n % a, pmod(b, a), pmod(a, n) from amounts;
select a < b, c > n, a = 0, b <= 2, a <=> c, c = -0.5, a = '999.99', cast(c as decimal(38,38)) < cast(n as decimal(38,0)) from amounts;

select 1 = '1.0', '10' < '9', 10 < '9', true = 1, 0.0D = -0.0D, double('NaN') = double('NaN'), double('NaN') > 1e308D, 1 <=> NULL;
select cast('a' as char(3)) = cast('a ' as char(5)), date '2024-01-01' < timestamp '2024-01-01 00:00:01', date '2024-01-01' = '2024-1-1';

select date '2024-01-31' + interval '1' month, date '2024-02-29' - interval '1' year, interval '1' day + date '2024-02-28';
select timestamp '2024-03-31 10:00:00.5' - interval '1-1' year to month, timestamp '2024-01-01 00:00:00' - interval '0 00:00:00.25' day to second;
select date '2024-01-01' - date '2024-03-01', timestamp '2024-01-01 00:00:00' - timestamp '2024-01-01 00:00:01.5',
  interval '1' year - interval '14' month, -interval '90' minute, interval '1' day > interval '23' hour;
select true + 1;
select 1.5 & 1;
select date '2024-01-01' + 1.5;
