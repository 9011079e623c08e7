select hash(1Y), hash(-1), hash(10000000000), hash(true), hash(NULL), hash(float(1.5)), hash(-0.1D), hash(1, 2, 3);
select hash('héllo'), hash(cast('ab' as varchar(5))), hash(cast('ab' as char(5))), hash(binary('ab'));
select hash(1.50), hash(cast(100 as decimal(9,2))), hash(0.0), hash(-12345678901234567890123.45);
select hash(date '1969-12-01'), hash(timestamp '2024-02-29 08:30:00.123'), hash(interval '14' month), hash(interval '-1 00:00:00.5' day to second);
select hash(array(1, NULL, 2)), hash(map('a', 1, 'b', 2)), hash(struct('a', array(1.5D)));
select crc32('hive'), md5('é'), sha1(binary('a')), sha2('a', 0), sha2('a', 384), sha2('a', 1), md5(string(NULL));
select hex(aes_encrypt('sixteen bytes ..', '0123456789abcdef')), aes_encrypt('a', 'short'), aes_decrypt(binary('not a block'), '0123456789abcdef'),
  aes_decrypt(aes_encrypt('a', '0123456789abcdef'), 'fedcba9876543210');
