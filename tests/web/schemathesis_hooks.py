"""Keeps Schemathesis from asking for a stream that would last an hour."""

import schemathesis


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.path in ("/moves", "/calls", "/trace"):
        # A stream with `per_page` is one page. One that also has a `limit` is refused.
        parts = [part for part in (case.query, case.body) if isinstance(part, dict)]
        for part in parts:
            if str(part.get("limit", "")).isdigit() and part.get("format", "json") != "json":
                part["limit"] = str(part["limit"])[:2]
                return
        case.query = {"per_page": 20, **(case.query or {})}
