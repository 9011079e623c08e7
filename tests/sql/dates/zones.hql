-- Java's zone ids; one that is unknown is UTC.
select z, from_utc_timestamp('2024-08-15 12:00:00.25', z), to_utc_timestamp('2024-01-15 12:00:00', z), from_utc_timestamp('1850-01-01 00:00:00', z)
from (select explode(array('UTC', 'PST', 'EST', 'IST', 'CET', 'CST', 'BST', 'PDT', 'EST5EDT', 'Asia/Kathmandu', 'Australia/Sydney', 'Europe/Dublin', 'Etc/GMT+3', 'GMT+8', 'GMT-0330', 'GMT+5:45',
  'GMT+24', 'UTC+8', '+08:00', 'asia/tokyo', 'Local', '', null)) as z) t;
select t, to_utc_timestamp(t, 'Europe/Paris'), from_utc_timestamp(t, 'Europe/Paris')
from (select explode(array('2024-03-31 01:00:00', '2024-03-31 02:30:00', '2024-10-27 00:30:00', '2024-10-27 02:30:00', '2100-07-01', 'soon')) as t) x;
select from_utc_timestamp(1723722359000L, 'JST'), from_utc_timestamp(1723722359.5D, 'JST'), from_utc_timestamp(date '2024-08-15', 'JST');
