from decimal import Decimal

import pytest

from hanoi_service.solving.duration import duration

YEAR = 31_557_600


@pytest.mark.parametrize(
    ("moves", "rate", "seconds", "text"),
    [
        (0, "1", "0", "no time at all"),
        (1, "1", "1", "1 second"),
        (7, "2", "3.5", "3.5 seconds"),
        (1, "3", "0." + "3" * 27, "about 333 milliseconds"),
        (1023, "1", "1023", "about 17.1 minutes"),
        (1, "1e18", "0.000000000000000001", "less than a nanosecond"),
        (10, "1e-9", "10000000000", "about 317 years"),
        (2**64 - 1, "1", "18446744073709551615", "about 585 billion years"),
        (2**64 - 1, "1e9", "18446744073.709551615", "about 585 years"),
        (9999, "1e4", "0.9999", "about 1 second"),
        (999 * YEAR, "1", str(999 * YEAR), "999 years"),
        (10**9 * YEAR - 1, "1", str(10**9 * YEAR - 1), "about 1 billion years"),
        (10**15 * YEAR - 1, "1", str(10**15 * YEAR - 1), "about 1.00 × 10^15 years"),
        (2**100 - 1, "1", str(2**100 - 1), "about 4.02 × 10^22 years"),
    ],
)
def test_durations(moves, rate, seconds, text):
    assert duration(moves, Decimal(rate)) == (seconds, text)


def test_more_digits_than_python_converts_by_default():
    assert duration(10**5000, Decimal(1)) == ("1" + "0" * 5000, "about 3.17 × 10^4992 years")


def test_no_time_is_said_as_a_thousand_of_a_unit():
    for unit in (1, YEAR):
        for power in range(30):
            _, text = duration(9996 * unit * 10**power, Decimal("1e14"))
            assert "1000" not in text
