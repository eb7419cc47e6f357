"""A mark, and the feedback that needs no diagnosis."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from drill.core.ranges import Range
from drill.core.values import Value, apply
from drill.errors import Unreadable

Verdict: TypeAlias = Literal[
    "blank", "unreadable", "correct", "follow_through", "imprecise", "wrong"
]


@dataclass(frozen=True)
class Mark:
    """Public: `verdict`, `mistake`, `credit` and `feedback`, which never gives the key away."""

    verdict: Verdict
    feedback: str
    credit: float = 0
    mistake: str | None = None
    reading: str | None = None  # how the answer was read, where that is not just what was typed
    idea: str | None = None  # what a wrong choice shows to be misunderstood, if the family says


BLANK = Mark("blank", "No answer was given.")
CORRECT = Mark("correct", "Correct.", 1)

# Each slip in general, for statistics. A mark's own feedback has the problem's numbers.
SLIPS = {
    "slip-copy": "A number was miscopied.",
    "slip-arithmetic": "A sum, a difference or a product was worked out wrongly.",
    "slip-rounding": "A number on the way was rounded short.",
    "slip-sign": "A sign was lost or reversed.",
    "slip-scale": "The decimal point was in the wrong place.",
    "slip-dropped": "A record, a term or a factor was left out.",
    "slip-quantity": "Another quantity was given, or the work stopped early.",
    "slip-operation": "An operation, such as a square or a root, was left out or was wrong.",
    "slip-count": "A count was wrong, or was used where it does not belong.",
    "slip-entry": "A vector or matrix was right but for an entry or two.",
    "slip-two-mistakes": "Two common mistakes were made together.",
}


def is_slip(mistake: str | None) -> bool:
    return bool(mistake and mistake.startswith("slip-"))


def unreadable(error: Unreadable) -> Mark:
    return Mark("unreadable", f"This answer could not be read. {error}")


def imprecise(places: int, credit: float) -> Mark:
    return Mark("imprecise", f"Close, but not precise enough. {_advice(places)}", credit)


def too_short(places: int) -> Mark:
    return Mark(
        "wrong", f"This needs more places to be told from a wrong answer. {_advice(places)}"
    )


def _advice(places: int) -> str:
    plural = "" if places == 1 else "s"
    return f"Keep full precision until the end, then round to {places} decimal place{plural}."


def undiagnosed(answer: Value = None, key: Range | None = None) -> Mark:
    """A wrong answer that matches no mistake, though it may be a slip of sign or scale."""
    slips = {
        Decimal(-1): " The size is right, so check the sign.",
        Decimal(100): " It is 100 times too small, so check percent against proportion.",
        Decimal("0.01"): " It is 100 times too large. If you meant a percentage, type the % sign.",
    }
    hint = next((h for k, h in slips.items() if key and apply(k.__mul__, answer) in key), "")
    return Mark("wrong", f"This is not right.{hint}")
