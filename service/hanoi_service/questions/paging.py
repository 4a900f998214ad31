"""Which rows are asked for, and the links to the rest."""

from typing import Any, NamedTuple

from hanoi_service.errors import InputError
from hanoi_service.questions.loading import Arguments

DEFAULT_PER_PAGE = 100


class Window(NamedTuple):
    """The rows from index `start` up to `stop`. It is empty past the end."""

    start: int
    stop: int
    total: int
    per_page: int | None  # None on a stream that is not one page
    page: int | None  # None where the request gave `start`

    @staticmethod
    def of(arguments: Arguments, total: int) -> "Window":
        is_stream = arguments.get("format", "json") != "json"
        page, start, limit = arguments.get("page"), arguments.get("start"), arguments.get("limit")
        if page and start:
            raise InputError("page and start both say where to begin. Give one.", "page", "start")
        if is_stream and not page and "per_page" not in arguments:
            first = start - 1 if start else 0
            stop = min(first + limit, total) if limit else total
            return Window(first, max(first, stop), total, None, None)
        if limit:
            cure = "Give only one of them" if is_stream else "Use per_page, or format=ndjson"
            raise InputError(f"limit is for streams, and this asks for a page. {cure}.", "limit")
        per_page = arguments.get("per_page", DEFAULT_PER_PAGE)
        if start:
            first = start - 1
        else:
            page = page or 1
            first = (page - 1) * per_page
        return Window(first, max(first, min(first + per_page, total)), total, per_page, page)

    @property
    def size(self) -> int:
        return self.stop - self.start

    @property
    def pages(self) -> int:
        return -(-self.total // (self.per_page or 1))

    def members(self) -> dict[str, Any]:
        page = self.page and str(self.page)
        return {"page": page, "per_page": self.per_page, "pages": str(self.pages)}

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
