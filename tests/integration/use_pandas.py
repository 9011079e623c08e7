"""Uses a server through pandas and SQLAlchemy, and fails unless every answer is right.

    use_pandas.py PORT PASSWORD
"""
import sys

import pandas
import sqlalchemy

port, password = sys.argv[1:]
url = sqlalchemy.URL.create("hive", "analyst", password, "127.0.0.1", int(port), "default", {"auth": "CUSTOM"})
engine = sqlalchemy.create_engine(url)
frame = pandas.DataFrame({"n": range(3000), "x": [n / 4 for n in range(3000)], "s": ["it's größe", None, "a\\b"] * 1000})

with engine.begin() as connection:
    connection.execute(sqlalchemy.text("create database frames"))
for schema, name in [(None, "frame"), ("frames", "frame")]:
    assert not sqlalchemy.inspect(engine).has_table(name, schema)
    where = dict(name=name, schema=schema, con=engine, index=False, method="multi")
    frame[:5].to_sql(**where)
    frame[:1000].to_sql(if_exists="replace", **where)
    frame[1000:].to_sql(if_exists="append", chunksize=500, **where)
    pandas.testing.assert_frame_equal(pandas.read_sql(f"select n, x, s from {schema or 'default'}.{name} order by n", engine), frame)
    assert len(pandas.read_sql_table(name, engine, schema)) == len(frame)

assert not sqlalchemy.inspect(engine).has_table("NoSuchFrame")
assert pandas.read_sql("select current_user() as who", engine).who[0] == "analyst"
