import json
import signal
import subprocess
from itertools import count, islice
from pathlib import Path

import numpy as np
import psutil
import pytest

import hanoi_service
from hanoi_service.cli import pool
from tests.servers import HANOI, wait_until

ROWS = [
    {"id": f"t{at}", "disks": 1 + at % 2, "reply": ["AC", "AB", "?", None][at % 4]}
    for at in range(40)
]
NDJSON = "".join(json.dumps(row) + "\n" for row in ROWS) + "broken\n"


@pytest.mark.parametrize("format", ["json", "ndjson", "csv"])
def test_results_are_the_services_and_the_summary_is_for_people(hanoi, client, tmp_path, format):
    (file := tmp_path / "replies.txt").write_text(NDJSON, "utf-16")
    line = f"grade --answer-field reply --group-by disks --format {format}"
    run = hanoi(line, file)
    assert run == hanoi(line, stdin=NDJSON.encode())
    url = f"/grade?answer_field=reply&group_by=disks&format={format}"
    assert (run.status, run.out.strip()) == (
        0,
        client.post(url, data=NDJSON, buffered=True).text.strip(),
    )
    assert run.err == (
        "disks   rows  optimal  solved  unfinished  illegal  unread  problems  mean score\n"
        "1         20       10       0           0        0      10         0       0.500\n"
        "2         20        0       0          10        0      10         0       0.000\n"
        "(none)     1        0       0           0        0       0         1           -\n"
        "all       41       10       0          10        0      20         1       0.250\n"
    )


def test_several_cores_keep_the_order(hanoi, monkeypatch):
    monkeypatch.setattr(pool, "_SHARE_WEIGHT", 1000)
    line = "grade --answer-field reply --format json --jobs"
    assert hanoi(line, 2, stdin=NDJSON.encode()) == hanoi(line, 1, stdin=NDJSON.encode())


def test_a_class_of_files_whatever_they_are_called(hanoi, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answers = {
        "a.txt": "AB",
        "b.csv": "move,disk,from,to\n1,1,A,C\n",
        "c.json": '{"goal":"A","moves":[]}',
        "d\x1b[2J.jsonl": '{"from":"A","to":"C"}',
    }
    for name, text in answers.items():
        Path(name).write_text(text)
    status, out, _ = hanoi("grade --disks 1", *answers, "gone.txt")
    assert status == 0
    assert [line.partition(". ")[0] for line in out.splitlines()] == [
        "a.txt: unfinished",
        "b.csv: optimal",
        "c.json: unfinished",
        "d\\x1b[2J.jsonl: optimal",
        "gone.txt: problem",
    ]
    for name, line in zip(answers, out.splitlines(), strict=False):
        assert hanoi("grade --disks 1", name).out == line + "\n"


def test_tables_are_joined_and_flags_are_their_defaults(hanoi, tmp_path):
    (first := tmp_path / "a.csv").write_text("id;moves\nx;AC\n")
    (second := tmp_path / "b.json").write_text('[{"id":"y","moves":"AB"}]')
    lines = hanoi("grade --disks 1 --format ndjson", first, second).out.splitlines()
    assert [(one["row"], one["id"]) for one in map(json.loads, lines)] == [(1, "x"), (2, "y")]


def test_rows_with_another_answer_field_are_not_taken_for_one_answer(hanoi, tmp_path):
    (file := tmp_path / "replies.jsonl").write_text('{"completion":"A -> C"}\n' * 2)
    assert hanoi("grade --disks 1", file).out.count("Name the answer's in answer_field") == 2


def test_a_file_that_cannot_be_used_is_refused_before_any_result(hanoi, tmp_path):
    (good := tmp_path / "a.jsonl").write_text('{"disks":1,"moves":"AC"}')
    (answer := tmp_path / "b.txt").write_text("A -> C")
    for other, cure in ((answer, "--disks 3"), (tmp_path / "gone", "No such file")):
        status, out, err = hanoi("grade --format csv", good, other)
        assert (status, out) == (2, "") and cure in err


def test_no_worker_outlives_the_command(tmp_path):
    (file := tmp_path / "rows.jsonl").write_text('{"disks":1,"moves":"AC"}\n' * 20_000)
    command = [HANOI, "grade", file, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        process.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))


def test_ctrl_c_does_not_reach_a_worker_that_is_starting(tmp_path):
    (file := tmp_path / "rows.jsonl").write_text('{"disks":1,"moves":"AC"}\n' * 4500)
    command = [HANOI, "grade", file, "--jobs", "2"]
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, **heed) as process:
        children = psutil.Process(process.pid).children
        wait_until(lambda: len(children()) > 2)  # the first is multiprocessing's own
        children()[1].send_signal(signal.SIGINT)
        assert b"4,500" in process.stderr.read() and process.wait() == 0


def test_one_answer_on_standard_input_is_sent_to_verify(hanoi):
    assert "use hanoi verify" in hanoi("grade --disks 1", stdin=b"A -> C").err


def test_the_library_grades_lazily_and_as_the_service_does(client):
    endless = ({"id": at, "disks": np.int64(1), "moves": "AC"} for at in count())
    assert [one.id for one in islice(hanoi_service.grade(endless), 3)] == [0, 1, 2]
    rows = [*ROWS, {"reply": ""}]
    results = hanoi_service.grade(rows, answer_field="reply", group_by="disks")
    *graded, refused = results
    sent = client.post("/grade?answer_field=reply&group_by=disks", json=rows, buffered=True).json
    assert sent == {"results": [*map(dict, graded), refused.to_dict()], "summary": results.summary}
    assert (graded[0].shortest, graded[0].solved, graded[0].problem) == (1, True, None)
    assert (refused.outcome, refused.score, list(refused.problem.errors)) == (None, None, ["disks"])
    with pytest.raises(hanoi_service.InputError, match="iterable of dicts"):
        hanoi_service.grade("replies.jsonl")
