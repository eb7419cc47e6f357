"""The term's report: who is falling behind, and the mistakes that last."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from drill.classroom.totals.coursework import Member, Mistake
from drill.classroom.totals.scheme import FALL, LOW, Scheme, Total
from drill.marking.mark import is_slip
from drill.render.documents import fill


@dataclass(frozen=True)
class Lasting:
    """A mistake that was made in more than one assignment."""

    mistake: Mistake
    counts: list[int]  # of students, in each assignment
    repeaters: list[str]  # who made it in more than one


def lasting(members: Sequence[Member], assignments: int) -> list[Lasting]:
    """First those that the most students made again. A slip is no misunderstanding."""
    counts: dict[Mistake, list[int]] = defaultdict(lambda: [0] * assignments)
    repeaters = defaultdict(list)
    for member in members:
        own = Counter[Mistake]()
        for i, work in enumerate(member.works):
            for mistake in dict.fromkeys(work.mistakes if work else ()):
                counts[mistake][i] += 1
                own[mistake] += 1
        for mistake, times in own.items():
            if times > 1:
                repeaters[mistake].append(str(member.student))
    found = [
        Lasting(mistake, row, repeaters[mistake])
        for mistake, row in counts.items()
        if sum(map(bool, row)) > 1 and not is_slip(mistake.id)
    ]
    return sorted(found, key=lambda item: (-len(item.repeaters), -sum(item.counts)))


def report(title: str, scheme: Scheme, totals: list[Total], mistakes: list[Lasting]) -> bytes:
    enrolled = [total for total in totals if total.status != "dropped"]
    percents = [total.percent for total in enrolled if total.percent is not None]
    assignments = []
    for assignment, weight in zip(scheme.assignments, scheme.weights, strict=True):
        scores = [work.earned for work in assignment.works if work.earned is not None]
        assignments.append(
            {
                "title": assignment.title,
                "possible": assignment.possible,
                "weight": 100 * weight / sum(scheme.weights),
                "marked": len(scores),
                "missing": sum(work.status == "missing" for work in assignment.works),
                "mean": 100 * fmean(scores) / assignment.possible
                if scores and assignment.possible
                else None,
            }
        )
    variables = {
        "title": title,
        "paper": "letter",
        "students": len(enrolled),
        "dropped": len(totals) - len(enrolled),
        "provisional": sum(total.status == "review" for total in totals),
        "mean": fmean(percents) if percents else None,
        "median": median(percents) if percents else None,
        "assignments": assignments,
        "drop_lowest": scheme.drop_lowest,
        "behind": sorted((t for t in enrolled if t.concerns), key=lambda t: t.percent or 0),
        "mistakes": mistakes,
        "low": LOW,
        "fall": FALL,
    }
    return fill("term-report", "html", variables)
