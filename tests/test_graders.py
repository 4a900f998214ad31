"""A pool of graders, with tasks that misbehave."""

import os
import re
import subprocess
import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from hanoi_service.errors import InputError
from hanoi_service.graders import GraderPool, Overrun

pytestmark = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
KEPT = []


def shout(body, write):
    write(b"".join(body).upper())
    return os.getpid()


def backtrack(body, write):
    re.fullmatch("(a+)+b", "a" * 100)


def keep(size, body, write):
    KEPT.append(b"x" * size)
    return os.getpid()


def refuse(body, write):
    raise InputError("No.", "moves")


def die(body, write):
    psutil.Process().kill()


@pytest.fixture
def pool():
    with closing(GraderPool(1, 400 * 10**6)) as pool:
        yield pool


def test_a_body_and_an_output_larger_than_a_pipe_pass_whole(pool):
    output = []
    grader = pool.submit(shout, [b"abc" * 20_000] * 50, output.append).outcome()
    assert grader != os.getpid() and b"".join(output) == b"ABC" * 1_000_000


def test_a_refusal_leaves_the_grader_ready_though_its_body_was_not_read(pool):
    grader = pool.submit(shout).outcome()
    with pytest.raises(InputError) as refusal:
        pool.submit(refuse, [b"x" * 60_000] * 10).outcome()
    assert refusal.value.errors == {"moves": ["No."]}
    assert pool.submit(shout).outcome() == grader


@pytest.mark.parametrize(
    ("task", "seconds", "error"),
    [
        (backtrack, 0.1, Overrun),
        pytest.param(partial(keep, 500 * 10**6), 0, Overrun, marks=on_linux),
        (die, 0, ChildProcessError),
    ],
)
def test_a_death_fails_only_its_own_job(pool, task, seconds, error):
    failing, following = pool.submit(task, seconds=seconds), pool.submit(shout)
    with pytest.raises(error):
        failing.outcome()
    assert following.outcome()


@on_linux
def test_a_grader_that_has_grown_is_replaced(pool):
    grown = pool.submit(partial(keep, 200 * 10**6)).outcome()
    assert pool.submit(shout).outcome() != grown and not psutil.pid_exists(grown)


def test_the_library_starts_none_and_no_grader_runs_the_main_module(tmp_path):
    (script := tmp_path / "unguarded.py").write_text(
        "import hanoi_service as hanoi, psutil\n"
        "list(hanoi.grade([{'moves': 'AC'}] * 3000, disks=1))\n"
        "print(len(psutil.Process().children()))\n"
        "client = hanoi.create_app().test_client()\n"
        "print(client.post('/verify?disks=1', data='AC').json['outcome'])\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("0\noptimal\n", "")
