"""How long a solution takes, for programs and for people."""

from decimal import Decimal

from hanoi_service.writing.names import decimal

_PLACES = 27  # nine significant digits of the shortest time: one move at 1e18 a second
_SECOND = 10**_PLACES
_YEAR = _SECOND * 31_557_600  # 365.25 days
_UNITS = {
    "trillion years": _YEAR * 10**12,
    "billion years": _YEAR * 10**9,
    "million years": _YEAR * 10**6,
    "thousand years": _YEAR * 1000,
    "year": _YEAR,
    "day": _SECOND * 86_400,
    "hour": _SECOND * 3_600,
    "minute": _SECOND * 60,
    "second": _SECOND,
    "millisecond": _SECOND // 1000,
    "microsecond": _SECOND // 10**6,
    "nanosecond": _SECOND // 10**9,
}
_PAST_TRILLIONS = _YEAR * 10**15


def duration(moves: int, rate: Decimal) -> tuple[str, str]:
    """The seconds as a plain decimal, cut off after 27 places, and the time in words."""
    numerator, denominator = rate.as_integer_ratio()
    time = moves * denominator * _SECOND // numerator
    digits = decimal(time).zfill(_PLACES + 1)
    seconds = f"{digits[:-_PLACES]}.{digits[-_PLACES:]}".rstrip("0").removesuffix(".")
    return seconds, _in_words(time)


def _in_words(time: int) -> str:
    if time >= _PAST_TRILLIONS:
        mantissa, exponent = f"{Decimal(time // _YEAR):.2e}".split("e+")
        return f"about {mantissa} × 10^{exponent} years"
    for name, unit in _UNITS.items():
        if time >= unit:
            amount = float(f"{time / unit:.3g}")
            if amount == 1000:  # rounding has made it one of the next larger unit
                return "about " + _in_words(1000 * unit).removeprefix("about ")
            about = "" if round(amount * 100) * unit == time * 100 else "about "
            plural = "" if amount == 1 or name.endswith("s") else "s"
            return f"{about}{amount:g} {name}{plural}"
    return "less than a nanosecond" if time else "no time at all"
