"""One pass through a problem's steps: rightly or by a mistake, in full or rounding on the way."""

from collections.abc import Callable, Mapping
from decimal import Decimal, localcontext
from typing import Any, NamedTuple

from drill.core.family import Formula, Mistake, Step
from drill.core.memo import Memo
from drill.core.part import Part
from drill.core.precision import Rounding, significant
from drill.core.values import Value, apply
from drill.notation.rounding import WORKING, rounded


class Route(NamedTuple):
    """One way through the steps."""

    mistake: Mistake | None = None
    spelling: tuple[tuple[str, int], ...] = ()  # which sign or numbering, by step
    pins: tuple[tuple[str, Value], ...] = ()  # answers that replace computed parts
    until: str | None = None  # the last step to run
    swaps: tuple[tuple[str, Value], ...] = ()  # values that replace givens or steps


RIGHT = Route()
_NONE: dict[Any, Any] = {}


class Runner:
    """`parts` may be filled after the first run, since only a route with pins reads it."""

    def __init__(
        self, steps: list[Step], places: Mapping[str, int], parts: Mapping[str, Part]
    ) -> None:
        self._steps, self._places, self._parts = steps, places, parts
        self._kept_places: dict[Rounding, dict[str, int | None]] = {}

    def run(
        self,
        start: Mapping[str, Any],
        route: Route,
        rounding: Rounding | None,
        memo: Memo,
        right: Mapping[str, Any] | None = None,
        number: Callable[[int], Any] = Decimal,
        work: Callable[[str, Formula, Mapping[str, Any]], Any] | None = None,
        steps: list[Step] | None = None,
    ) -> dict[str, Any]:
        """A step that the route does not reach takes its value from the `right` run."""
        values, until = dict(start), route.until
        reached, once, work = {until}, memo.call, work or memo.work
        swaps = spelling = pinned = replacements = misread = _NONE
        if route.swaps:
            values.update(swaps := dict(route.swaps))
            reached.update(swaps)
        if route.spelling:
            reached.update(spelling := {name: i for name, i in route.spelling if i})
        if route.pins:
            reached.update(pinned := {self._parts[id].step: id for id, _ in route.pins})
        if route.mistake:
            replacements, misread = route.mistake.replacements, route.mistake.misread
        kept = self._kept(rounding) if rounding else _NONE

        with localcontext(WORKING):
            for name, formula in misread.items():
                values[name] = work(name, formula, values)
                reached.add(name)
            for step in steps or self._steps:
                name, formula = step.name, step.formula
                if formula.function in replacements:
                    formula = replacements[formula.function]
                elif right and name not in reached and reached.isdisjoint(formula.inputs):
                    values[name] = right[name]
                    continue
                if name in formula.inputs:
                    values[name] = work(name, step.formula, values)
                value = swaps[name] if name in swaps else work(name, formula, values)
                if step.kind and type(value) is not Decimal:
                    value = once(_without_ints, value, number)
                if step.kind and name in spelling:
                    spellings = once(step.kind.spellings, value)
                    value = spellings[spelling[name] % len(spellings)]
                if rounding and name in kept:
                    value = _rounded(value, kept[name], rounding.figures)
                if name in pinned:
                    value = self._pinned(step, value, route)
                values[name] = value
                if right and value is not right[name]:
                    reached.add(name)
                if name == until:
                    break
        return values

    def _kept(self, rounding: Rounding) -> dict[str, int | None]:
        """The places of each step that is rounded, or None if it goes by figures."""
        if rounding not in self._kept_places:
            self._kept_places[rounding] = {
                step.name: self._places_kept(step, rounding)
                for step in self._steps
                if (not step.kind.exact if step.kind else not rounding.only_parts)
            }
        return self._kept_places[rounding]

    def _places_kept(self, step: Step, rounding: Rounding) -> int | None:
        if rounding.shift is None:
            return None
        own = step.places if step.kind is None else None
        return max(
            (self._places[step.name] if own is None else own) + rounding.shift, rounding.at_least
        )

    def _pinned(self, step: Step, value: Value, route: Route) -> Value:
        for id, answer in route.pins:
            part = self._parts[id]
            if part.step == step.name:
                i = part.index
                answer = answer if part.scale == 1 else apply(lambda x: x / step.scale, answer)
                value = answer if i is None else (*value[:i], answer, *value[i + 1 :])
        return value


def _without_ints(value: Value, number: Callable[[int], Any]) -> Value:
    return apply(lambda x: number(x) if type(x) is int else x, value)


def _rounded(value: Any, places: int | None, figures: int) -> Any:
    """Round the computed numbers in a step's value. A `Given` is not one.

    A value that rounding leaves alone is returned itself, so later steps find it in the memo.
    """
    result: Any
    if type(value) is Decimal and places is not None:
        result = rounded(value, places, figures)
    elif type(value) is Decimal:
        # Nobody rounds a count, and `rounded` would take a tiny factor for zero.
        is_kept = value == value.to_integral_value() or value.adjusted() < -18
        result = value if is_kept else significant(value, figures)
    elif isinstance(value, tuple):
        result = getattr(value, "_make", tuple)([_rounded(x, places, figures) for x in value])
    else:
        return value
    return value if result == value else result
