"""Shapes as pixels, drawn by Pillow with its own font, so that no machine draws them otherwise."""

import threading
import zlib
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFont

from hanoi_service.errors import InputError
from hanoi_service.pictures.colours import PAPER
from hanoi_service.pictures.shapes import Box, Drawing, Polygon, Shape, Text
from hanoi_service.yielding import give_way

Area: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

_OVERSAMPLING = 3  # Pillow smooths no edges, so shapes are drawn this much larger, and reduced
_BOLD_STROKE = 0.02  # ems. The font has one weight.
_CACHE_BYTES, _ENTRY_BYTES = 4 * 2**20, 1024
_NO_CHARACTER = "\uffff"


class _Mask(NamedTuple):
    """How much of each pixel in an area a shape covers."""

    area: Area
    image: Image.Image


def check_font(names: Iterable[str]) -> None:
    for name in names:
        if lacking := next((character for character in name if _is_lacking(character)), None):
            raise InputError(
                f"The font of PNG and GIF has no '{lacking}' (U+{ord(lacking):04X}), which is in "
                f"'{name}'. Use names in plain ASCII, or SVG, which takes any.",
                "peg_names",
            )


def png(drawing: Drawing, scale: float) -> bytes:
    file = BytesIO()
    image = painted(drawing, scale)
    give_way()
    image.save(file, "PNG", compress_type=zlib.Z_RLE)  # the best for flat colours
    return file.getvalue()


def painted(drawing: Drawing, scale: float, area: Area | None = None) -> Image.Image:
    """The drawing, or only an area of it."""
    give_way()
    left, top, right, bottom = area or (
        0,
        0,
        int(drawing.width * scale),
        int(drawing.height * scale),
    )
    image = Image.new("RGB", (right - left, bottom - top), PAPER)
    for shape in drawing.shapes:
        give_way()
        (x, y, _, _), mask = _mask(shape, scale)
        image.paste(shape.colour, (x - left, y - top), mask)
    return image


def area_of(shape: Shape, scale: float) -> Area:
    return _mask(shape, scale).area


def _bytes_of(mask: _Mask) -> int:
    return mask.image.width * mask.image.height + _ENTRY_BYTES


@cached(LRUCache(_CACHE_BYTES, _bytes_of), lock=threading.Lock())
def _mask(shape: Shape, scale: float) -> _Mask:
    return _text_mask(shape, scale) if isinstance(shape, Text) else _smooth_mask(shape, scale)


def _text_mask(shape: Text, scale: float) -> _Mask:
    size = shape.size * scale
    font, stroke = _font(size), size * _BOLD_STROKE * shape.bold
    edges = font.getbbox(shape.text, anchor="ms", stroke_width=ceil(stroke))
    left, top, right, bottom = map(round, edges)
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), shape.text, 255, font, "ms", stroke_width=stroke)
    x, y = round(shape.x * scale), round(shape.baseline * scale)
    return _Mask((x + left, y + top, x + right, y + bottom), image)


def _smooth_mask(shape: Box | Polygon, scale: float) -> _Mask:
    if isinstance(shape, Box):
        points = [(shape.left, shape.top), (shape.left + shape.width, shape.top + shape.height)]
    else:
        points = list(shape.points)
    xs, ys = [x * scale for x, _ in points], [y * scale for _, y in points]
    left, top, right, bottom = floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))
    large = Image.new("L", ((right - left) * _OVERSAMPLING, (bottom - top) * _OVERSAMPLING))
    points = [
        ((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in zip(xs, ys, strict=True)
    ]
    if isinstance(shape, Box):
        ImageDraw.Draw(large).rounded_rectangle(points, shape.radius * scale * _OVERSAMPLING, 255)
    else:
        ImageDraw.Draw(large).polygon(points, 255)
    return _Mask((left, top, right, bottom), large.reduce(_OVERSAMPLING))


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=256)
def _is_lacking(character: str) -> bool:
    """Pillow has no way to ask. It draws one and the same box for all that the font lacks."""
    drawn, box = (_mask(Text(c, 0, 0, 20, PAPER), 1).image for c in (character, _NO_CHARACTER))
    return drawn == box
