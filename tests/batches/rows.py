"""Rows as files, and their outcomes."""

import csv
import io
import json


def ndjson(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table(rows, before=(), **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows([*before, rows[0], *(row.values() for row in rows)])
    return file.getvalue()


def outcomes(response):
    return [result.get("outcome", "problem") for result in response.json["results"]]


def form(files, **fields):
    encoded = {name: t.encode() if isinstance(t, str) else t for name, t in files.items()}
    return fields | {"file": [(io.BytesIO(text), name) for name, text in encoded.items()]}
