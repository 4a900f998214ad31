import pytest
from marshmallow import ValidationError

from hanoi_service.core.puzzle import RawMove
from hanoi_service.questions.naming import DISK_NAMES, PEG_NAMES
from hanoi_service.writing.notation import parse_notation

NUMBERS = ("1", "2", "3")


@pytest.mark.parametrize(
    ("text", "names", "disk_base", "line"),
    [
        ("sentence", None, 1, "16. Move disk 5 from A to C"),
        (" Arrow ", None, 1, "16: 1 -> 3"),
        ("pair", ("L", "M", "R"), 1, "L R"),
        ("triple", None, 0, "[4,0,2]"),
        ("{to}←{from} ({disk}, {disk})\t{move} ", None, 1, "C←A (5, 5)\t16 "),
        (
            '{"disk":{disk}} %s \\1 {0} {{to}} {disk!r}',
            None,
            1,
            '{"disk":5} %s \\1 {0} {C} {disk!r}',
        ),
        ("{from}{to}", ("{to}", "%d", "\\1"), 1, "{to}\\1"),
        ("{disk}{from}{to}", NUMBERS, 1, "513"),
        ("{move}{from}{disk}", None, 1, "16A5"),
    ],
)
def test_lines(text, names, disk_base, line):
    assert parse_notation(text, 3, names, disk_base).line(16, RawMove(5, 0, 2)) == line


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("sentense", None, "Use sentence, arrow"),
        ("{_} {source}", None, "Use sentence, arrow"),
        ("{to}" + "x" * 197, None, "at most 200"),
        ("{from}\n{to}", None, "one line"),
        ("{from}\u2028{to}", None, "one line"),
        ("{from}\ud800{to}", None, "one line"),
        ("\ufeff{from} {to}", None, "control character"),
        ("<Answer>{from} {to}", None, "whole reply"),
        ("{from} <{to}>", ("a", "think", "c"), "whole reply"),
        ("[{to}] {from}", ("a", "THINK", "c"), "whole reply"),
        ("{move}{disk} {to}", None, "run together"),
        ("{move}0{disk} {to}", None, "run together"),
        ("{move}{to}{disk}", NUMBERS, "run together"),
        ("{to}{disk}", ("p1", "p12", "p3"), "run together"),
        ("{from}{to}", ("a", "aa", "b"), "look the same"),
        ("{from} {to}", ("a", "a a", "b"), "look the same"),
    ],
)
def test_what_could_not_be_read_back_is_refused(text, names, message):
    with pytest.raises(ValueError, match=message):
        parse_notation(text, 3, names)


def test_some_templates_only_read_and_some_only_write():
    reading, writing = parse_notation("{_} {disk} {to}", 3), parse_notation("{disk}", 3)
    reading.check_readable()
    writing.check_writable()
    with pytest.raises(ValueError, match="reading only"):
        reading.check_writable()
    with pytest.raises(ValueError, match="needs"):
        writing.check_readable()


def test_peg_names():
    assert PEG_NAMES.parse("left, middle ,右") == ("left", "middle", "右")
    assert PEG_NAMES.parse(["a b", "c", "d"]) == ("a b", "c", "d")


def test_disk_names():
    names = DISK_NAMES.parse("small, {to} ,大")
    assert names == ("small", "{to}", "大")
    assert (
        parse_notation("{move}{disk} {to}", 3, None, 1, names).line(7, RawMove(2, 0, 2))
        == "7{to} C"
    )
    for given in ([], "a,A", "a,,b", ",".join(map(str, range(1001)))):
        with pytest.raises(ValidationError, match="name"):
            DISK_NAMES.parse(given)


@pytest.mark.parametrize(
    ("text", "pegs", "disks", "message"),
    [
        ("<{disk}> {to}", None, ("a", "b", "c", "answer"), "whole reply"),
        ("{move}{disk} {to}", None, ("1", "11"), "run together"),
        ("{disk}{to}", ("bc", "c", "d"), ("a", "ab"), "run together"),
    ],
)
def test_disk_names_that_could_not_be_read_back_are_refused(text, pegs, disks, message):
    with pytest.raises(ValueError, match=message):
        parse_notation(text, 3, pegs, 1, disks)


@pytest.mark.parametrize(
    "given", ["a,b", ["a,b", "c", "d"], "a,,b", "a,A,b", "a,b\nc,d", "a,b," + "c" * 41]
)
def test_bad_peg_names(given):
    with pytest.raises(ValidationError, match="name"):
        PEG_NAMES.parse(given)
