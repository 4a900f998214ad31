"""What all long lists share: a range of rows, as a page or a stream."""

from marshmallow import Schema

from hanoi_service.questions import members
from hanoi_service.questions.fields import Whole
from hanoi_service.questions.puzzle import AboutPuzzleSchema, PuzzleInput

MAX_PER_PAGE = 10_000

ABOUT_PER_PAGE = "Rows on a page. Default: 100."
ABOUT_FORMAT = "Default: what `Accept` asks for, or else `json`. All but `json` are streams."


class ListInput(PuzzleInput):
    page = Whole("The page, from 1. On a stream, it means that one page.", 1)
    per_page = Whole(f"{ABOUT_PER_PAGE} On a stream, it means one page.", 1, MAX_PER_PAGE)
    start = Whole("The number of the first row, from 1, in place of `page`.", 1)
    limit = Whole("The most rows in a stream. Default: all.", 1)


class PageLinksSchema(Schema):
    first = members.text("The first page.")
    prev = members.text("The page before.", null=True)
    next = members.text("The page after.", null=True)
    last = members.text("The last page.", null=True)


class PageSchema(AboutPuzzleSchema):
    count = members.big("The number of rows on all pages.")
    page = members.big("This page, or null where the request gave `start`.", null=True)
    per_page = members.small("The most rows on a page.")
    pages = members.big("The number of pages.")
    links = members.one(PageLinksSchema, "GET links, relative to the host.")
