"""How long a solution takes, for programs and for people."""

from decimal import Decimal

from hanoi_service.writing.names import decimal

_PLACES = 27  # nine significant digits of the shortest time: one move at 1e18 a second
_SECOND = 10**_PLACES
_YEAR = _SECOND * 31_557_600  # 365.25 days
_UNITS = [
    (_YEAR * 10**12, "trillion years", ""),
    (_YEAR * 10**9, "billion years", ""),
    (_YEAR * 10**6, "million years", ""),
    (_YEAR * 10**3, "thousand years", ""),
    (_YEAR, "year", "s"),
    (_SECOND * 86_400, "day", "s"),
    (_SECOND * 3_600, "hour", "s"),
    (_SECOND * 60, "minute", "s"),
    (_SECOND, "second", "s"),
    (_SECOND // 10**3, "millisecond", "s"),
    (_SECOND // 10**6, "microsecond", "s"),
    (_SECOND // 10**9, "nanosecond", "s"),
]
_PAST_TRILLIONS = _YEAR * 10**15


def duration(moves: int, rate: Decimal) -> tuple[str, str]:
    """The seconds as a plain decimal, cut off after 27 places, and the time in words."""
    numerator, denominator = rate.as_integer_ratio()
    time = moves * denominator * _SECOND // numerator
    whole, fraction = divmod(time, _SECOND)
    seconds = f"{decimal(whole)}.{fraction:0{_PLACES}}".rstrip("0").removesuffix(".")
    return seconds, _in_words(time)


def _in_words(time: int) -> str:
    if time >= _PAST_TRILLIONS:
        mantissa, exponent = f"{Decimal(time // _YEAR):.2e}".split("e+")
        return f"about {mantissa} × 10^{exponent} years"
    for unit, name, plural in _UNITS:
        if time >= unit:
            amount = float(f"{time / unit:.3g}")
            about = "" if round(amount * 100) * unit == time * 100 else "about "
            return f"{about}{amount:g} {name}{'' if amount == 1 else plural}"
    return "less than a nanosecond" if time else "no time at all"
