"""Wrong answers that are the keys of a classmate's sheet.

Keys are short, and a class has many, so some wrong answers meet one by chance. A likeness is
reported only if it has three more digits than chance could be expected to supply.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from math import comb, log10
from typing import TypeAlias

from drill.classroom.grades.result import Marked, Result
from drill.classroom.record.assignment import Assignment, Field
from drill.classroom.responses.matching import Paper
from drill.classroom.responses.review import line, review

Numbers: TypeAlias = tuple[float, ...]

_MARGIN = 3  # digits
_LETTER = log10(5)  # the digits that one of five options is worth
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")


class ClassmateKeys:
    """Every sheet's keys, by what they are."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._lettered = [field for field in assignment.fields if field.title.endswith("(letter)")]
        self._by_letters: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._by_numbers: dict[tuple[str, Numbers], list[int]] = defaultdict(list)
        for i in range(len(assignment.sheets)):
            self._by_letters[tuple(self._key(i, field) for field in self._lettered)].append(i)
            for field in assignment.fields:
                if numbers := numbers_in(self._key(i, field)):
                    self._by_numbers[field.label, numbers].append(i)

    def _key(self, sheet: int, field: Field) -> str:
        return self._assignment.sheets[sheet].problems[field.problem].key[field.part]

    def reviewed(self, index: int, result: Result, paper: Paper) -> Result:
        """The result, with an item to review if its answers fit another sheet."""
        wrong = [p for p in result.parts if p.mark.verdict not in ("correct", "blank")]
        wrong = [part for part in wrong if not part.by_hand]
        found = self._by_number(index, wrong) or self._by_letter(result.parts, wrong)
        if not found or result.total_by_hand:
            return result
        other, labels = found
        reason = (
            f"The answers to {', '.join(labels)} are not this sheet's keys. They are the keys on "
            f"the sheet of {self._assignment.sheets[other].student}. Sheets can be mixed up. "
            "To keep the marks as they are, accept this student in overrides.csv."
        )
        student = result.sheet.student
        item = review(paper.counted.get(labels[0]), student, reason, "", [line("accept", student)])
        return result.doubted(replace(item, file=item.file or "overrides"))

    def _by_number(self, index: int, wrong: list[Marked]) -> tuple[int, list[str]] | None:
        numeric = [part for part in wrong if _NUMBER.search(self._key(index, part.field))]
        problems = [[*parts] for _, parts in groupby(numeric, lambda part: part.field.problem)]
        evidence: dict[int, list[list[Marked]]] = defaultdict(list)
        for parts in problems:
            matches: dict[int, list[Marked]] = defaultdict(list)
            for part in parts:
                places = len(re.sub(r"^[^.]*\.?(\d*).*", r"\1", self._key(index, part.field)))
                typed = tuple(round(x, places) for x in numbers_in(part.answer))
                for other in self._by_numbers.get((part.field.label, typed), ()):
                    matches[other].append(part)
            for other, matched in matches.items():
                if other != index and 2 * len(matched) > len(parts):
                    evidence[other].append(matched)
        margins = Counter[int]()
        for other, groups in evidence.items():
            digits = [d for group in groups if (d := self._digits(other, group)) >= _MARGIN]
            chances = (len(self._assignment.sheets) - 1) * comb(len(problems), len(digits))
            if (margin := int(sum(digits) - log10(chances))) >= _MARGIN:
                margins[other] = margin
        for other, _ in margins.most_common(1):
            return other, [part.field.label for group in evidence[other] for part in group]
        return None

    def _digits(self, other: int, parts: list[Marked]) -> int:
        """The significant digits of these keys, but for those that a named mistake explains."""
        keys = (self._key(other, part.field) for part in parts if not part.has_cause)
        numbers = {abs(x) for key in keys for x in numbers_in(key)}
        return sum(len(f"{x:f}".replace(".", "").strip("0")) for x in numbers)

    def _by_letter(self, parts: list[Marked], wrong: list[Marked]) -> tuple[int, list[str]] | None:
        lettered = {field.label for field in self._lettered}
        typed = tuple(p.answer.strip("(). ").upper() for p in parts if p.field.label in lettered)
        labels = [part.field.label for part in wrong if part.field.label in lettered]
        needed = _MARGIN + log10(max(len(self._assignment.sheets) - 1, 1))
        if len(labels) * _LETTER >= needed and typed in self._by_letters:
            return self._by_letters[typed][0], labels
        return None


def numbers_in(text: str) -> Numbers:
    text = text[:400].replace("−", "-")
    if re.fullmatch(r"-?\d+,\d+", text):
        text = text.replace(",", ".")
    return tuple(map(float, _NUMBER.findall(text)))
