import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from hanoi_service.catalog import HOMES, operation_named
from hanoi_service.questions.loading import parameters
from tests.servers import HANOI


@pytest.mark.parametrize(
    "url",
    [
        "/count?disks=64&rate=1e9&include=per_disk",
        "/solve?pos=CBBAA&include=plan&per_page=5",
        "/moves?disks=64&page=7",
        "/moves?disks=15&from=B&to=A&format=ndjson",
        "/moves?disks=4&format=csv&include=pos,why",
        "/moves?disks=4&format=txt&notation=triple",
        "/position?disks=3&after=4",
        "/locate?disks=3&at=BBC",
        "/hint?pos=120&peg_base=0",
        "/puzzles?disks=5&seed=1",
        "/puzzles?disks=5&seed=1&format=csv",
        "/calls?disks=3&format=ndjson",
        "/trace?disks=3&include=stack",
    ],
)
def test_a_format_gives_what_the_service_sends(hanoi, client, url):
    name, query = url[1:].split("?")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in parse_qsl(query)]
    is_json = "format" not in query
    run = hanoi(name, *flags, *["--format", "json"] * is_json)
    assert run == (0, client.get(url).text + "\n" * is_json, "")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("count --disks 64", "18446744073709551615 moves\nabout 585 billion years"),
        ("count --disks 2 --pegs 5 --include per_disk", "presumed the fewest"),
        ("count --disks 2 --include sizes", "a tower of 2: 3 moves, 3 seconds"),
        ("count --disks 10000 --rules adjacent", "0000 moves\n"),
        ("solve --disks 8 --include plan", "from A to B\n... and 155 more."),
        ("moves --disks 2", "1. Move disk 1 from A to B\n2. Move disk 2 from A to C\n3. Move"),
        ("position --disks 3 --after 4", "A:\nB: 2 1\nC: 3\nNext: Move disk 1 from B to A\n"),
        ("locate --disks 3 --at BBC", "After 4 moves\n"),
        ("locate --disks 3 --at BBB", "Not on the way\n"),
        ("hint --pos [[3,2],[1],[]]", "Move disk 1 from B to C. The goal is 7 moves away."),
        ("hint --pos CC", "It is solved."),
        ("hint --pos BA --goal AB --pegs 9", "not known"),
        ("puzzles --disks 1 --distance 0 --seed 1", "d1-s1-n1: C to C in 0 moves\n"),
        ("calls --disks 1", "1. hanoi(1, A, C, B) makes move 1\n2.   hanoi(0, A, B, C)\n"),
        ("trace --disks 1 --include stack", "base\n    open: hanoi(1, A, C, B)\n"),
    ],
)
def test_the_default_is_for_people(hanoi, line, shown):
    status, out, _ = hanoi(line)
    assert status == 0 and shown in out


@pytest.mark.parametrize(
    ("answer", "status", "shown"),
    [
        ("AB AC BC", 0, "Solved in 3 moves, the fewest possible."),
        ("AC CB AC BC", 0, "The shortest solution has 3.\nThe first detour is move 1."),
        ("AB", 1, "Unfinished after 1 move, with 2 to go."),
        ("AB\nAB", 1, "larger-on-smaller, move 2, line 2: Disk 2 cannot go on disk 1"),
        ("", 1, "no-moves"),
        ('{"goal":"CA","moves":["AC"]}', 1, "Unfinished"),
    ],
)
def test_verify_exits_with_its_verdict(hanoi, tmp_path, answer, status, shown):
    (file := tmp_path / "answer.txt").write_text(answer, "utf-16")
    piped = hanoi("verify --disks 2", stdin=answer.encode())
    assert piped == hanoi("verify --disks 2", file)
    assert piped.status == status and shown in piped.out


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("count", "add disks"),
        ("count --disk 3", "Did you mean --disks?"),
        ("moves --disks 3 --page-size=5", "Did you mean --per-page?"),
        ("count 3", "--disks 3"),
        ("count --disks 3 --disks 4", "twice"),
        ("count --disks 3 --format csv", "only --format json"),
        ("moves --disks 3 --format jsonl", "Did you mean ndjson?"),
        ("position --disks 3", "Add the parameter after"),
        ("verify nowhere.txt --disks 3", "nowhere.txt: No such file"),
        ("verify a.txt --disks 3 b.txt", "hanoi grade"),
        ("verify a.txt --disks 3 -x", "no flag -x"),
        ("count --disks", "See hanoi count --help."),
        ("", "See hanoi --help."),
    ],
)
def test_bad_input_exits_with_2_and_one_line(hanoi, line, cure):
    status, out, err = hanoi(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and cure in err


@pytest.mark.parametrize("operation", list(map(operation_named, HOMES)), ids=lambda one: one.name)
def test_help_lists_every_parameter(hanoi, capsysbinary, operation):
    with pytest.raises(SystemExit):
        hanoi(f"{operation.name} --help")
    shown = capsysbinary.readouterr().out.decode()
    assert all(f"--{name.replace('_', '-')}" in shown for name in parameters(operation.input))


@pytest.mark.parametrize("interrupted", [False, True])
def test_an_endless_listing_ends_quietly(interrupted):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test run in the background would hand down that Ctrl-C is ignored.
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([HANOI, "moves", "--disks", "64"], **pipes, **heed) as process:
        assert process.stdout.readline() == b"1. Move disk 1 from A to B\n"
        if interrupted:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 130 * interrupted)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("count --disks 3 >/dev/full", 2, "No space"),
        ("--help >/dev/full", 2, "No space"),
        ("count --disks 3 >&-", 2, "output is closed"),
        ("verify --disks 3 <&-", 2, "input is closed"),
        ("grade <&-", 2, "input is closed"),
        ("count 2>/dev/full", 2, ""),
        ("grade --format ndjson </dev/null 2>&-", 0, ""),
    ],
)
def test_a_stream_that_is_full_or_closed(line, status, said):
    if "full" in line and not Path("/dev/full").exists():
        pytest.skip("There is no /dev/full")
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        ["sh", "-c", f'"$0" {line}', HANOI], env=buffered, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", bool(said))
    assert said in done.stderr


def test_verify_exits_with_its_verdict_though_nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    command = [HANOI, "verify", "--disks", "3", "--moves", "A -> C"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_is_quiet_while_the_command_loads():
    program = """
import sys
class Interrupter:
    def find_spec(name, *rest):
        if name == "marshmallow":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter)
from hanoi_service.cli.main import main
sys.exit(main())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize(
    "puzzle", ["--disks 64", "--disks 30 --pegs 5", "--pos CAB --rules cyclic"]
)
def test_a_count_loads_no_numpy_pictures_or_grader(puzzle):
    program = "import sys; from hanoi_service.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", program, "count", *puzzle.split()]
    words = subprocess.run(command, capture_output=True, text=True).stdout.replace(".", " ").split()
    assert "solving" in words
    assert {"numpy", "PIL", "pictures", "reading", "grading", "batches"}.isdisjoint(words)


def test_help_lists_the_main_parameters_first(hanoi, capsysbinary):
    with pytest.raises(SystemExit):
        hanoi("moves --help")
    flags = re.findall(r"^  --([\w-]+)", capsysbinary.readouterr().out.decode(), re.MULTILINE)
    assert flags[:5] == ["disks", "pos", "page", "per-page", "format"]
