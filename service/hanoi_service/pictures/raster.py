"""Drawings as PNG or GIF, painted by Pillow with its own font, so that all machines agree."""

import threading
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import TypeAlias

import numpy as np
from cachetools import LRUCache, cached
from PIL import GifImagePlugin, Image, ImageColor, ImageDraw, ImageFont

from hanoi_service.errors import InputError
from hanoi_service.pictures.shapes import (
    ACCENT,
    DISKS,
    EDGE,
    INK,
    PAPER,
    Box,
    Drawing,
    Polygon,
    Shape,
    Text,
)
from hanoi_service.yielding import give_way

_Area: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom, in pixels
_Mask: TypeAlias = tuple[_Area, Image.Image]  # how much of each pixel in the area a shape covers

_SCALE = 2  # pixels of a PNG or a GIF for each of an SVG's
_MOST_PIXELS = 1280 * 720
_OVERSAMPLING = 3  # Pillow smooths no edges, so shapes are drawn this much larger, and reduced
_BOLD_STROKE = 0.02  # ems. The font has one weight.
_CACHE_BYTES, _ENTRY_BYTES = 4 * 2**20, 1024
_NO_CHARACTER = "\uffff"

# Milliseconds. A long solution plays faster, and the start and the end stay for a while.
_SLOWEST_MOVE, _FASTEST_MOVE, _WHOLE_RUN, _PAUSE = 1000, 300, 40_000, 2000
_FOREVER = 0
_KEEP_PREVIOUS = 1  # GIF's disposal method
_UNCHANGED = 255  # the transparent index, which the palette leaves free
_TRAILER = b";"

_font = lru_cache(maxsize=32)(ImageFont.load_default)


def check_font(names: Iterable[str]) -> None:
    for name in names:
        if lacking := next((character for character in name if _is_lacking(character)), None):
            raise InputError(
                f"The font of PNG and GIF has no '{lacking}' (U+{ord(lacking):04X}), which is in "
                f"'{name}'. Use names in plain ASCII, or SVG, which takes any.",
                "peg_names",
            )


def png(drawing: Drawing) -> bytes:
    file = BytesIO()
    painted(drawing).save(file, "PNG", compress_type=zlib.Z_RLE)  # the best for flat colours
    return file.getvalue()


def gif(frames: list[Drawing]) -> bytes:
    """Pillow's `save_all` keeps every frame in memory and never gives way.

    So the file is put together from Pillow's parts, and each frame holds only what has changed.
    """
    image = _indexed(painted(frames[0]))
    parts = GifImagePlugin.getheader(image, info={"loop": _FOREVER})[0]
    parts += GifImagePlugin.getdata(image, duration=_PAUSE, disposal=_KEEP_PREVIOUS)
    pace = max(min(_WHOLE_RUN // len(frames), _SLOWEST_MOVE), _FASTEST_MOVE)
    for before, after in pairwise(frames):
        duration = _PAUSE if after is frames[-1] else pace
        parts += GifImagePlugin.getdata(
            *_changes(before, after),
            duration=duration,
            disposal=_KEEP_PREVIOUS,
            transparency=_UNCHANGED,
        )
    return b"".join(parts) + _TRAILER


def painted(drawing: Drawing, area: _Area | None = None) -> Image.Image:
    """The drawing, or only an area of it."""
    scale = _scale(drawing)
    left, top, right, bottom = area or (
        0,
        0,
        int(drawing.width * scale),
        int(drawing.height * scale),
    )
    image = Image.new("RGB", (right - left, bottom - top), PAPER)
    for shape in drawing.shapes:
        (x, y, _, _), mask = _mask(shape, scale)
        image.paste(shape.colour, (x - left, y - top), mask)
        give_way()
    return image


def _scale(drawing: Drawing) -> float:
    return min(_SCALE, sqrt(_MOST_PIXELS / drawing.width / drawing.height))


def _changes(before: Drawing, after: Drawing) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels of the shapes that came or went, and where their image stands."""
    areas = [_mask(shape, _scale(after))[0] for shape in {*before.shapes} ^ {*after.shapes}]
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    x, y = min(lefts), min(tops)
    whole = painted(after, (x, y, max(rights), max(bottoms)))
    image = Image.new("P", whole.size, _UNCHANGED)
    for left, top, right, bottom in areas:
        part = left - x, top - y, right - x, bottom - y
        image.paste(_indexed(whole.crop(part)), part)
    return image, (x, y)


def _indexed(image: Image.Image) -> Image.Image:
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    give_way()
    return indexed


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends that smooth edges have. One palette keeps frames alike."""
    blends = [(INK, PAPER, 24), (ACCENT, PAPER, 12), (EDGE, PAPER, 4), (PAPER, PAPER, 1)]
    for disk in DISKS:
        blends += [(disk, PAPER, 3), (disk, INK, 4)]
    ramps = [
        np.linspace(ImageColor.getrgb(colour), ImageColor.getrgb(other), steps, endpoint=False)
        for colour, other, steps in blends
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(np.vstack(ramps).round(), axis=0).astype(np.uint8).tobytes())
    return palette


def _bytes_of(mask: _Mask) -> int:
    return mask[1].width * mask[1].height + _ENTRY_BYTES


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
    return (x + left, y + top, x + right, y + bottom), image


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
    return (left, top, right, bottom), large.reduce(_OVERSAMPLING)


@lru_cache(maxsize=256)
def _is_lacking(character: str) -> bool:
    """Pillow has no way to ask. It draws one and the same box for all that the font lacks."""
    drawn, box = (_mask(Text(c, 0, 0, 20), 1)[1] for c in (character, _NO_CHARACTER))
    return drawn == box
