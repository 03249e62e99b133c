"""Answers queries on clean tables with DuckDB. Each line of input is a case, and gets a line of answers."""

import datetime
import decimal
import json
import sys

import duckdb


def plain(value: object) -> object:
    if isinstance(value, decimal.Decimal):
        return float(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    raise TypeError(value)


database = duckdb.connect(config={"threads": 1})
for line in sys.stdin:
    case = json.loads(line)
    database.execute(case["setup"])
    answers = [database.execute(query).fetchall() for query in case["queries"]]
    print(json.dumps(answers, default=plain), flush=True)
