"""A class: whose each file is, by the layout that a course site gave it, and which files count."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise, takewhile
from statistics import mode
from typing import NamedTuple
from unicodedata import normalize

from hanoi_service.batches.user_file import SOURCE, WEB_PAGE, UserFile

# A name, maybe LATE, a user's number, a submission's number and the file's own name. What was typed
# into Canvas has no submission's number, and a zip that was uploaded by itself has been unpacked.
_CANVAS = re.compile(
    r"""(?x) (?P<name> [^/]{1,200}? ) (?i: _late )? (?P<user> _[0-9]+ )
    _ (?: [0-9]+_ | (?= (?: text | link ) \.html ) )
    (?: [^/]+ \.zip/ (?: .*/ )? )? (?P<own> [^/]+ )"""
)
# Any path fits this. That of a file beside the folders gives no name.
_FOLDER_EACH = re.compile(r"(?sx) (?P<name> [^/]* (?=/) | ) (?P<user>) (?: .*/ )? (?P<own> .* )")
_MOST_NAMES, _LONGEST_PATH = 20, 1000


class FileName(NamedTuple):
    """A name that plain text files have.

    Attributes:
        name: Without its folders, or what Canvas puts before it.
        students: How many students have such a file. A file that is no student's counts as one.
    """

    name: str
    students: int


class RosterEntry(NamedTuple):
    """A file, or an empty folder."""

    file: UserFile
    student: str | None
    own_name: str  # empty for a folder
    counts: bool = False  # as an answer


class Roster:
    """The students and their files. `patterns` say which files count: with none, all do."""

    def __init__(self, found: list[UserFile], patterns: Sequence[str]) -> None:
        self._patterns = list(map(_comparable, patterns))
        self._entries = list(map(self._matched, _with_students(found)))
        self.by_student: dict[str | None, list[RosterEntry]] = {}  # only files
        # The files that count, and one entry of each student with none.
        self.rows: list[RosterEntry] = []
        counts = Counter(entry.student for entry in self._entries if entry.counts)
        for entry in self._entries:
            student = entry.student
            if entry.counts or (student and not counts[student] and student not in self.by_student):
                self.rows.append(entry)
            if student:
                self.by_student.setdefault(student, []).extend([entry] if entry.own_name else [])
        self.with_several = [student for student in self.by_student if counts[student] > 1]

    @property
    def needs_patterns(self) -> bool:
        """Whether a student has several kinds of file, so that not all can be answers."""
        suffixes = (
            {one.file.suffix for one in self.by_student[name]} for name in self.with_several
        )
        return not self._patterns and any(len(kinds) > 1 for kinds in suffixes)

    @property
    def file_names(self) -> list[FileName]:
        owners: dict[str, dict[object, str]] = defaultdict(dict)
        for file, student, name, _ in self._entries:
            if name and not file.kind:
                owners[_comparable(name)][student or file.name] = name
        commonest = sorted(owners.values(), key=len, reverse=True)[:_MOST_NAMES]
        return [FileName(mode(spellings.values()), len(spellings)) for spellings in commonest]

    def _matched(self, entry: RosterEntry) -> RosterEntry:
        """Source or a web page is plain text, if a pattern names its extension."""
        file = entry.file
        if file.is_folder or not self._patterns:
            return entry._replace(counts=not file.is_folder)
        matching = [pattern for pattern in self._patterns if _matches(entry, pattern)]
        is_named = file.suffix and any(pattern.endswith(file.suffix) for pattern in matching)
        if is_named and file.kind in (SOURCE, WEB_PAGE):
            file = file._replace(kind=None)
        return entry._replace(file=file, counts=bool(matching))


def _matches(entry: RosterEntry, pattern: str) -> bool:
    if "/" in pattern:
        return fnmatchcase(_comparable(f"/{entry.file.name}"), f"*/{pattern.lstrip('/')}")
    name = _comparable(entry.own_name)
    # A name may hold brackets. In one that is not UTF-8, a backslash may end a folder's name.
    return name == pattern or fnmatchcase(f"\\{name}", f"*\\{pattern}")


def _with_students(found: list[UserFile]) -> list[RosterEntry]:
    """A student is the first folder below those that all share, or else is named as by Canvas."""
    names = pairwise(sorted({file.name for file in found}))
    filled = {"/", *(name for name, after in names if name[-1:] == "/" and after.startswith(name))}
    files = [file for file in found if file.name not in filled]
    levels = map(set, zip(*(file.name.split("/")[:-1] for file in files), strict=False))
    shared = len([*takewhile(lambda folders: len(folders) == 1, levels)])
    paths = [file.name.split("/", shared)[-1] for file in files]
    layout = _CANVAS if all(map(_CANVAS.fullmatch, paths)) else _FOLDER_EACH
    return [
        RosterEntry(file, named["name"] + named["user"] or None, named["own"])
        for file, named in zip(files, map(layout.fullmatch, paths), strict=True)
        if named
    ]


def _comparable(name: str) -> str:
    """macOS writes an accent apart from its letter. Joining them is slow for thousands in a row."""
    return normalize("NFC", name[-_LONGEST_PATH:]).lower()
