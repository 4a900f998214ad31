"""Grading, beside reasoning-gym."""

from functools import partial

from load import meters
from load.comparing import HEADER, compare
from load.meters import output_of

GYM_PYTHON = ".venv/gym/bin/python"


def run(service, plain, scratch):
    print(HEADER)

    def download(options):
        return service.get(f"/moves?disks=20&{options}").text

    triples = download("format=txt&notation=triple")
    moves = (line.strip("[]").split(",") for line in triples.split())
    sentences = (f"Move disk {d} from Peg {int(a) + 1} to Peg {int(b) + 1}\n" for d, a, b in moves)
    (gym_answer := scratch / "sentences").write_text("".join(sentences))

    def gym():
        return float(output_of(GYM_PYTHON, meters.HERE / "gym.py", "time", gym_answer))

    for work, text, target in [
        ("`Move disk 1 from Peg 1 to Peg 2`", gym_answer.read_text(), 2),
        ("JSON triples", f"[{','.join(triples.split())}]", None),
        ("NDJSON", download("format=ndjson"), None),
        ("CSV", download("format=csv"), None),
        ("numbered sentences", download("format=txt"), None),
    ]:
        (answer := scratch / "answer").write_text(text)
        ours = partial(meters.graded_per_second, service, "disks=20", answer)
        compare(f"Grading 20 disks, {work}", ours, "reasoning-gym", gym, "M moves/s", target)
    print("\n" + output_of(GYM_PYTHON, meters.HERE / "gym.py", "check", service.url), end="")
