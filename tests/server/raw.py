"""HTTP by hand, for clients that a library would not imitate."""

import http.client
import json
from contextlib import closing

ENDLESS = "/moves?disks=64&format=ndjson"


def send(server, head, rest=b""):
    connection = server.connect()
    connection.sendall(f"{head} HTTP/1.1\r\nHost: x\r\n".encode() + rest)
    return connection


def upload(server, answer):
    return send(
        server, "POST /verify?disks=3", b"Content-Length: %d\r\n\r\n" % len(answer) + answer
    )


def response_on(connection):
    """The next response, and its body. The connection stays open."""
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        return response, response.read()


def problem_on(connection):
    with connection:
        response, body = response_on(connection)
    assert response.headers["Content-Type"] == "application/problem+json", response.status
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert json.loads(body)["status"] == response.status
    return json.loads(body)
