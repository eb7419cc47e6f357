"""Rounding half away from zero, in decimal arithmetic."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import cache

# Calculations carry 50 digits, so their error stays far below the 25th decimal place.
WORKING = Context(prec=50)
WIDE = Context(prec=300, rounding=ROUND_HALF_UP)
_SETTLED = Decimal("1e-25")


@contextmanager
def working() -> Iterator[None]:
    """drill's own precision, whatever a script that imports it has set."""
    with localcontext(WORKING):
        yield


@cache
def unit(places: int) -> Decimal:
    """One unit of a decimal place."""
    return WIDE.scaleb(1, -places)


def settle(number: Decimal) -> Decimal:
    """Remove the error of working precision, so that (1/3) × 3 is 1 and a half is a half."""
    return WIDE.quantize(number, _SETTLED)


def rounded(number: Decimal, places: int, figures: int = 0) -> Decimal:
    """Round to `places`, or to more if that is needed to keep `figures` significant figures."""
    number = WIDE.quantize(number, _SETTLED)
    if not number:
        return WIDE.quantize(Decimal(0), unit(places))
    if figures and (needed := figures - 1 - number.adjusted()) > places:
        places = needed
    result = WIDE.quantize(number, unit(places))
    return result or result.copy_abs()


def decimals(number: Decimal) -> int:
    """How many decimal places it takes to write the number in full."""
    return len(in_full(number).partition(".")[2])


def in_full(number: Decimal) -> str:
    """Every digit, with no trailing zeros and no exponent."""
    return f"{WIDE.normalize(settle(number)) or Decimal(0):f}"
