"""/calls and /trace."""

from marshmallow import Schema

from hanoi_service.questions import members
from hanoi_service.questions.fields import OneOf, SomeOf, Whole
from hanoi_service.questions.paging_schema import ABOUT_FORMAT, ListInput, PageSchema
from hanoi_service.recursion.tree import EVENTS
from hanoi_service.writing.row_source import OBJECT_ENDS


class CallsInput(ListInput):
    format = OneOf(ABOUT_FORMAT, tuple(OBJECT_ENDS))
    move = Whole("Begin where this move is made, in place of `start`.", 1)


class TraceInput(CallsInput):
    include = SomeOf("`stack` adds the open calls, outermost first.", ("stack",))


class _FrameSchema(Schema):
    call = members.big("The call's number, from 1.")
    n = members.small("How many disks it moves.")
    source = members.peg("The peg that they leave.")
    target = members.peg("The peg that they reach.")
    spare = members.peg("The third peg.")
    depth = members.small("How many calls are open, this one included.")


class CallSchema(_FrameSchema):
    move = members.big("The number of the move that it makes, or null where n is 0.", null=True)


class CallPageSchema(PageSchema):
    calls = members.many(CallSchema, "The calls on this page.")


class StepSchema(_FrameSchema):
    step = members.big("The step's number, from 1.")
    event = members.text("What the call does.", enum=list(EVENTS))
    moves_made = members.big("How many moves have been made after this step.")
    stack = members.many(
        CallSchema, "With `include=stack`, the open calls, outermost first.", optional=True
    )


class StepPageSchema(PageSchema):
    steps = members.many(StepSchema, "The steps on this page.")
