"""One student's marks and grade."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from drill.classroom.record.assignment import Field, Sheet
from drill.classroom.responses.review import Review
from drill.classroom.responses.submissions import Submission
from drill.marking.mark import Mark, is_slip

Status: TypeAlias = Literal["graded", "review", "missing", "excused", "dropped"]


@dataclass(frozen=True)
class Grade:
    """`earned` and `percent` are None, and `scores` is empty, if nothing was marked."""

    student_id: str
    name: str
    status: Status
    earned: float | None  # after the penalty and the adjustment
    possible: float
    percent: float | None
    late: bool
    scores: Mapping[str, float]  # by label, without voided parts
    mistakes: Mapping[str, str]  # by label, the id of each named mistake
    days_late: int = 0
    penalty: float = 0  # the points taken off for that
    adjustment: float = 0  # bonuses less deductions


@dataclass(frozen=True, slots=True)
class Marked:
    """One part of one student's sheet."""

    field: Field
    label: str  # on the student's own paper
    answer: str
    mark: Mark
    score: float | None  # None if the part is voided
    by_hand: bool  # whether the instructor set the score
    explanation: str = ""  # of its mistake, without this student's numbers

    @property
    def pending(self) -> bool:
        return self.mark.verdict == "unreadable" and self.score is not None and not self.by_hand

    @property
    def has_cause(self) -> bool:
        """Whether a named mistake explains it. A slip does not count, as it may match by chance."""
        return bool(self.mark.mistake) and not is_slip(self.mark.mistake)

    @property
    def mistake(self) -> str | None:
        """Its named mistake, unless the part is voided or the instructor found it right."""
        forgiven = self.by_hand and self.score == self.field.points
        return None if self.score is None or forgiven else self.mark.mistake


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    grade: Grade
    parts: list[Marked]
    reviews: list[Review]
    total_by_hand: bool = False
    corrected: tuple[str, ...] = ()  # the parts whose stored key is not today's
    scan: Submission | None = None

    def doubted(self, item: Review) -> "Result":
        """With one more item to review, and so a provisional grade."""
        grade = replace(self.grade, status="review")
        return replace(self, grade=grade, reviews=[*self.reviews, item])
