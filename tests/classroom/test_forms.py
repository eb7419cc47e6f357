"""Forms in any language, and the times in them."""

from datetime import datetime
from pathlib import Path

import pytest

from drill import DrillError
from drill.classroom import assign, grade
from drill.classroom.tables.times import read_deadline, read_moment
from tests.classroom.helpers import FILES, LABELS, save, save_tabs


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """The assignment that the files in `files` answer."""
    folder = tmp_path_factory.mktemp("pair")
    assign("zscore", FILES / "roster-plain.csv", folder, 1, seed=7)
    return folder


@pytest.mark.parametrize(
    ("file", "due", "expected"),
    [
        ("msforms-german", "2026-10-17 15.05", [(3, True), (3, False)]),
        ("gforms-german", "2026-10-17", [(3, True), (None, False)]),
        ("gforms-japanese", "2026-10-17", [(3, True), (None, False)]),
        ("gforms-hawaii", "2026-10-17T23:59 EST", [(3, True), (None, False)]),
        ("gforms-hawaii", "2026-10-17T23:59", [(3, False), (None, False)]),
        ("resubmitted-in-part", "2026-10-17", [(3, False), (None, False)]),
    ],
)
def test_forms_as_they_are_exported(pair, file, due, expected):
    done = grade(pair, FILES / f"{file}.csv", due=due, feedback=False)
    assert ([(g.earned, g.late) for g in done.grades], done.review) == (expected, ())


def test_a_classmates_keys_are_stated_as_a_fact_until_accepted(pair):
    (item,) = grade(pair, FILES / "copied.csv", due="none", feedback=False).review
    assert item.student_id == "2" and "keys on the sheet of Student A (1)" in item.reason
    (pair / "overrides.csv").write_text("action,student_id,part,value\naccept,2")
    assert grade(pair, FILES / "copied.csv", feedback=False).review == ()


def logistic_class(*answers):
    ids = range(1, len(answers) + 1)
    assign("logistic", save("r.csv", [["id"], *([id] for id in ids)]), "odds", 1, seed=1)
    rows = [[id, *typed, ""] for id, typed in zip(ids, answers, strict=True)]
    return save("in.csv", [["id", "1a", "1b", "1c", "1d"], *rows])


def test_made_up_numbers_that_were_passed_around_go_to_review(hw):
    sheet, own = ["0.437", "1.5481", "0.6075"], ["0.816", "2.2614", "0.6934"]
    responses = logistic_class(sheet, own, sheet, ["0,437", "1.54810", "0.6075"], own)
    done = grade("odds", responses, feedback=False)
    assert [g.earned for g in done.grades] == [1] * 5
    assert [g.status for g in done.grades] == ["review", "graded", "review", "review", "graded"]
    assert [item.part for item in done.review] == ["1b", "1c"] * 3
    assert "for 3 different problems" in done.review[0].reason

    lines = [item.overrides[0] for item in done.review[:2]] + [done.review[2].overrides[1]]
    Path("odds/overrides.csv").write_text("\n".join(["action,student_id,part,value,note", *lines]))
    done = grade("odds", responses, feedback=False)
    assert [g.earned for g in done.grades] == [0, 1, 1, 1, 1]
    assert {item.student_id for item in done.review} == {"4"}


def test_a_classmates_letters(hw):
    assign("concepts", save("r.csv", [["id"], [1], [2]]), "mc", 12, seed=1)
    header, one, _ = (hw.parent / "mc/instructor/answers.csv").read_text().splitlines()
    rows = [line.split(",") for line in (header, one, f"2{one[1:]}")]
    assert [
        item.student_id for item in grade("mc", save("in.csv", rows), feedback=False).review
    ] == ["2"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            ["Horodateur", "Adresse de messagerie"],
            ["18/10/2026 09:00:00", "Student <A@example.edu>"],
        ),
        (["時間戳記", "學號"], ["2026/10/18 上午 9:00:00", "429"]),
        (["Date", "Time", "id"], ["2026-10-18", "9:00 AM", "0429"]),
        (
            ["Id", "Heure de début", "Heure de fin", "Adresse", "Numéro", "Points – Numéro"],
            ["1002.0", "17/10/2026 23:50", "18/10/2026 00:10", "anonymous", "0429", "1002"],
        ),
    ],
)
def test_columns_are_told_by_what_they_hold(keys, graded, header, row):
    done = graded([*row, *keys["0429"]], leading=header, due="2026-10-17")
    assert (done.grades[0].earned, done.grades[0].late, done.review) == (5, True, ())


def test_a_translated_quizs_own_columns_are_not_answers(hw, keys):
    header = ["id", *(f"{x}{more}" for x in LABELS for more in ("", " [Punktzahl]"))]
    row = ["0429", *(cell for key in keys["0429"] for cell in (key, "-- / 0"))]
    done = grade(hw, save("in.csv", [header, row]), feedback=False)
    assert (done.grades[0].earned, done.review, done.warnings) == (5, (), ())


def test_a_count_of_rows_is_not_taken_for_short_ids(pair, tmp_path):
    with pytest.raises(DrillError, match="no column of student IDs"):
        grade(pair, save(tmp_path / "in.csv", [["Nr.", "1a"], [1, 12], [2, 20]]))


def test_an_identifier_of_two_students_goes_to_review(hw):
    assign("cv-loss", save("r.csv", [["student_id", "id"], [71, 5], [72, 71]]), "two", 1)
    rows = save("in.csv", [["id", "1a"], [71, 9]])
    assert "could be 71 or 72" in grade("two", rows, feedback=False).review[0].reason
    save("two/overrides.csv", [["action", "student_id", "part", "value"], ["assign", 71, "", 71]])
    assert [g.earned for g in grade("two", rows, feedback=False).grades] == [0, None]


def test_every_tab_of_responses_is_read_or_named(hw, keys):
    tabs = {
        "Monday": [["id", *LABELS], ["0429", *keys["0429"]]],
        "Tuesday": [["Seat", "email", *LABELS[:4]], [9, "b@example.edu", *keys["1002"][:4]]],
        "Notes": [["Room 3"]],
    }
    done = grade(hw, save_tabs("in.xlsx", tabs), feedback=False)
    assert [g.earned for g in done.grades[:2]] == [5, 4]
    assert ["tab 'Notes'" in warning for warning in done.warnings] == [True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026/10/17 3:20:00 午後 GMT+9", "2026-10-17 15:20:00+09:00"),
        ("2026. 10. 17 오후 3:20:00", "2026-10-17 15:20:00"),
        ("2026年10月17日 15:20", "2026-10-17 15:20:00"),
        ("17/10/2026 3:20:00 p. m. GMT-3", "2026-10-17 15:20:00-03:00"),
        ("2026/10/17 12:20:00 vorm. OEZ", "2026-10-17 00:20:00+02:00"),
        ("2026/10/17 3:20:00 PM AST", "2026-10-17 15:20:00-04:00"),
        ("2026/10/17 3:20:00 PM GMT+5:30", "2026-10-17 15:20:00+05:30"),
        ("17.10.2026 15.20.00", "2026-10-17 15:20:00"),
        ("15:20:00 17/10/2026", "2026-10-17 15:20:00"),
        ("2026-10-17T15:20:00.123Z", "2026-10-17 15:20:00+00:00"),
        ("Sat, 17 Oct 2026 15:20:00 -0400", "2026-10-17 15:20:00-04:00"),
        ("October 17, 2026 at 3:20 PM", "2026-10-17 15:20:00"),
        *(
            (text, None)
            for text in ("2026/10/17 3:20 iltap", "Oct 17 15:20", "15:20", "2026-02-30")
        ),
    ],
)
def test_times(text, expected):
    moment = read_moment(text, "dmy")
    assert (moment and str(moment.clock)) == expected


@pytest.mark.parametrize("text", ["2026-10-17 17.00", "2026-10-17T17:00", "Oct 17, 2026 5pm"])
def test_a_deadline_keeps_its_hour(text):
    assert read_deadline(text) == datetime(2026, 10, 17, 17, 0, 59)


@pytest.mark.parametrize("text", ["2026-10-17 17:00 IST", "2026-10-17 17", "2026-10-17 noon", "17"])
def test_a_deadline_is_not_guessed(text):
    with pytest.raises(DrillError, match="deadline"):
        read_deadline(text)


@pytest.mark.parametrize(
    ("stamp", "due"),
    [("2026/10/17 11:30:00 PM XYZ", "2026-10-17T23:59 EST"), ("2026-10-17", "2026-10-17 17:00")],
)
def test_a_time_that_cannot_be_placed_goes_to_review(keys, graded, stamp, due):
    (item,) = graded([stamp, "0429", *keys["0429"]], leading=("Timestamp", "id"), due=due).review
    assert "cannot be placed" in item.reason
