"""Uses a server through PyHive, and fails unless every answer is right.

    use_pyhive.py PORT PASSWORD SETUP_SCRIPT
"""
import datetime
import decimal
import sys

from pyhive import hive
from TCLIService.ttypes import TOperationState

port, password, script = sys.argv[1:]
connection = hive.connect("127.0.0.1", int(port), username="tester", password=password, auth="CUSTOM", configuration={"my.key": "5"})
cursor = connection.cursor()
with open(script, encoding="utf-8") as lines:
    for line in lines:
        cursor.execute(line)
        assert cursor.description is None, line

cursor.execute("select * from every_type where p in (%s, %s)", ("full", "null"))
rows = cursor.fetchall()
assert rows == [
    (True, -128, 32767, -2**31, 2**63 - 1, 1.1, -2.5e100, decimal.Decimal("1234567890123456789012345678.0123456789"),
     "größe 日本", "abcde", "ab ", b"hi", "2024-02-29", datetime.datetime(2024, 2, 29, 23, 59, 59, 123456),
     "[1,null]", '{"k":2}', '{"x":3,"y":"z"}', "full"),
    (None,) * 17 + ("null",),
], rows

cursor.execute("select ${hiveconf:my.key}, count(p || nvl(s, p)) from every_type", async_=True)
while cursor.poll().operationState != TOperationState.FINISHED_STATE:
    pass
assert cursor.fetchall() == [(5, 2)]
assert any(line.startswith("Read ") for line in cursor.fetch_logs())

cursor.execute("select s, array(s), bin from (select cast(unhex('61FF62') as string) s, unhex('FF') bin) latin")
assert cursor.fetchall() == [("a\ufffdb", '["a\ufffdb"]', b"\xff")]
connection.close()
