"""The colours of the player's light theme."""

from math import cos, radians, sin

PAPER = "#ffffff"
INK = "#1b2130"
EDGE = "#c3c5c9"
ACCENT = "#3451c7"

# In OKLCH. All disks are equally light, so their numbers read equally well, in grey too.
_LIGHTNESS, _CHROMA, _FIRST_HUE, _HUES = 0.78, 0.115, 32, 243
_SHADES = 32
# Björn Ottosson's matrices: from Oklab to the cones' cube roots, and from the cones to linear sRGB.
_TO_CONES = ((1, 0.39634, 0.21580), (1, -0.10556, -0.06385), (1, -0.08948, -1.29149))
_TO_RGB = (
    (4.07674, -3.30771, 0.23097),
    (-1.26844, 2.60976, -0.34132),
    (-0.0042, -0.70342, 1.70761),
)


def _colour(hue: float) -> str:
    oklab = [_LIGHTNESS, _CHROMA * cos(radians(hue)), _CHROMA * sin(radians(hue))]
    cones = [root**3 for root in _times(_TO_CONES, oklab)]
    return "#" + bytes(map(_srgb, _times(_TO_RGB, cones))).hex()


def _times(matrix: tuple[tuple[float, ...], ...], vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _srgb(linear: float) -> int:
    """The sRGB curve. No disk is dark enough for its straight part."""
    return min(round(255 * (1.055 * float(linear ** (1 / 2.4)) - 0.055)), 255)


# From coral for the smallest disk to blue for the largest.
DISKS = tuple(_colour(_FIRST_HUE + _HUES * shade / (_SHADES - 1)) for shade in range(_SHADES))
