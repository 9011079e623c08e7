-- zone: America/Los_Angeles
-- Java's date patterns, in a zone with summer time.
select s, p, unix_timestamp(s, p) from (select stack(46,
  '[30/Jul/2009:16:59:59 -0700]', '[dd/MMM/yyyy:HH:mm:ss Z]', '30/JULY/2009', 'dd/MMM/yyyy', '30/Jul/2009', 'dd/MM/yyyy', '30/07/2009', 'dd/MMM/yyyy',
  '20240815134559', 'yyyyMMddHHmmss', '2024081', 'yyyyMMdd', '202408', 'yyyyMMdd', '2024-08-15', 'yyyyMMdd', '20240815999', 'yyyyMMdd',
  '15.08.99', 'dd.MM.yy', '15.08.24', 'd.M.y', '15.08.2024', 'dd.MM.yy', '15.08.24', 'dd.MM.yyyy',
  '12:30 AM', 'hh:mm a', '12:30 pm', 'hh:mm a', '13:30 PM', 'hh:mm a', '01:30 PM', 'HH:mm a', '12:30', 'hh:mm', '24:00', 'kk:mm',
  '2024-08-15T13:45:59.123456Z', "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", '2024-08-15T13:45:59Z', "yyyy-MM-dd'T'HH:mm:ssX", '2024-08-15 +05:30', 'yyyy-MM-dd XXX',
  '2024-08-15 +05:30', 'yyyy-MM-dd X', '2024-08-15 +05:30', 'yyyy-MM-dd Z', '2024-08-15 GMT+5:30', 'yyyy-MM-dd z',
  '2024 228', 'yyyy DDD', '2024-33', 'yyyy-ww', '2024-08-15', 'YYYY-MM-dd', '2024 33 4', 'YYYY ww u', '2024 08 Fri', 'yyyy MM EEE', '2024 08 3 Fri', 'yyyy MM F EEE',
  '2024 08 2', 'yyyy MM W', '2024-08-15', 'yyyy-mm-dd', '2024-08-15', 'yyyy-MM-DD', '44 BC', 'yyyy G', '0000-00-00', 'yyyy-MM-dd', '1500-06-01', 'yyyy-MM-dd',
  '2021-03-14 02:30', 'yyyy-MM-dd HH:mm', '2021-11-07 01:30', 'yyyy-MM-dd HH:mm', '1969-12-31 15:59:59.5', 'yyyy-MM-dd HH:mm:ss.S', "5 o'clock", "h 'o''clock'", '2024年8月', 'yyyy年M月',
  '2024-08-15 UTC', 'yyyy-MM-dd Z', 'Thu Aug 15 13:45:59 CEST 2024', 'EEE MMM dd HH:mm:ss zzz yyyy', 'Mon, 15 Aug 2024 PST', 'EEE, d MMM yyyy z', '2024 Eastern Daylight Time', 'yyyy zzzz'
) as (s, p)) t;
select z, unix_timestamp(concat('2024-01-15 ', z), 'yyyy-MM-dd z') - 1705276800 from (select explode(split(
  'GMT PDT MST MDT CST CDT EST EDT AST ADT NST NDT AKST AKDT HST BRT ART BST MSK WET WEST CET EET EEST WAT CAT EAT SAST IST IDT PKT ICT WIB HKT SGT JST KST AWST ACST AEST AEDT NZST NZDT XYZ', ' ')) as z) t;
select s, unix_timestamp(s), to_unix_timestamp(s) from (select explode(array('2024-08-15 13:45:59', '2024-08-15 13:45:59.9', '2024-8-15 3:4:5 x', '2024-08-15', '1850-01-01 00:00:00', null)) as s) t;
select unix_timestamp(date '2024-08-15'), unix_timestamp(timestamp '2024-08-15 13:45:59.9', 'ignored'), unix_timestamp(timestamp '1969-12-31 15:59:58.5');
select n, from_unixtime(n), from_unixtime(n, 'G y yy yyyyy YYYY M MMM MMMM w W D d F E EEEE u a H k K h m s SSS'), from_unixtime(n, 'z zzzz Z X XX XXX')
from (select explode(array(0L, 1704009600L, 1636273800L, 1636277400L, 1723722359L, 1723722359000L, null)) as n) t;
select from_unixtime(-62135740800L), from_unixtime(-62170128000L), from_unixtime(-12219350400L), from_unixtime(-3786796800L), from_unixtime(1, "''yy'' 'at' H");
select date_format(s, 'yyyy-MM-dd HH:mm:ss.SSS Z'), date_format(s, 'Q'), date_format(s, '')
from (select explode(array('2024-08-15 13:45:59.98765', '2024-01-15', '2024-08-15 13:45', '2024-08-15T13:45:59', '13:45:59', null)) as s) t;
select date_format(date '2024-12-30', 'YYYY-MM-dd u'), date_format(timestamp '2024-08-15 00:05:00', 'h:mm a z');
