"""Records what a released service answers: `python -m tests.released.record URL < paths.txt`.

It adds the paths to answers.json, and never replaces a record: those are promises to users.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

ANSWERS = Path(__file__).with_name("answers.json")


def fingerprint(path, body):
    """A seed promises its puzzles, to whose rows later releases may add fields."""
    if path.startswith("/puzzles") and "format=" not in path:
        rows = json.loads(body)["puzzles"]
        body = json.dumps([[row["pos"], row["goal"], row["count"]] for row in rows]).encode()
    return sha256(body).hexdigest()[:24]


def main(url):
    answers = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}
    for path in sys.stdin.read().split():
        with urlopen(url + path) as response:
            answers.setdefault(path, fingerprint(path, response.read()))
    ANSWERS.write_text(json.dumps(answers, indent=0) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
