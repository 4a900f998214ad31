"""The endpoints. A view is a few lines that join a schema to the core."""

from service.api import answers, questions
from service.api.endpoint import Endpoint
from service.api.replies import MEDIA_TYPES
from service.api.views import grading, positions, recursion, solving
from service.notation.rows import OBJECT_ENDS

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
