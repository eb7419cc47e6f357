"""The class report: scores, each part's results, and the mistakes that the class made."""

import statistics
from collections import Counter

from drill.classroom.grades.result import Result
from drill.classroom.record.assignment import Assignment
from drill.classroom.results.statistics import OUTCOMES, items, tallies
from drill.marking.mark import is_slip
from drill.render.documents import fill


def report(
    assignment: Assignment, results: list[Result], reviews: int, families: dict[str, str]
) -> bytes:
    percents = [r.grade.percent for r in results if r.grade.percent is not None]
    tenths = Counter(min(int(round(percent, 6) // 10), 9) for percent in percents)
    statuses = Counter(result.grade.status for result in results)
    found = tallies(assignment, results)
    variables = {
        "title": assignment.title,
        "has_versions": len(assignment.versions) > 1,
        "paper": assignment.paper,
        "students": len(results) - statuses["dropped"] - statuses["excused"],
        "marked": sum(bool(result.parts) for result in results),
        "missing": statuses["missing"],
        "excused": statuses["excused"],
        "late": sum(result.grade.late for result in results),
        "reviews": reviews,
        "mean": statistics.fmean(percents) if percents else None,
        "median": statistics.median(percents) if percents else None,
        "histogram": [tenths[i] for i in range(10)],
        "mistakes": [tally for tally in found if not is_slip(tally.id)],
        "slips": [tally for tally in found if is_slip(tally.id)],
        "families": families,
        "parts": items(results),
        "outcomes": OUTCOMES,
    }
    return fill("class-report", "html", variables)
