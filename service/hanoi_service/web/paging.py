"""Which rows a request asks for, and the links to the rest."""

from typing import Any, NamedTuple

from hanoi_service.web.arguments import Arguments
from hanoi_service.web.problems import Problem
from hanoi_service.web.replies import Headers

DEFAULT_PER_PAGE = 100
MAX_LINK_HEADER = 3000  # nginx's default buffer for all headers is 4 KB


class Window(NamedTuple):
    """The rows from index `start` up to `stop`. It is empty past the end."""

    start: int
    stop: int
    total: int
    per_page: int | None  # None on a stream that is not one page
    page: int | None  # None where the request gave `start`

    @staticmethod
    def of(arguments: Arguments, form: str, total: int) -> "Window":
        page, start, limit = arguments.get("page"), arguments.get("start"), arguments.get("limit")
        if page and start:
            raise Problem("page and start both say where to begin. Give one.", "page", "start")
        if form != "json" and not page and "per_page" not in arguments:
            first = start - 1 if start else 0
            stop = min(first + limit, total) if limit else total
            return Window(first, max(first, stop), total, None, None)
        if limit:
            cure = "Use per_page, or format=ndjson" if form == "json" else "Give only one of them"
            raise Problem(f"limit is for streams, and this asks for a page. {cure}.", "limit")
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

    def fields(self) -> dict[str, Any]:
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


def link_header(links: dict[str, str | None]) -> Headers:
    """All the links, or only `next` where they would be too long."""
    header = ", ".join([f'<{url}>; rel="{name}"' for name, url in links.items() if url])
    if len(header) > MAX_LINK_HEADER:
        header = f'<{links["next"]}>; rel="next"' if links["next"] else ""
    return [("Link", header)] if header else []
