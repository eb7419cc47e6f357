"""Which mistakes a problem can diagnose, and whether a draw is fair.

Seeds depend on this file. It goes by the family's own precision, whatever marking does, and a
mistake that was added after a release takes no part in choosing draws.
"""

from collections.abc import Iterator

from drill.core.calculation import RIGHT, Calculation, Outcome, Route
from drill.core.family import Mistake
from drill.core.part import Part
from drill.core.precision import Precision, Range
from drill.core.ranges import lands_on, range_of
from drill.core.values import Value, apply, entries
from drill.notation.rounding import rounded, unit, working


def is_instructive(calculation: Calculation) -> bool:
    """Whether the solution has a common mistake to show, if the family names any."""
    changes = calculation.original_changes
    return not changes or any(changes.values())


def diagnosable(calculation: Calculation, added: bool = True) -> Iterator[tuple[Mistake, Outcome]]:
    """The mistakes that change something here, and can be told from those listed earlier."""
    found: list[Mistake] = []
    family, by = calculation.family, calculation.family.precision
    mistakes = sorted(family.mistakes, key=lambda m: m.added) if added else family.original_mistakes
    keys: dict[str, list[Range]] = {}

    def is_too_near(mistake: Mistake, part: Part) -> bool:
        keys[part.id] = keys.get(part.id) or _key_ranges(calculation, part, by)
        wrong = range_of(calculation, part, Route(mistake), by=by)
        return wrong is not None and any(map(wrong.meets, keys[part.id]))

    for mistake in mistakes:
        with working():
            changed = calculation.changed_by(mistake)
            typed = {id: _as_typed(calculation.parts[id], x) for id, x in changed.items()}
            if not changed or any(_mimics(calculation, other, typed) for other in found):
                continue
            if mistake.added and any(is_too_near(mistake, calculation.parts[id]) for id in changed):
                continue
        found.append(mistake)
        yield mistake, changed


def _mimics(calculation: Calculation, mistake: Mistake, changed: Outcome) -> bool:
    """Whether a sheet with just these wrong answers would be put down to `mistake`."""
    by = calculation.family.precision
    for id in calculation.changed_by(mistake) | changed:
        part = calculation.parts[id]
        typed = changed[id] if id in changed else _as_typed(part, calculation.key[id])
        for spelling in calculation.spellings:
            if lands_on(calculation, part, typed, Route(mistake, spelling), by=by):
                break
        else:
            return False
    return True


def _as_typed(part: Part, value: Value) -> Value:
    return value if part.kind.exact else apply(lambda x: rounded(x, part.places), value)


def earns_credit(
    calculation: Calculation, mistake: Mistake, part: Part, by: Precision | None = None
) -> bool:
    """Whether a mistake's answer to one part could be taken for the key, even after rounding."""
    by = by or calculation.family.precision
    return _meets(calculation, mistake, part, _key_ranges(calculation, part, by), by)


def _key_ranges(calculation: Calculation, part: Part, by: Precision) -> list[Range]:
    """The range of each different way to give the key."""
    routes = (Route(spelling=spelling) for spelling in reversed(calculation.spellings))
    distinct = {(calculation.outcome(route) or {}).get(part.id): route for route in routes}
    ranges = (range_of(calculation, part, r, coarse=by.wary, by=by) for r in distinct.values())
    return list(filter(None, ranges))


def _meets(
    calculation: Calculation, mistake: Mistake, part: Part, keys: list[Range], by: Precision
) -> bool:
    wrong = range_of(calculation, part, Route(mistake), coarse=by.wary, by=by)
    return wrong is not None and any(map(wrong.meets, keys))


@working()
def unfairness(calculation: Calculation) -> str | None:
    """Why a draw must be redrawn, or None if it is fair."""
    own = calculation.family.precision
    for id, part in calculation.parts.items():
        key = calculation.key[id]
        if part.kind.exact:
            outcomes = [calculation.outcome(RIGHT, way) for way in own.ways(calculation)]
            if any(outcome and outcome[id] != key for outcome in outcomes):
                return f"rounding along the way changes {id}"
        elif any(x and abs(rounded(x, part.places)) < 10 * unit(part.places) for x in entries(key)):
            return f"{id} shows fewer than two significant figures"
    for by in dict.fromkeys([own, calculation.precision]):
        keys = {id: _key_ranges(calculation, part, by) for id, part in calculation.parts.items()}
        for mistake, changed in calculation.original_changes.items():
            for id in changed:
                if _meets(calculation, mistake, calculation.parts[id], keys[id], by):
                    return f"{mistake.id} is too near the key of {id}"
    return None
