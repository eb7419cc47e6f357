"""An exact value as LaTeX, or as nothing where that tells a reader no more than its decimal."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Any

from drill.notation.rounding import WIDE, WORKING, in_full

# With more digits than these, an exact value is harder to read and to check than its decimal.
_FRACTION_DIGITS = 5
_DIGITS = 7
_LONGEST = 56
_LARGEST_ROOT = 999
# A fraction of 32 digits in all agrees with a number to 42 by chance once in ten billion.
_TERMS, _AGREEMENT = 10**16, Decimal("1e-42")


def recognized(x: Decimal) -> str | None:
    """The exact form of a 50-digit decimal whose square is a fraction, or None for any other.

    Most keys are such, and then need no sympy, which takes longer than the rest of a solution.
    """
    if x.adjusted() < -25:
        return "0"
    square = WORKING.multiply(x, x)
    ratio = Fraction(square).limit_denominator(max(_TERMS // (int(x.copy_abs()) + 1), 1))
    top, bottom = ratio.as_integer_ratio()
    error = WIDE.subtract(WORKING.divide(top, bottom), square).copy_abs()
    if x.adjusted() > 15 or error > WORKING.multiply(square, _AGREEMENT):
        return None
    under = top * bottom
    for root in range(1, _LARGEST_ROOT + 1):
        if not under % root and (whole := isqrt(under // root)) ** 2 * root == under:
            return _multiple(Fraction(whole if x > 0 else -whole, bottom), root)
    return ""


@lru_cache(maxsize=256, typed=True)
def exact_latex(number: Any) -> str:
    """Of a sympy value."""
    import sympy

    factor, rest = number.as_coeff_Mul(rational=True)
    if number.is_Rational:
        return _multiple(Fraction(number.p, number.q), 1)
    if rest.is_Pow and rest.base.is_Integer and rest.exp is sympy.S.Half:
        return _multiple(Fraction(factor.p, factor.q), rest.base.p)
    # These are all printed, and counting them is far quicker than counting operations.
    ratios = (x for x in sympy.preorder_traversal(number) if x.is_Rational)
    if sum(len(str(n)) for x in ratios for n in (abs(x.p), x.q) if n > 2) > _DIGITS:
        return ""
    if number.count_ops() > 10 or number.has(sympy.Float, sympy.exp):
        return ""
    text = str(sympy.latex(number, ln_notation=True))
    return _if_short(text, _DIGITS) if len(text) <= _LONGEST else ""


def _multiple(factor: Fraction, root: int) -> str:
    """A fraction times the square root of a whole number."""
    top, bottom = factor.as_integer_ratio()
    if root == 1 and len((decimal := in_full(WORKING.divide(top, bottom))).partition(".")[2]) <= 6:
        return decimal
    if root > _LARGEST_ROOT or max(abs(top), bottom) >= 10**_DIGITS:
        return ""
    surd = rf"\sqrt{{{root}}}" * (root > 1)
    size = surd if surd and abs(top) == 1 else f"{abs(top)}{surd}"
    size = size if bottom == 1 else rf"\frac{{{size}}}{{{bottom}}}"
    return _if_short("-" * (top < 0) + size, _DIGITS if surd else _FRACTION_DIGITS)


def _if_short(text: str, digits: int) -> str:
    return text if sum(map(str.isdigit, text)) <= digits else ""
