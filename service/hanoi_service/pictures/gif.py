"""Drawings as an animation.

Pillow's `save_all` keeps every frame in memory and never gives way. So the file is put together
here from Pillow's parts, a frame at a time, and each holds only the area that has changed.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from PIL import GifImagePlugin, Image, ImageColor

from hanoi_service.pictures import raster
from hanoi_service.pictures.board import Board, Frame
from hanoi_service.pictures.colours import ACCENT, DISKS, EDGE, INK, PAPER
from hanoi_service.yielding import give_way

# Milliseconds. A long solution plays faster, and the start and the end stay for a while.
_SLOWEST_MOVE, _FASTEST_MOVE, _WHOLE_RUN, _PAUSE = 1000, 300, 40_000, 2000
_FOREVER = 0
_KEEP_PREVIOUS = 1  # GIF's disposal method


def animation(board: Board, frames: Sequence[Frame], scale: float) -> bytes:
    return b"".join(_parts(board, frames, scale))


def _parts(board: Board, frames: Sequence[Frame], scale: float) -> Iterator[bytes]:
    pace = max(min(_WHOLE_RUN // len(frames), _SLOWEST_MOVE), _FASTEST_MOVE)
    previous = None
    for index, drawing in enumerate(map(board.frame, frames)):
        if previous:
            area = raster.area_of({*previous.shapes} ^ {*drawing.shapes}, scale)
        else:
            area = raster.whole(drawing, scale)
        image = raster.painted(drawing, scale, area)
        image = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
        give_way()
        if not previous:
            yield from GifImagePlugin.getheader(image, info={"loop": _FOREVER})[0]
        duration = pace if 0 < index < len(frames) - 1 else _PAUSE
        yield from GifImagePlugin.getdata(
            image, area[:2], duration=duration, disposal=_KEEP_PREVIOUS
        )
        previous = drawing
    yield b";"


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
