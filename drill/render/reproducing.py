"""Working that a reader can redo: each line gives its result from the numbers that it shows.

A solution carries full precision, so √1.490 may stand beside 1.220. Each line is therefore worked
as a reader would work it, and one that misses its result is set again with more digits.
"""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache

from drill.errors import Unreadable
from drill.notation.mathml import MATH
from drill.notation.reading import worked
from drill.notation.rounding import rounded

MAX_GUARD = 4

_RELATION = re.compile(r"(=|\\approx)")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_RESULT = re.compile(rf" ?\(?{_NUMBER.pattern}(, {_NUMBER.pattern})*\)?[,. ]*")
_ARITHMETIC = re.compile(r"([-+\d.,/^(){} ]|\\(frac|sqrt|ln|exp|cdot|left|right)\b)+")
_BOLD = re.compile(r"\\mathbf\{([^{}]*)\}")


def reproduced(render: Callable[[int], str], places: int) -> str:
    """The Markdown of `render(0)`, where `render(n)` gives operands `n` more digits."""
    versions = [MATH.split(render(0))]

    def formula(i: int) -> str:
        for guard in range(MAX_GUARD + 1):
            if guard == len(versions):
                versions.append(MATH.split(render(guard)))
            if len(versions[guard]) != len(versions[0]):
                return versions[0][i]
            if checked := _checked(versions[guard][i], places):
                return checked
        return versions[MAX_GUARD][i]  # the result lies on a half, which these digits all but reach

    return "".join(formula(i) if i % 2 else text for i, text in enumerate(versions[0]))


@lru_cache(maxsize=1024)
def _checked(formula: str, places: int) -> str | None:
    """The formula as it should stand, or None if its numbers miss a result."""
    kept: list[str] = []
    for clause in formula[2:-2].split(r"\quad"):
        if kept and "exactly" in clause and _repeats(clause, kept[-1]):
            kept[-1] += clause.rpartition(r"\right)")[2]
        elif (settled := _settled(clause, places)) is None:
            return None
        else:
            kept.append(settled)
    return formula[:2] + r"\quad".join(kept) + formula[-2:]


def _repeats(exact: str, clause: str) -> bool:
    """Whether the working is already the exact value, as in `√11 ≈ 3.317`."""
    working = "".join(_RELATION.split(clause)[-3:-2])
    return re.findall(r"[\d.]*\d|sqrt", exact) == re.findall(r"[\d.]*\d|sqrt", working)


def _settled(clause: str, places: int) -> str | None:
    """A chain of equalities, with ≈ before a result that its rounded numbers only come near."""
    *sides, result = _RELATION.split(clause)
    if not sides or not _RESULT.fullmatch(bare := _BOLD.sub(r"\1", result)):
        return clause
    shown = [Decimal(number) for number in _NUMBER.findall(bare)]
    # A result that is given as exact has dropped its zeros.
    least = places if sides[-1] == "=" else 0
    for values in _worked(sides[::2], shown):
        for value, target in zip(values, shown, strict=True):
            if rounded(value, max(least, len(f"{target:f}".partition(".")[2]))) != target:
                return None
            if value != target:
                sides[-1] = r"\approx"
    return "".join([*sides, result])


def _worked(sides: list[str], shown: list[Decimal]) -> Iterator[tuple[Decimal, ...]]:
    """The value of each side that is all arithmetic, and long enough to hold a rounded number."""
    for side in sides:
        if re.search(r"[\d.]{4}", side) and _ARITHMETIC.fullmatch(side):
            try:
                yield worked(side, (len(shown),) * (len(shown) > 1), shown)
            except Unreadable:
                continue
