"""One sheet of made-up numbers, handed in for different problems.

On one problem it cannot be told from an error of arithmetic carried forward, so it earns
follow-through. Only the class as a whole shows that it was worked from nobody's data.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby
from typing import TypeAlias

from drill.classroom.grades.classmate_keys import Numbers, numbers_in
from drill.classroom.grades.result import Marked, Result
from drill.classroom.responses.matching import Paper
from drill.classroom.responses.review import line, review

Chain: TypeAlias = tuple[tuple[str, Numbers], ...]

_TOO_MANY = 3  # different problems: in a large class, two may agree by chance


class PassedAround:
    def __init__(self, results: list[Result]) -> None:
        self._keys: dict[Chain, set[str]] = defaultdict(set)
        for result in results:
            for chain, part in _chains(result):
                problem = result.sheet.problems[part.field.problem]
                self._keys[chain].add(problem.key[part.field.part])

    def reviewed(self, result: Result, paper: Paper) -> Result:
        """The result, with an item to review for each part that such a sheet is paid for."""
        student = result.sheet.student
        counts = {
            part.label: count
            for chain, part in _chains(result)
            if (count := len(self._keys[chain])) >= _TOO_MANY
            if part.score and not part.by_hand and not result.total_by_hand
        }
        for label, count in counts.items():
            reason = (
                "This earns follow-through from a wrong answer with no known cause, and the same "
                f"two answers were handed in for {count} different problems. Set a score or "
                "accept this student in overrides.csv."
            )
            lines = [line("score", student, label, "0"), line("accept", student)]
            result = result.doubted(review(paper.counted.get(label), student, reason, label, lines))
        return result


def _chains(result: Result) -> Iterator[tuple[Chain, Marked]]:
    """Each follow-through, with each unexplained wrong answer before it in its problem."""
    for _, parts in groupby(result.parts, lambda part: part.field.problem):
        for first, then in combinations(parts, 2):
            verdicts = first.mark.verdict, then.mark.verdict
            if verdicts == ("wrong", "follow_through") and not first.has_cause:
                yield tuple((p.field.label, numbers_in(p.answer)) for p in (first, then)), then
