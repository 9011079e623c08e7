"""Uses a server through impyla, and fails unless every answer is right. The table every_type must exist.

    use_impyla.py PORT PASSWORD
"""
import sys

from impala.dbapi import connect

port, password = sys.argv[1:]
connection = connect("127.0.0.1", int(port), user="tester", password=password, auth_mechanism="PLAIN")
cursor = connection.cursor()

cursor.get_databases()
assert "default" in [row[0] for row in cursor.fetchall()]
cursor.get_tables()
assert ("default", "every_type") in [row[1:3] for row in cursor.fetchall()]
cursor.get_functions()
assert "concat" in [row[2] for row in cursor.fetchall()]
assert cursor.database_exists("default") and cursor.table_exists("every_type") and not cursor.table_exists("every")
assert cursor.get_table_schema("every_type")[:2] == [("b", "BOOLEAN"), ("ti", "TINYINT")]

cursor.execute("select bi, s, a, current_user() from every_type where p = %(p)s", {"p": "full"})
rows = cursor.fetchall()
assert rows == [(2**63 - 1, "größe 日本", b"[1,null]", "tester")], rows
connection.close()
