"""The endpoints. A view is a few lines that join a schema to the core."""

from hanoi_service.web import answers, questions
from hanoi_service.web.endpoint import Endpoint
from hanoi_service.web.replies import MEDIA_TYPES
from hanoi_service.web.views import grading, positions, recursion, solving
from hanoi_service.writing.rows import OBJECT_ENDS

_STEPWISE = tuple(OBJECT_ENDS)

ENDPOINTS = [
    Endpoint("/count", solving.count, questions.CountQuestion, answers.Count),
    Endpoint("/solve", solving.solve, questions.SolveQuestion, answers.Summary),
    Endpoint(
        "/moves", solving.moves, questions.MovesQuestion, answers.MovePage, tuple(MEDIA_TYPES)
    ),
    Endpoint("/position", positions.position, questions.PositionQuestion, answers.Position),
    Endpoint("/locate", positions.locate, questions.LocateQuestion, answers.Location),
    Endpoint("/hint", positions.hint, questions.PuzzleQuestion, answers.Hint),
    Endpoint(
        "/puzzles",
        positions.puzzles,
        questions.PuzzlesQuestion,
        answers.PuzzleSet,
        random_without="seed",
    ),
    Endpoint("/verify", grading.verify, questions.VerifyQuestion, answers.Verdict, takes_file=True),
    Endpoint("/calls", recursion.calls, questions.CallsQuestion, answers.CallPage, _STEPWISE),
    Endpoint("/trace", recursion.trace, questions.TraceQuestion, answers.StepPage, _STEPWISE),
]
