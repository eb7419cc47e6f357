r"""The Markdown that problems are written in: no HTML or links, with tables and \( \) math."""

import re
from collections.abc import Callable
from itertools import chain

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from drill.notation.mathml import FORMULA, MATH

GAP = "\ue002"  # a private character, which no user's text keeps
_VARYING = re.compile(rf"{FORMULA}| (?<=[a-z,|] )(\d+(?:[.,]\d+)*)")
_UNDER_A_HEADER = re.compile(r"^[\s:|]*-[-\s:|]*$", re.MULTILINE)


def _formula(state: StateInline, silent: bool) -> bool:
    if not (match := MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("display_math" if match[0][1] == "[" else "math", "", 0)
        token.content = match[0][2:-2].strip()
    state.pos = match.end()
    return True


def parser() -> MarkdownIt:
    markdown = MarkdownIt("zero", {"xhtmlOut": True})
    markdown.enable(["table", "list", "fence", "emphasis", "backticks", "escape", "entity"])
    markdown.enable("newline").inline.ruler.before("escape", "formula", _formula)
    return markdown


PARSER = parser()


def by_outline(markdown: str, convert: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """Convert the text with a GAP for each formula and number, and then fill those in.

    Variants differ in little else, so a `convert` that has a cache parses an outline once.
    """
    if "`" in markdown or GAP in markdown:  # in code and figures, a formula is not one
        return convert(markdown)
    values, has_table = [], "|" in markdown and _UNDER_A_HEADER.search(markdown)

    def set_aside(match: re.Match[str]) -> str:
        if has_table and "|" in match[0]:  # which the table would read
            return match[0]
        values.append(match[1] or formula(match[0][2:-2].strip()))
        return f" {GAP}" if match[1] else f"{match[0][:2]}{GAP}{match[0][-2:]}"

    outline = convert(_VARYING.sub(set_aside, markdown))
    if outline.count(GAP) != len(values):  # a table has dropped a cell that has no column
        return convert(markdown)
    return "".join(chain(*zip(outline.split(GAP), [*values, ""], strict=True)))
