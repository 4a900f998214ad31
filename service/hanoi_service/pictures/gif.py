"""Drawings as an animation.

Pillow's `save_all` keeps every frame in memory and never gives way. So the file is put together
here from Pillow's parts, a frame at a time, and each holds only what has changed.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from PIL import GifImagePlugin, Image, ImageColor

from hanoi_service.pictures import raster
from hanoi_service.pictures.board import BoardLayout, Frame
from hanoi_service.pictures.colours import ACCENT, DISKS, EDGE, INK, PAPER
from hanoi_service.pictures.shapes import Drawing
from hanoi_service.yielding import give_way

# Milliseconds. A long solution plays faster, and the start and the end stay for a while.
_SLOWEST_MOVE, _FASTEST_MOVE, _WHOLE_RUN, _PAUSE = 1000, 300, 40_000, 2000
_FOREVER = 0
_KEEP_PREVIOUS = 1  # GIF's disposal method
_UNCHANGED = 255  # the transparent index, which the palette leaves free
_TRAILER = b";"


def animation(board: BoardLayout, frames: Sequence[Frame], scale: float) -> bytes:
    return b"".join(_parts(map(board.frame, frames), len(frames), scale))


def _parts(drawings: Iterator[Drawing], count: int, scale: float) -> Iterator[bytes]:
    first = next(drawings)
    image = _indexed(raster.painted(first, scale))
    give_way()
    yield from GifImagePlugin.getheader(image, info={"loop": _FOREVER})[0]
    yield from GifImagePlugin.getdata(image, duration=_PAUSE, disposal=_KEEP_PREVIOUS)
    pace = max(min(_WHOLE_RUN // count, _SLOWEST_MOVE), _FASTEST_MOVE)
    for number, (before, after) in enumerate(pairwise(chain([first], drawings)), 2):
        image, corner = _changes(before, after, scale)
        give_way()
        duration = pace if number < count else _PAUSE
        yield from GifImagePlugin.getdata(
            image, corner, duration=duration, disposal=_KEEP_PREVIOUS, transparency=_UNCHANGED
        )
    yield _TRAILER


def _changes(before: Drawing, after: Drawing, scale: float) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels of the shapes that came or went, and where their image stands."""
    areas = [raster.area_of(shape, scale) for shape in {*before.shapes} ^ {*after.shapes}]
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    x, y = min(lefts), min(tops)
    painted = raster.painted(after, scale, (x, y, max(rights), max(bottoms)))
    image = Image.new("P", painted.size, _UNCHANGED)
    for left, top, right, bottom in areas:
        part = left - x, top - y, right - x, bottom - y
        image.paste(_indexed(painted.crop(part)), part)
    return image, (x, y)


def _indexed(image: Image.Image) -> Image.Image:
    give_way()
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends that smooth edges have. One palette keeps frames alike."""
    blends = [(INK, PAPER, 24), (ACCENT, PAPER, 12), (EDGE, PAPER, 4), (PAPER, PAPER, 1)]
    for disk in DISKS:
        blends += [(disk, PAPER, 3), (disk, INK, 4)]
    colours = dict.fromkeys(
        _blend(colour, other, step / steps)
        for colour, other, steps in blends
        for step in range(steps)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(colours))
    return palette


def _blend(colour: str, other: str, part: float) -> bytes:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return bytes(round(ours + (theirs - ours) * part) for ours, theirs in pairs)
