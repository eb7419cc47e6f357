"""A family's steps on one set of givens, run in each of the ways that drill needs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal, localcontext
from functools import cache, cached_property
from itertools import product
from typing import Any, TypeAlias

from drill.core.family import Family, Formula, Mistake, Step
from drill.core.memo import Memo
from drill.core.part import Part
from drill.core.planning import parts_of, planned
from drill.core.precision import Precision, Range, Rounding
from drill.core.runner import RIGHT, Route, Runner
from drill.core.values import Value, agree, apply, entries, shape
from drill.errors import DrillError, Undefined
from drill.notation.numbers import Given, exact
from drill.notation.rounding import WORKING, settle, working
from drill.solver.arithmetic import as_float
from drill.solver.modes import Mode, NoClosedForm, running

# A value for each part.
Outcome: TypeAlias = dict[str, Value]


_NONE: dict[Any, Any] = {}
__all__ = ["RIGHT", "Calculation", "Outcome", "Rounding", "Route"]


class Calculation:
    """Making one raises `Undefined` if the givens have no answer."""

    def __init__(
        self,
        family: Family,
        givens: Mapping[str, Any],
        places: int | None,
        precision: Precision | None = None,
    ) -> None:
        self.family = family
        self.givens = givens
        self.precision = precision or family.precision  # by which it is marked
        self.set_places = places  # a bank's, in place of the family's own
        self._originals = family.original_mistakes
        self._printed = family.loaded(givens, Given)
        self._outcomes: dict[tuple[Route, Rounding | None], Outcome | None] = {}
        self._spreads: dict[tuple[Route, object], list[Outcome | None]] = {}
        self._right_runs: dict[Rounding | None, dict[str, Any] | None] = {}
        self._changes: dict[tuple[Mistake, str | None], Outcome] = {}
        self._ranges: dict[tuple[object, ...], Range | None] = {}
        self._memo, self._exact_memo = Memo(), Memo()
        self._table_memos: defaultdict[str, Memo] = defaultdict(Memo)
        try:
            with localcontext(WORKING):
                self.form = family.form_of(self._printed)
                self.start = {"form": self.form.id} | self._printed
                self.steps = planned(family, self.form.id, self._printed)
            kept = {step.name: self.places(step) for step in self.steps}
            self.parts: dict[str, Part] = {}
            self._run = Runner(self.steps, kept, self.parts).run
            self.values = self._run(self.start, RIGHT, None, self._memo)
            self._right_runs[None] = self.values
            parts = {
                part.id: part
                for step in self.steps
                for part in parts_of(family, step, self.values, kept[step.name])
            }
            self.parts |= {id: parts[id] for id in family.asked(list(parts))}
            self.key = self._outcomes[RIGHT, None] = self._asked(self.values, self._memo)
        except ArithmeticError:
            raise Undefined(
                "The calculation divides by zero, or takes a root that does not exist."
            ) from None
        if not self.parts:
            raise Undefined("These givens leave nothing to ask.")

    def places(self, step: Step | None = None) -> int:
        if self.set_places is not None:
            return self.set_places
        return self.family.places if step is None or step.places is None else step.places

    @cached_property
    def headline(self) -> Part:
        if (id := self.family.headline(self.values)) not in self.parts:
            raise DrillError(
                f"The headline of {self.family.id} is {id!r}, which is not asked here. "
                f"Name one of the parts: {', '.join(self.parts)}."
            )
        return self.parts[id]

    @cached_property
    def spellings(self) -> list[tuple[tuple[str, int], ...]]:
        """Each combination of signs and numberings that a student may choose."""
        counts = {s.name: len(s.kind.spellings(self.values[s.name])) for s in self.steps if s.kind}
        return list(product(*([(s, i) for i in range(n)] for s, n in counts.items() if n > 1)))

    @cached_property
    def fewest_places(self) -> int:
        return min(map(self.places, self.steps))

    @cached_property
    def in_order(self) -> list[Part]:
        """The parts in the order of their steps."""
        order = [step.name for step in self.steps]
        return sorted(self.parts.values(), key=lambda part: order.index(part.step))

    @cached_property
    def original_changes(self) -> dict[Mistake, Outcome]:
        """`changes`, for the mistakes that the family was released with."""
        return {m: self.changed_by(m) for m in self._originals}

    @cached_property
    def changes(self) -> dict[Mistake, Outcome]:
        """For each of the family's mistakes, the value of each part that it changes."""
        return self.original_changes | {m: self.changed_by(m) for m in self.family.mistakes}

    def changed_by(self, mistake: Mistake, until: str | None = None) -> Outcome:
        if (asked := (mistake, until)) not in self._changes:
            outcome = (self._applies(mistake) and self.outcome(Route(mistake, until=until))) or {}
            self._changes[asked] = {id: x for id, x in outcome.items() if not self._is_key(id, x)}
        return self._changes[asked]

    def _is_key(self, id: str, value: Value) -> bool:
        if self._is_costly and not self.parts[id].options:
            return agree(value, self.key[id])
        return value in self._keys[id]

    @cached_property
    def _is_costly(self) -> bool:
        return any(step.formula.costly for step in self.steps)

    @cached_property
    @working()
    def _keys(self) -> dict[str, list[Value]]:
        return {id: part.kind.spellings(self.key[id]) for id, part in self.parts.items()}

    def _applies(self, mistake: Mistake) -> bool:
        if mistake.forms and self.form.id not in mistake.forms:
            return False
        formulas = [mistake.replacements.get(step.formula.function) for step in self.steps]
        formulas += mistake.misread.values()
        needs = (name for formula in formulas if formula for name in formula.needs)
        return any(formulas) and all(self.values.get(name) is not None for name in needs)

    def run(self, route: Route = RIGHT, rounding: Rounding | None = None) -> dict[str, Any] | None:
        """Every given and step in decimals, or None where the route is undefined."""
        if rounding not in self._right_runs:
            self._right_runs[rounding] = self._rerun(RIGHT, rounding, None)
        right = self._right_runs[rounding]
        return right if route == RIGHT else self._rerun(route, rounding, right)

    def redone(self, values: Mapping[str, Any], steps: list[Step], route: Route) -> dict[str, Any]:
        """A run's values, with only these steps worked again, as far as the route reaches them."""
        return self._run(values, route, None, self._memo.borrowed, values, steps=steps)

    def _rerun(
        self, route: Route, rounding: Rounding | None, right: Mapping[str, Any] | None
    ) -> dict[str, Any] | None:
        is_own, table = self._is_own(route), rounding and rounding.table
        memo = self._table_memos[table] if table else self._memo
        memo = memo if is_own else memo.borrowed
        # A student's answer can be a number that no step expects, such as a sixth of five rows.
        expected = (LookupError, ValueError) if rounding or not is_own else ()
        try:
            if not table:
                return self._run(self.start, route, rounding, memo, right)
            with running(Mode(table=table)):
                return self._run(self.start, route, rounding, memo, right)
        except (Undefined, ArithmeticError, *expected):
            return None

    def outcome(self, route: Route = RIGHT, rounding: Rounding | None = None) -> Outcome | None:
        """The parts' values in decimals, or None where the route is undefined."""
        if not (route.pins or route.swaps):
            known = self._outcomes.get((route, rounding), _NONE)
            if known is not _NONE:
                return known
        is_kept = self._is_own(route)
        values = self.run(route, rounding)
        try:
            result = values and self._asked(values, self._memo if is_kept else self._memo.borrowed)
        except (Undefined, ArithmeticError, LookupError):
            result = None
        if is_kept:
            self._outcomes[route, rounding] = result
        return result

    def outcomes(self, route: Route, ways: tuple[Rounding | None, ...]) -> list[Outcome | None]:
        """The outcome under each rounding, which the ranges of all the parts share."""
        if not self._is_own(route):
            return [self.outcome(route, way) for way in ways]
        if (found := self._spreads.get((route, ways))) is None:
            found = self._spreads[route, ways] = [self.outcome(route, way) for way in ways]
        return found

    def range(
        self, part: Part, routes: tuple[Route, ...], coarse: bool, by: Precision
    ) -> Range | None:
        """Of a numeric part."""
        if not all(map(self._is_own, routes)):
            return by.range(self, part, routes, coarse)
        if (found := self._ranges.get(asked := (part.id, routes, coarse, by))) is None:
            found = self._ranges[asked] = by.range(self, part, routes, coarse)
        return found

    def _is_own(self, route: Route) -> bool:
        """Whether the route is the family's and not one student's, and so is worth keeping."""
        if route.pins or route.swaps:
            return False
        if route.mistake is None:
            return True
        return route.mistake in (self.family.mistakes if route.mistake.added else self._originals)

    def exact(self, mistake: Mistake | None = None) -> Outcome:
        """The parts' values in sympy. A step with no closed form has 30 digits."""
        route, memo = Route(mistake), self._exact_memo

        @cache
        def precise() -> dict[str, Any]:
            with running(Mode(digits=32)):
                return self._run(self.start, route, None, Memo())

        def work(name: str, formula: Formula, values: Mapping[str, Any]) -> Any:
            try:
                value = memo.work(name, formula, values)
                # sympy's calculus is not always right, and the decimals do not rest on it.
                if not formula.costly or agree(value, (self.run(route) or {}).get(name)):
                    return value
            except NoClosedForm:
                pass
            return apply(as_float, precise()[name])

        with running(Mode(exact=True)):
            values = self._run(self._exact_start, route, None, memo, number=exact, work=work)
        return self._asked(values, memo, _unchanged)

    @cached_property
    def _exact_start(self) -> dict[str, Any]:
        return {"form": self.form.id} | self.family.loaded(self.givens, exact)

    def _asked(
        self, values: Mapping[str, Any], memo: Memo, finish: Callable[[Any], Any] = settle
    ) -> Outcome:
        outcome = {}
        for part in self.parts.values():
            if (value := values.get(part.step)) is None:
                continue
            value = value if part.index is None else value[part.index]
            if type(value) is Decimal and not (part.shape or part.options) and part.scale == 1:
                outcome[part.id] = finish(value)
                continue
            if shape(value) != part.shape or (part.options and value not in part.options):
                raise Undefined(f"{value!r} is not an answer that {part.id!r} can have.")
            if part.scale != 1:
                value = memo.call(_scaled, value, part.scale)
            outcome[part.id] = value if part.options else memo.call(apply, finish, value)
        return outcome

    @cached_property
    def printed_numbers(self) -> set[Value]:
        """Every number and list that the question prints, which a student could simply copy."""
        found = {entry for value in self._printed.values() for entry in entries(value)}
        lists = [value for value in self._printed.values() if isinstance(value, tuple)]
        while lists:
            found.update(lists)
            lists = [item for value in lists for item in value if isinstance(item, tuple)]
        return found


def _scaled(value: Value, scale: int) -> Value:
    with localcontext(WORKING):
        return apply(lambda x: x * scale, value)


def _unchanged(entry: Any) -> Any:
    return entry
