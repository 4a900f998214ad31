"""Which rows are asked for, and the links to the rest."""

from typing import Any, NamedTuple

from hanoi_service.errors import InputError
from hanoi_service.questions.fields import Whole
from hanoi_service.questions.puzzle import PuzzleInput, PuzzleQuestion
from hanoi_service.writing.results import Big
from hanoi_service.writing.values import Puzzle

DEFAULT_PER_PAGE, MAX_PER_PAGE = 100, 10_000
ABOUT_PER_PAGE = "Rows on a page. Default: 100."
ABOUT_FORMAT = "Default: what `Accept` asks for, or else `json`. All but `json` are streams."


class Window(NamedTuple):
    """The rows from index `start` up to `stop`. It is empty past the end."""

    start: int
    stop: int
    total: int
    per_page: int | None  # None on a stream that is not one page
    page: int | None  # None where the request gave `start`

    @property
    def size(self) -> int:
        return self.stop - self.start

    @property
    def pages(self) -> int:
        return -(-self.total // (self.per_page or 1))

    def members(self, puzzle: dict[str, Any], **more: Any) -> dict[str, Any]:
        """What a page of JSON begins with."""
        return {
            "puzzle": puzzle,
            "count": str(self.total),
            **more,
            "page": self.page and str(self.page),
            "per_page": self.per_page,
            "pages": str(self.pages),
        }

    def links(self, url: str) -> dict[str, str | None]:
        """Links that count as the request did: by page, or by row."""
        url = f"{url}&per_page={self.per_page}&{'page' if self.page else 'start'}="
        if self.page:
            here, step, last = self.page, 1, self.pages
        else:
            here, step = self.start + 1, self.per_page or 1
            last = max(self.total - (self.total - here) % step, min(self.total, 1))
        return {
            "first": url + "1",
            "prev": f"{url}{max(min(here - step, last), 1)}" if here > 1 else None,
            "next": f"{url}{here + step}" if here < last else None,
            "last": f"{url}{last}" if last else None,
        }

    def limit_cells(self, disks: int, most: int, include: str) -> None:
        """Rows that grow with the disks are held to a number of disks per page."""
        if self.per_page and self.per_page * disks > most:
            raise InputError(
                f"With include={include}, per_page × disks is at most {most:,}. "
                f"Use per_page={most // disks} or less.",
                "per_page",
            )


class ListQuestion(PuzzleQuestion, frozen=True, kw_only=True):
    page: int | None = None
    per_page: int | None = None
    start: int | None = None
    limit: int | None = None

    def window(self, total: int) -> Window:
        """The rows that are asked for, among so many."""
        page, start, limit, is_stream = self.page, self.start, self.limit, self.format != "json"
        if page and start:
            raise InputError("page and start both say where to begin. Give one.", "page", "start")
        per_page, first = self.per_page, start - 1 if start else 0
        if page or per_page or not is_stream:
            if limit:
                cure = "Give only one of them" if is_stream else "Use per_page, or format=ndjson"
                detail = f"limit is for streams, and this asks for a page. {cure}."
                raise InputError(detail, "limit")
            limit = per_page = per_page or DEFAULT_PER_PAGE
            if not start:
                page = page or 1
                first = (page - 1) * per_page
        return Window(
            first, max(first, min(first + (limit or total), total)), total, per_page, page
        )


class ListInput(PuzzleInput):
    page = Whole("The page, from 1. On a stream, it means that one page.", 1)
    per_page = Whole(f"{ABOUT_PER_PAGE} On a stream, it means one page.", 1, MAX_PER_PAGE)
    start = Whole("The number of the first row, from 1, in place of `page`.", 1)
    limit = Whole("The most rows in a stream. Default: all.", 1)


class PageLinksSchema:
    """GET links to other pages, relative to the host."""

    first: str
    prev: str | None
    next: str | None
    last: str | None


class PageSchema:
    """A page of a long list.

    Attributes:
        count: The number of rows on all pages.
        page: This page, or null where the request gave `start`.
        per_page: The most rows on a page.
        pages: The number of pages.
    """

    puzzle: Puzzle
    count: Big
    page: Big | None
    per_page: int
    pages: Big
    links: PageLinksSchema
