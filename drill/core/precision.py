"""How far honest rounding can move an answer. `docs/marking.md` states the rules.

A family's own precision decides which draws are fair and which options are printed, so codes and
seeds depend on `PLACES` and `FIGURES`, and neither may change. Marking builds on them in
`marking/`, and a bank may mark by a `Tolerance` instead.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, get_args

from drill.core.part import Part
from drill.core.values import Value, apply, entries
from drill.notation.rounding import WIDE, rounded, unit
from drill.solver.modes import Table

if TYPE_CHECKING:
    from drill.core.calculation import Calculation
    from drill.core.runner import Route


class Rounding(NamedTuple):
    """How a person rounds as they go: to the places asked plus `shift`, or by figures alone."""

    shift: int | None
    figures: int
    only_parts: bool = False
    at_least: int = -1
    table: Table = ""


@dataclass(slots=True)
class Range:
    """Bounds on each entry of a value, ends included."""

    low: tuple[Any, ...]
    high: tuple[Any, ...]

    @classmethod
    def around(cls, values: Sequence[Value], margin: Decimal | None) -> Self:
        is_list = isinstance(values[0], tuple)
        if margin is not None and not is_list:
            return cls((WIDE.subtract(min(values), margin),), (WIDE.add(max(values), margin),))
        columns = list(zip(*map(entries, values), strict=True)) if is_list else [values]
        if margin is None:
            return cls(tuple(map(min, columns)), tuple(map(max, columns)))
        return cls(
            tuple([WIDE.subtract(min(column), margin) for column in columns]),
            tuple([WIDE.add(max(column), margin) for column in columns]),
        )

    def __contains__(self, value: Value) -> bool:
        if not isinstance(value, tuple):
            return bool(self.low[0] <= value <= self.high[0])
        return all(a <= x <= b for a, x, b in zip(self.low, entries(value), self.high, strict=True))

    def meets(self, other: Self) -> bool:
        bounds = zip(self.low, self.high, other.low, other.high, strict=True)
        return all(a <= d and c <= b for a, b, c, d in bounds)


def margin(places: int, coarse: bool = False) -> Decimal:
    """One unit of the last place, or half a unit of the place before it."""
    return 5 * unit(places) if coarse else unit(places)


def significant(number: Decimal, figures: int) -> Decimal:
    return rounded(number, -200, figures)


class Precision(Protocol):
    # Whether there is a coarse range, which earns part of the credit.
    lenient: ClassVar[bool]
    # Whether, in a fair draw, mistakes keep clear of the coarse range too.
    wary: ClassVar[bool]

    def ways(self, calculation: "Calculation") -> Sequence[Rounding]:
        """The roundings that must leave a count or a choice as it is."""

    def range(
        self, calculation: "Calculation", part: Part, routes: Sequence["Route"], coarse: bool
    ) -> Range | None:
        """Of a numeric part over these routes. The coarse range holds the fine one."""


def _results(
    calculation: "Calculation",
    part: Part,
    routes: Iterable["Route"],
    ways: tuple[Rounding | None, ...],
) -> list[Value]:
    return [
        outcome[part.id]
        for route in routes
        for outcome in calculation.outcomes(route, ways)
        if outcome
    ]


class Places:
    """Every step is rounded to the places asked, which suits statistics."""

    lenient: ClassVar[bool] = True
    wary: ClassVar[bool] = True

    def ways(self, calculation: "Calculation") -> Sequence[Rounding]:
        return _by_places(calculation.fewest_places, coarse=True)

    def range(
        self, calculation: "Calculation", part: Part, routes: Sequence["Route"], coarse: bool
    ) -> Range | None:
        ways = (None, *_by_places(calculation.fewest_places, coarse))
        values = _results(calculation, part, routes, ways)
        return Range.around(values, margin(part.places, coarse)) if values else None


@cache
def _by_places(fewest: int, coarse: bool) -> tuple[Rounding, ...]:
    ways = [Rounding(0, 3), Rounding(0, 3, only_parts=True)]
    # Whatever is asked, people also carry three or four places, and may land on the other side.
    ways += [Rounding(0, 2, at_least=places) for places in (3, 4) if places > fewest]
    if coarse:
        ways += [Rounding(-1, 2), Rounding(-1, 2, only_parts=True)]
    return tuple(ways)


_CAREFUL = (Rounding(None, 5), Rounding(None, 4))
_CARELESS = (*_CAREFUL, Rounding(None, 3))
_TABLES = tuple(Rounding(None, 6, table=way) for way in get_args(Table) if way)
# Where near numbers cancel, rounding moves the key by more than these, and is a fault.
_CAREFUL_DRIFT, _CARELESS_DRIFT = Decimal("0.005"), Decimal("0.02")


class Figures:
    """Every step is rounded to significant figures, which compound interest needs."""

    lenient: ClassVar[bool] = True
    wary: ClassVar[bool] = False

    def ways(self, calculation: "Calculation") -> Sequence[Rounding]:
        return (*_CAREFUL, *_TABLES * calculation.family.uses_table)

    def range(
        self, calculation: "Calculation", part: Part, routes: Sequence["Route"], coarse: bool
    ) -> Range | None:
        ways, drift = (_CARELESS, _CARELESS_DRIFT) if coarse else (_CAREFUL, _CAREFUL_DRIFT)
        values = []
        for route in routes:
            for key in _results(calculation, part, [route], (None,)):
                paths = _results(calculation, part, [route], ways)
                values += [key, apply(lambda x: significant(x, 4), key)]
                values += [value for value in paths if _within(value, key, drift)]
                if coarse:
                    values.append(apply(lambda x: rounded(x, part.places - 1), key))
        if calculation.family.uses_table:
            values += _results(calculation, part, routes, _TABLES)
        return Range.around(values, unit(part.places)) if values else None


def _within(value: Value, key: Value, share: Decimal) -> bool:
    pairs = zip(entries(value), entries(key), strict=True)
    return all(abs(x - y) <= share * abs(y) for x, y in pairs)


@dataclass(frozen=True)
class Tolerance:
    """A bank's own rule: within so much of the key, or within that share of it."""

    amount: Decimal
    relative: bool
    lenient: ClassVar[bool] = False
    wary: ClassVar[bool] = False

    def __str__(self) -> str:
        return f"{self.amount.scaleb(2):f}%" if self.relative else f"{self.amount:f}"

    def ways(self, calculation: "Calculation") -> Sequence[Rounding]:
        return ()

    def range(
        self, calculation: "Calculation", part: Part, routes: Sequence["Route"], coarse: bool
    ) -> Range | None:
        values = [
            apply(end, key)
            for key in _results(calculation, part, routes, (None,))
            for end in (
                lambda x: x - self._room(x),
                lambda x: x + self._room(x),
                lambda x: rounded(x, part.places),
            )
        ]
        return Range.around(values, None) if values else None

    def _room(self, key: Decimal) -> Decimal:
        return self.amount * abs(key) if self.relative else self.amount


PLACES, FIGURES = Places(), Figures()
