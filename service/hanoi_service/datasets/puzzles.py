"""/puzzles."""

import secrets

from hanoi_service.core.solvers import Solver
from hanoi_service.datasets import limits
from hanoi_service.datasets import puzzles_schema as schemas
from hanoi_service.datasets.dataset import Dataset, TaskWording
from hanoi_service.datasets.sampling import Wanted
from hanoi_service.errors import InputError
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.naming import answer_form_of
from hanoi_service.questions.operation import operation
from hanoi_service.questions.paging import Window
from hanoi_service.questions.puzzle_builder import PuzzleBuilder
from hanoi_service.writing.notation import AnswerForm
from hanoi_service.yielding import in_turns, reserve

_KIND_BYTES = 300  # beside its start and its goal
_KINDS_A_TURN = 100
_LIST_MARKS = frozenset("[]'\"\\\t")


@operation(schemas.PuzzlesInput, schemas.PuzzleSetSchema, "positions", schemas.RandomPuzzleSchema)
def puzzles(arguments: Arguments, solver: Solver) -> Listing:
    """Make random puzzles

    They are drawn evenly wherever they can be listed, and may repeat unless they are `distinct`. A
    larger `size` begins with the same ones. A row with an answer added is a row for /grade.
    """
    format = arguments.get("format", "json")
    dataset = dataset_of(arguments, solver, format)
    rows = dataset.rows(format)
    window = Window(0, rows.total, rows.total, rows.total, 1)
    return Listing("puzzles", rows, window, format, "hanoi-puzzles", {"seed": str(dataset.seed)})


def dataset_of(arguments: Arguments, solver: Solver, format: str | None = None) -> Dataset:
    seed = arguments["seed"] if "seed" in arguments else secrets.randbits(48)
    size = arguments.get("size", 10)
    limits.check_rows(size, len(arguments.get("disks", ())) or 1, format)
    kinds = _kinds(arguments)
    form = answer_form_of(arguments, kinds[-1].pegs, kinds[-1].disks)
    _check_form(form, kinds[0].disks)
    wording = TaskWording(form, _form_columns(arguments), arguments.get("include", ()))
    return Dataset(kinds, seed, size, wording, solver)


def _kinds(arguments: Arguments) -> list[Wanted]:
    """One for each number of disks."""
    if "disks" not in arguments:  # pos or goal tells it
        return [_wanted(arguments)]
    counts = arguments["disks"]
    reserve(sum(_KIND_BYTES + 2 * disks for disks in counts[1:]))
    return [_wanted(arguments | {"disks": disks}) for disks in in_turns(counts, _KINDS_A_TURN)]


def _wanted(arguments: Arguments) -> Wanted:
    has_start, is_any_goal = _fixes_start(arguments), arguments.get("goals") == "any"
    if is_any_goal and (given := sorted(arguments.keys() & {"goal", "to"})):
        raise InputError(f"{given[0]} names one goal. Leave it out, or goals=any.", *given)
    # With any goal, a tower may start on the last peg too.
    puzzle = PuzzleBuilder(arguments | {"to": "A"} if is_any_goal else arguments).puzzle()
    limits.check_reach(puzzle.disks, puzzle.pegs, puzzle.rules)
    return Wanted(
        puzzle.disks,
        puzzle.pegs,
        puzzle.rules,
        goal=None if is_any_goal else puzzle.goal,
        distances=arguments.get("distance"),
        distinct=arguments.get("distinct", False),
        start=puzzle.start if has_start else None,
        split=arguments.get("split"),
    )


def _fixes_start(arguments: Arguments) -> bool:
    if "from" in arguments and "pos" in arguments:
        raise InputError("from and pos both name the start. Give only one.", "from", "pos")
    return "from" in arguments or "pos" in arguments


def _check_form(form: AnswerForm, fewest_disks: int) -> None:
    notation = form.notation
    if "_" in notation.slots:
        raise InputError("{_} is for reading only: a task cannot ask for it.", "notation")
    if notation.disk_names and not fewest_disks:
        raise InputError("With no disks there is nothing to name. Begin at 1.", "disk_names")
    for field, names in ("peg_names", notation.peg_names), ("disk_names", notation.disk_names):
        if form.is_list and not _LIST_MARKS.isdisjoint("".join(names)):
            detail = "In a list, a name cannot hold a square bracket, quote, backslash or tab."
            raise InputError(detail, field)


def _form_columns(arguments: Arguments) -> dict[str, str | int]:
    """The parameters that the tasks follow, so that a row's answer is read as it was asked for."""
    columns: dict[str, str | int] = {}
    if notation := arguments.get("notation"):
        columns["notation"] = notation
    if "peg_names" in arguments:
        columns["peg_names"] = ",".join(arguments["peg_names"])
    elif notation == "list" or (notation and "peg_base" in arguments):
        # A list always has it, since its numbers alone may not show where they begin.
        columns["peg_base"] = arguments.get("peg_base", 0)
    if "disk_names" in arguments:
        columns["disk_names"] = ",".join(arguments["disk_names"])
    return columns
