"""What an LMS accepts in each box, and what it says to each mistake.

An LMS marks a box alone, by the first answer whose tolerance holds the response. So each entry of
a vector has to tell the key from the mistakes by itself, which a fair draw does not promise.
"""

from collections.abc import Iterable
from decimal import ROUND_CEILING, Decimal
from typing import NamedTuple

from drill.core.calculation import Route
from drill.core.fairness import earns_credit
from drill.core.family import Mistake
from drill.core.part import Part
from drill.core.problem import Problem
from drill.core.ranges import range_of
from drill.core.values import entries
from drill.notation.rounding import WIDE, rounded, unit


class Answer(NamedTuple):
    """A number and all that lie within its tolerance, with the mistakes that lead there."""

    value: Decimal
    tolerance: Decimal
    explanations: tuple[str, ...] = ()

    @property
    def low(self) -> Decimal:
        return WIDE.subtract(self.value, self.tolerance)

    @property
    def high(self) -> Decimal:
        return WIDE.add(self.value, self.tolerance)


class Field(NamedTuple):
    key: Answer
    mistakes: list[Answer]
    # Whether honest rounding can bring a mistake and the key together.
    crowded: bool


def fields_of(problem: Problem, part: Part) -> list[Field]:
    """A field for each entry of a numeric part, row by row."""
    wrong = {
        mistake: _reached(problem, part, mistake)
        for mistake, changed in problem.calculation.changes.items()
        if part.id in changed and not _is_left_out(problem, part, mistake)
    }
    fields = []
    for i, (exact, key) in enumerate(_reached(problem, part, None)):
        changed = {mistake: row[i] for mistake, row in wrong.items() if row[i][0] != exact}
        low, high = key.low, key.high
        near = [x for x, other in changed.values() if other.low <= high and low <= other.high]
        named = [
            (mistake, answer)
            for mistake, (_, answer) in changed.items()
            if mistake in problem.wrong and answer.value != key.value
        ]
        fields.append(Field(_narrowed(key, near, part.places), _merged(problem, named), bool(near)))
    return fields


def _is_left_out(problem: Problem, part: Part, mistake: Mistake) -> bool:
    """No draw keeps an added mistake from the key. Where it lies too near, marking ignores it."""
    if not mistake.added:
        return False
    calculation, by = problem.calculation, problem.calculation.precision
    is_banks = by is not calculation.family.precision
    return mistake not in problem.wrong or (
        is_banks and earns_credit(calculation, mistake, part, by)
    )


def _reached(problem: Problem, part: Part, mistake: Mistake | None) -> list[tuple[Decimal, Answer]]:
    """Each entry's exact value, and its printed one with a tolerance that covers its range."""
    outcome = problem.calculation.changed_by(mistake) if mistake else problem.calculation.key
    reach, found = range_of(problem.calculation, part, Route(mistake)), []
    assert reach
    for exact, low, high in zip(entries(outcome[part.id]), reach.low, reach.high, strict=True):
        value = rounded(exact, part.places)
        tolerance = Decimal(0) if part.kind.exact else max(value - low, high - value)
        found.append((exact, Answer(value, _rounded_up(tolerance, part.places))))
    return found


def _rounded_up(distance: Decimal, places: int) -> Decimal:
    return distance.quantize(unit(places + 1), ROUND_CEILING, WIDE)


def _narrowed(key: Answer, mistakes: Iterable[Decimal], places: int) -> Answer:
    """Shut out each mistake, exact or rounded, unless it rounds to the key itself."""
    tolerance = key.tolerance
    for exact in mistakes:
        if (printed := rounded(exact, places)) != key.value:
            distance = min(abs(exact - key.value), abs(printed - key.value))
            short = _rounded_up(distance, places) - unit(places + 1)
            # Half a unit keeps the unrounded key inside.
            tolerance = min(tolerance, max(short, unit(places) / 2))
    return Answer(key.value, tolerance)


def _merged(problem: Problem, named: Iterable[tuple[Mistake, Answer]]) -> list[Answer]:
    """One answer for mistakes that meet, since the first would hide the others' explanations."""
    groups: list[tuple[Answer, list[str]]] = []
    for mistake, answer in named:
        for first, texts in groups:
            if abs(answer.value - first.value) <= first.tolerance:
                texts.append(problem.explained(mistake).text)
                break
        else:
            groups.append((answer, [problem.explained(mistake).text]))
    return [Answer(first.value, first.tolerance, tuple(texts)) for first, texts in groups]
