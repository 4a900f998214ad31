"""Shapes as SVG. It uses no style sheet and no ids, so it can stand inside any page or slide."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from hanoi_service.pictures.shapes import PAPER, Box, Drawing, Polygon, Shape

CORNER = 8  # the radius of the paper

_FONTS = "Inter, Helvetica, Arial, sans-serif"


def image(drawing: Drawing, style: str = "") -> str:
    width, height, shapes, description = drawing
    return document(width, height, description, elements(shapes), style)


def document(width: int, height: int, title: str, content: str, style: str = "") -> str:
    """It brings its own paper, so that it reads the same on a dark page."""
    styled = f' style="{style}"' if style else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" text-anchor="middle"'
        f"{styled}><title>{escape(title)}</title>"
        f'<rect width="{width}" height="{height}" rx="{CORNER}" fill="{PAPER}"/>{content}</svg>'
    )


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


@lru_cache(maxsize=4096)
def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        x, y, width, height, radius = map(_number, shape[:5])
        size = f'width="{width}" height="{height}" rx="{radius}"'
        return f'<rect x="{x}" y="{y}" {size} fill="{shape.colour}"/>'
    if isinstance(shape, Polygon):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
        return f'<polygon points="{points}" fill="{shape.colour}"/>'
    x, y, size = map(_number, (shape.x, shape.baseline, shape.size))
    font = f'font-size="{size}"' + ' font-weight="bold"' * shape.bold
    return f'<text x="{x}" y="{y}" {font} fill="{shape.colour}">{escape(shape.text)}</text>'


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
