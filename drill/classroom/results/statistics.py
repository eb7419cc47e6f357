"""Each part's results, and the mistakes that the class made."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from drill.classroom.grades.result import Marked, Result
from drill.classroom.record.assignment import Assignment
from drill.marking.mark import is_slip

# How a part's results are grouped, in the order of its bar.
OUTCOMES = {
    "correct": "Correct",
    "partial": "Follows through, or imprecise",
    "named": "A named mistake",
    "slip": "A likely slip",
    "wrong": "Otherwise wrong",
    "unreadable": "Unreadable",
    "blank": "Blank",
}


@dataclass
class Tally:
    """The students who made one mistake of one family."""

    family: str
    id: str
    explanation: str
    students: set[str] = field(default_factory=set)
    by_problem: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))


@dataclass(frozen=True)
class Item:
    label: str
    title: str
    outcomes: Counter[str]
    voided: bool
    difficulty: float | None  # the mean share of its points that was earned
    discrimination: float | None  # its correlation with the score on all the other parts


def tallies(assignment: Assignment, results: list[Result]) -> list[Tally]:
    """Commonest first. A mistake that spoils several parts of a problem counts once."""
    found: dict[tuple[str, str], Tally] = {}
    for result in results:
        for part in result.parts:
            if id := part.mistake:
                family = assignment.slots[part.field.problem].family
                if (family, id) not in found:
                    found[family, id] = Tally(family, id, part.explanation)
                found[family, id].students.add(result.sheet.code)
                found[family, id].by_problem[part.field.problem + 1].add(result.sheet.code)
    return sorted(found.values(), key=lambda tally: (-len(tally.students), tally.family, tally.id))


def items(results: list[Result]) -> list[Item]:
    """Statistics for each part. An answer that awaits review says nothing yet, so is left out."""
    sheets = [result.parts for result in results if result.parts]
    totals = [sum(part.score or 0 for part in parts) for parts in sheets]
    found = []
    for parts in zip(*sheets, strict=True):
        asked = parts[0].field
        known = [
            (part.score, round(total - part.score, 9))
            for part, total in zip(parts, totals, strict=True)
            if part.score is not None and not part.pending
        ]
        scores, rests = [score for score, _ in known], [rest for _, rest in known]
        varies = len({*scores}) > 1 and len({*rests}) > 1
        found.append(
            Item(
                label=asked.label,
                title=asked.title.removesuffix(" (letter)"),
                outcomes=Counter(map(_outcome, parts)),
                voided=parts[0].score is None,
                difficulty=statistics.fmean(scores) / asked.points if scores else None,
                discrimination=statistics.correlation(scores, rests) if varies else None,
            )
        )
    return found


def _outcome(part: Marked) -> str:
    if part.mark.verdict in ("follow_through", "imprecise"):
        return "partial"
    if is_slip(part.mark.mistake):
        return "slip"
    return "named" if part.mark.mistake else part.mark.verdict
