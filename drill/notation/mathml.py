"""LaTeX as MathML, from which every format's mathematics is made."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from drill.errors import DrillError, excerpt

# Mathematics inside text. Dollar signs are money here, so they delimit nothing.
# The pattern opens with a plain character, which `re` scans for far faster than a lookbehind.
FORMULA = r"\\(?<!\\\\)(?:\(.+?\\\)|\[.+?\\\])"
MATH = re.compile(f"({FORMULA})", re.DOTALL)
MAX_BRACES = 30


@cache
def _math_core() -> Any:
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)


def _natively(latex: str, display: bool) -> str:
    from math_core import LatexError

    try:
        return str(_math_core().convert_with_local_state(latex, displaystyle=display))
    except LatexError as error:
        raise ValueError(str(error)) from None


# It raises ValueError for a typo. A browser cannot load math-core, so it puts its own here.
convert: Callable[[str, bool], str] = _natively


def to_mathml(latex: str, display: bool = False) -> str:
    """Convert one formula, refusing a typo."""
    latex = " ".join(latex.split())
    if not latex.isprintable():
        raise DrillError(f"The formula {excerpt(latex)} holds an invisible character. Retype it.")
    try:
        mathml = convert(latex, display)
    except ValueError as error:
        raise DrillError(f"The formula {excerpt(latex)} is not valid LaTeX: {error}") from None
    return mathml.replace("&ApplyFunction;", "\u2061").replace("&nbsp;", "\u00a0")


def check_formulas(text: str, longest: int = 500, braces: int = MAX_BRACES) -> None:
    """Refuse a user's text whose formulas could not be typeset."""
    for formula in MATH.findall(text):
        if len(formula) > longest or formula.count("{") > braces:
            raise DrillError(
                f"The formula {excerpt(formula)} is past the limit of {longest:,} characters and "
                f"{braces} pairs of braces. Split it."
            )
        to_mathml(formula[2:-2])
