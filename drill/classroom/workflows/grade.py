"""`grade`: from response files to a folder of results."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from dataclasses import replace as amended
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from drill.catalog.by_name import Name
from drill.classroom.grades.classmate_keys import ClassmateKeys
from drill.classroom.grades.passed_around import PassedAround
from drill.classroom.grades.result import Grade, Result
from drill.classroom.grades.scorer import Scorer
from drill.classroom.grades.version_keys import VersionKeys
from drill.classroom.progress_hook import Progress, unwatched
from drill.classroom.record.assignment import load, record_of
from drill.classroom.record.overrides import read_overrides
from drill.classroom.record.policy import Policy, load_policy, policy_file
from drill.classroom.record.register import Register
from drill.classroom.record.typesetting import kept_templates
from drill.classroom.record.versions import seated
from drill.classroom.responses import scanned
from drill.classroom.responses.collation import Collation
from drill.classroom.responses.input_files import named_files, read_files
from drill.classroom.responses.matching import Matching
from drill.classroom.responses.review import Review, line, review
from drill.classroom.results.cautions import cautions
from drill.classroom.results.changes import Change
from drill.classroom.results.feedback import remove, write_feedback
from drill.classroom.results.folder import TABLES, result_files
from drill.classroom.results.read_back import grading_file
from drill.classroom.results.statistics import tallies
from drill.errors import DrillError
from drill.files import locked, write
from drill.render.overriding import own_templates
from drill.workers import Map, shared_map


@dataclass(frozen=True)
class Graded:
    grades: tuple[Grade, ...]  # in roster order
    review: tuple[Review, ...]
    mistakes: Mapping[str, int]  # by FAMILY/MISTAKE, how many students made it; commonest first
    columns: Mapping[str, Mapping[str, str]]  # by file, the heading that was matched to each role
    warnings: tuple[str, ...]
    changes: tuple[Change, ...] = ()  # since the last run
    policy: str = ""  # in words, if there is one
    pages: int = 0  # of scans
    set_aside: int = 0  # of those, as blank or as pages of questions


def grade(
    directory: Name,
    *files: Name | Iterable[Name],
    feedback: bool = True,
    columns: Mapping[str, str] | None = None,
    first: bool = False,
    due: str | date | None = None,
    dates: str | None = None,
    progress: Progress = unwatched,
    late_penalty: float | None = None,
    count: str | None = None,
    templates: Name | None = None,
    processes: bool = False,
) -> Graded:
    """Grade the responses and scans in these files, and write the folder `results`.

    `due`, `late_penalty` and `count` are kept with the assignment. `first` is for this run only.
    With `processes`, a large class is shared among the cores, and a script needs a main guard.
    """
    directory = record_of(Path(directory)).parent
    folder = directory / "results"
    with locked(directory), ExitStack() as stack:
        assignment = load(directory)
        kept = load_policy(directory).amended(due, late_penalty, count)
        policy = replace(kept, count="first") if first else kept
        register = Register(assignment.sheets)
        overrides = read_overrides(directory, assignment, register)
        decisions = policy_file(kept, directory) | grading_file(directory, kept)
        paths = named_files(files, (folder / name for name in (*TABLES, scanned.FOLDER)))
        read, remarks = read_files(paths, assignment, columns or {}, register, folder, progress)
        matching = Matching(read, register, overrides, [v.label for v in assignment.versions])
        if assignment.versions:  # only now is it known how each student's paper is numbered
            assignment = seated(assignment, {i: p.version for i, p in enumerate(matching.papers)})
            overrides = read_overrides(directory, assignment, register)
        collation = Collation(read, matching, assignment, overrides, policy, dates)
        covered = overrides.voided.union(*(file.labels for file in read))
        absent = [label for label in assignment.labels if label not in covered]
        scorer = Scorer(assignment, policy, overrides, {*absent})
        problems = len(assignment.slots) * sum(bool(paper.rows) for paper in collation.papers)
        shared = stack.enter_context(shared_map(problems if processes else 0, chunk=4))
        results = _results(scorer, collation, progress, shared)
        set_aside = sum(len(file.set_aside) for file in read)
        pages = set_aside + sum(bool(row.scan) for row in collation.owners)
        if not collation.owners and not any(result.parts for result in results):
            names = ", ".join(file.name for file in read)
            remedy = "Scan the answer sheets into a file" if pages else "Save the filled-in file"
            raise DrillError(f"There are no answers in {names}. {remedy}, and name it.")
        reviews = [*map(_no_column, absent), *collation.strays]
        reviews += (item for result in results for item in result.reviews)
        reviews += _without_a_sheet(results, overrides.absent) if pages else ()
        own = Path(templates) if templates else kept_templates(assignment, directory)
        with own_templates(own) as strays:
            tables, changes, warnings = result_files(
                scorer, results, reviews, collation, register, folder, feedback
            )
            write(tables | decisions)
            remove(scanned.stale_pictures(folder, collation.owners))
            warnings += [*remarks, *overrides.warnings, *strays]
            warnings += cautions(scorer, collation, results, changes)
            if feedback:
                pdfs = folder / "feedback"
                fonts = write_feedback(assignment, results, overrides, pdfs, own, progress, shared)
                warnings += filter(None, [fonts])
    if not feedback and any(folder.glob("feedback/*.pdf")):
        warnings.append(f"{folder / 'feedback'} is from an earlier run, and may be out of date.")
    return Graded(
        grades=tuple(result.grade for result in results),
        review=tuple(reviews),
        mistakes={f"{t.family}/{t.id}": len(t.students) for t in tallies(assignment, results)},
        columns={file.name: file.matched for file in read if file.header},
        warnings=tuple(warnings),
        changes=tuple(changes),
        policy=str(policy) if policy != Policy() else "",
        pages=pages,
        set_aside=set_aside,
    )


def _results(scorer: Scorer, collation: Collation, progress: Progress, shared: Map) -> list[Result]:
    keys = (VersionKeys if scorer.assignment.versions else ClassmateKeys)(scorer.assignment)
    papers, accepted = collation.papers, scorer.overrides.accepted
    bare = amended(scorer, assignment=scorer.assignment.without_sheets())
    marking = shared(bare.result, range(len(papers)), scorer.assignment.sheets, papers)
    results = list(progress(marking, len(papers), "Marking"))
    passed = PassedAround(results)
    return [
        result if i in accepted else passed.reviewed(keys.reviewed(i, result, paper), paper)
        for i, (result, paper) in enumerate(zip(results, papers, strict=True))
    ]


def _without_a_sheet(results: list[Result], absent: set[int]) -> Iterator[Review]:
    reason = (
        "No sheet was found for this student. It may not have been scanned, or be so washed out "
        "that it was set aside. If they did not sit, mark them absent in overrides.csv."
    )
    for i, result in enumerate(results):
        if result.grade.status == "missing" and i not in absent:
            student = result.sheet.student
            lines = [line(action, student) for action in ("absent", "excuse", "drop")]
            yield review(None, student, reason, lines=lines)


def _no_column(label: str) -> Review:
    reason = (
        "No file has a column for this part, so it scores nothing for now. "
        f'Map one with --column {label}="Its heading", or void the part in overrides.csv.'
    )
    return Review("", None, "", "", "", label, "", reason)
