"""Plain Flask views to measure the service against."""

from itertools import repeat

from flask import Flask, Response, jsonify, request

app = Flask(__name__)

LINE = b'{"move":"10000000000000000000","disk":1,"from":"A","to":"C"}\n'
CHUNK_LINES = 8192


@app.get("/healthz")
@app.get("/bare")
def bare():
    return '{"count":"18446744073709551615"}'


@app.get("/constant")
def constant():
    """All that the server and the socket allow: one chunk, over and over."""
    return Response(repeat(LINE * CHUNK_LINES, request.args.get("limit", type=int) // CHUNK_LINES))


@app.get("/textbook")
def textbook():
    moves = []

    def hanoi(n, source, target, spare):
        if n:
            hanoi(n - 1, source, spare, target)
            moves.append({"move": str(len(moves) + 1), "disk": n, "from": source, "to": target})
            hanoi(n - 1, spare, target, source)

    hanoi(request.args.get("disks", type=int), "A", "C", "B")
    return jsonify(moves=moves)
