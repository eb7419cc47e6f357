"""A PDF for each student who was marked."""

from base64 import b64encode
from functools import partial
from pathlib import Path
from typing import Any

from drill.classroom.grades.result import Marked, Result
from drill.classroom.progress_hook import Progress
from drill.classroom.record.assignment import Assignment
from drill.classroom.record.decisions import Overrides
from drill.classroom.record.typesetting import typst_source
from drill.classroom.responses.scanned import picture_name
from drill.classroom.results.remarks import noted, points, policy_remark, sentences
from drill.classroom.roster.student import one_line
from drill.errors import DrillError
from drill.files import read_bytes, write
from drill.marking.mark import is_slip
from drill.render.fonts import font_warning
from drill.render.pdfs import typeset
from drill.render.worksheet import sheet_view
from drill.workers import Map

_LONGEST_ANSWER = 120
_LONGEST_NOTE = 1000
VERDICTS = {
    "correct": "Correct",
    "follow_through": "Follows through",
    "imprecise": "Imprecise",
    "wrong": "Wrong",
    "blank": "Blank",
    "unreadable": "Unreadable",
}


def write_feedback(
    assignment: Assignment,
    results: list[Result],
    overrides: Overrides,
    folder: Path,
    templates: Path | None,
    progress: Progress,
    shared: Map,
) -> str | None:
    """Write the PDFs one at a time, and return any warning about fonts."""
    remove([result.sheet.path(folder) for result in results if not result.parts])
    marked = {i: result for i, result in enumerate(results) if result.parts}
    source = partial(_source, assignment.without_sheets(), overrides, folder.parent, templates)
    # Only this process words problems by the instructor's own templates.
    is_reworded = templates and (templates / "problems").is_dir()
    each: Map = map if is_reworded else shared
    pdfs = typeset(each(source, marked, marked.values()))
    for result, pdf in zip(marked.values(), progress(pdfs, len(marked), "Feedback"), strict=True):
        write({result.sheet.path(folder): pdf})
    answers = {_shown(part.answer) for result in marked.values() for part in result.parts}
    names = (str(result.sheet.student) for result in marked.values())
    return font_warning(" ".join([assignment.title, *names, *answers, *overrides.notes.values()]))


def remove(paths: list[Path]) -> None:
    """Delete what an earlier run wrote, and this one has no use for."""
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise DrillError(f"Cannot delete the outdated {path}: {error.strerror}.") from None


def _source(
    assignment: Assignment,
    overrides: Overrides,
    results: Path,
    templates: Path | None,
    index: int,
    result: Result,
) -> str:
    variables = _variables(assignment, index, result, overrides)
    variables["picture"] = _picture(result, results)
    return typst_source("class-feedback", assignment, variables, templates)


def _picture(result: Result, results: Path) -> str:
    """The student's answer sheet, inside an SVG, which a template can hold as text."""
    if result.scan is None:
        return ""
    jpeg = b64encode(read_bytes(results / picture_name(result.scan.tag), megabytes=5)).decode()
    image = f'<image width="190" height="254" href="data:image/jpeg;base64,{jpeg}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 190 254">{image}</svg>'


def _variables(
    assignment: Assignment, index: int, result: Result, overrides: Overrides
) -> dict[str, Any]:
    sheet, grade, notes = result.sheet, result.grade, overrides.notes
    marks: list[list[dict[str, Any]]] = [[] for _ in sheet.problems]
    for part in result.parts:
        label = part.field.label
        note = notes.get((None if part.score is None else index, label), "")
        retyped = label in overrides.answers.get(index, ())
        marks[part.field.problem].append(_row(part, note, retyped, result.total_by_hand))
    remarks = sentences(
        noted("Your instructor set this total", notes.get((index, ""), "")) * result.total_by_hand,
        "This score is provisional: your instructor has something to check."
        * (grade.status == "review"),
        "You had an extension." * (index in overrides.extensions),
        policy_remark(grade, overrides.adjustments.get(index, ()), "Handed in late"),
    )
    problems = assignment.as_printed(assignment.problems(sheet), sheet.version)
    return {
        "called": sheet.called,
        "student": sheet.student,
        "sheet": sheet_view(problems, sheet.code),
        "score": f"{points(grade.earned)} of {points(grade.possible)}",
        "notes": one_line(remarks)[: 3 * _LONGEST_NOTE],
        "marks": assignment.as_printed(marks, sheet.version),
    }


def _row(part: Marked, note: str, retyped: bool, total_by_hand: bool) -> dict[str, Any]:
    mark, worth = part.mark, part.field.points
    row = {
        "answer": _shown(part.answer),
        "verdict": VERDICTS[mark.verdict],
        "points": f"{points(part.score)} of {points(worth)}",
        "mistake": "" if is_slip(mark.mistake) else mark.mistake or "",
        "slip": is_slip(mark.mistake),
    }
    feedback = mark.feedback if mark.reading or mark.verdict not in ("correct", "blank") else ""
    decision = noted("Your instructor entered this answer", note) * retyped
    if part.score is None:
        row["points"], decision = "Void", noted("This part does not count for anyone", note)
    elif part.by_hand:
        decision = noted("Your instructor set this score", note)
        if abs(part.score - mark.credit * worth) > 1e-9:
            row |= {"verdict": "Set by hand", "mistake": "", "slip": False}
            feedback = ""
    if total_by_hand:  # the parts no longer add up to the score
        row["points"] = "–"
        row["verdict"] = "" if mark.verdict in ("blank", "unreadable") else row["verdict"]
    return row | {"note": one_line(sentences(feedback[:_LONGEST_NOTE], decision[:_LONGEST_NOTE]))}


def _shown(answer: str) -> str:
    return one_line(answer[:_LONGEST_ANSWER]) + "…" * (len(answer) > _LONGEST_ANSWER)
