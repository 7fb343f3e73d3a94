"""`prophecies marks`, and the same on the teacher's page."""

import csv
import io
import json
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies import bundled, cli
from prophecies.core.errors import RecordError
from prophecies.lessons.cells import bytes_at
from prophecies.site.homework import collecting, hand_in
from prophecies.site.homework.collecting import Found
from prophecies.site.homework.marking import Marks
from tests.classroom.conftest import teacher_page  # noqa: F401
from tests.homework.made import homework, quiz
from tests.made import AWKWARD_NAMES, FIXTURES

LESSON, FIRST = FIXTURES / "homework/lesson.ipynb", FIXTURES / "homework/hand-in-1.json"
RIGHT = ["7", "Red", "R11", "R2 R10 R11"]
TUTORIAL = homework(bytes_at(bundled.NOTEBOOKS / "tutorial.ipynb"))


def paper(name="North", answers=RIGHT, **more):
    data = {**json.loads(FIRST.read_bytes()), "name": name, "id": "", "answers": answers, **more}
    return json.dumps(data).encode()


def zipped(files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return archive.getvalue()


def sheets(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


@pytest.fixture
def marks(tmp_path, capsys):
    """Mark a folder of files. Return the table's rows, and the names of the files with a note."""

    def run(files, lesson=None, out="marks.csv", status=0):
        for name, data in {"../lesson.ipynb": lesson or bytes_at(LESSON), **files}.items():
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        folder, target = tmp_path / "in", tmp_path / "in" / out
        arguments = ["marks", str(tmp_path / "lesson.ipynb"), str(folder), "--out", str(target)]
        assert cli.main(arguments) == status
        lines = capsys.readouterr().err.replace("\\", "/").splitlines()
        notes = dict(line.split("/in/", 1)[1].split(": ", 1) for line in lines if "/in/" in line)
        if not target.exists():
            return None, notes
        if target.suffix == ".xlsx":
            return sheets(target.read_bytes()), notes
        return list(csv.reader(io.StringIO(target.read_text("utf-8-sig")))), notes

    return run


def test_a_hand_in_of_version_1_is_marked(marks):
    book, notes = marks({"a": FIRST.read_bytes()}, out="marks.xlsx")
    assert list(book) == ["Marks", "Answers"] and not notes
    header, row = book["Marks"]
    assert header[:4] == ("name", "id", "total", "out of")
    assert [column[:2] for column in header[4:]] == ["1.", "2.", "4.", "5."]
    assert row == ("North", "007", 2, 4, 1, 1, 0, None)
    assert book["Answers"][1][:6] == ("North", "007", "14/2", "Red", "Red 2", None)


def test_an_answer_can_be_mended_after_the_homework_was_given_out(marks):
    files = {"a": paper("East", ["8", *RIGHT[1:]]), "b": paper("West")}
    rows, notes = marks(files, quiz(cubes=8))
    assert [row[:5] for row in rows[1:]] == [
        ["East", "", "4", "4", "1"],
        ["West", "", "3", "4", "0"],
    ]
    assert not notes


def test_new_text_is_noted_and_new_questions_are_refused(marks):
    other = quiz().replace(b"How many cubes", b"How many cards")
    rows, notes = marks({"a": paper()}, other, status=1)
    assert rows is None and list(notes) == ["a"]
    rows, notes = marks({}, quiz(intro="Take your time."))
    assert rows[1][2] == "4" and list(notes) == ["a"]


def test_a_mark_in_a_file_counts_for_nothing(marks):
    claimed = paper("East", ["1", "Purple", "G2", None], total=4, marks=[1] * 4, solved=True)
    assert marks({"a": claimed})[0][1] == ["East", "", "0", "4", "0", "0", "0", ""]


def test_what_a_schools_system_hands_over_is_read_and_no_file_spoils_another(marks):
    other = {"title": "Other", "questions": "0", "text": "0"}
    bad = {
        "cut.json": paper("Cut")[:-40],
        "other.json": paper("Other", lesson=other),
        "short.json": paper("Short", RIGHT[:2]),
        "newer.json": paper("Newer", version=2),
        "nameless.json": paper(" "),
        "timeless.json": paper("Timeless", time="noon"),
        "earlier.json": paper("NORTH", [None] * 4, time="2001-01-01T00:00:00+00:00"),
        "homework.html": b"<!DOCTYPE html>" + bytes(2_000_000),
        "photo.jpg": b"\xff\xd8\xff\xe0" * 99,
        "empty": b"",
        "essay.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
        "cut.zip": zipped({"a": paper("Lost")})[:-30],
    }
    download = {
        "North_1_assignsubmission_file/answers (1).txt": paper("North"),
        "East_2/mine.zip": zipped({"x": paper("East"), "__MACOSX/._x": b"\0\x05\x16\x07"}),
        **bad,
    }
    files = {
        "download": zipped(download),
        "deep/er/.south": paper("South").decode().encode("utf-16"),
        "West.pdf": b"\xef\xbb\xbf" + paper("West"),
        ".DS_Store": b"\0",
    }
    for _ in range(2):  # the second time, the table is in the folder too
        book, notes = marks(files, out="marks.xlsx")
        assert [row[:3] for row in book["Marks"][1:]] == [
            (name, None, 4) for name in ("East", "North", "South", "West")
        ]
        assert set(notes) == {f"download/{name}" for name in bad}
        assert len(book["Notes"]) == 1 + len(bad)


def test_namesakes_with_their_own_ids_have_a_row_each(marks):
    rows, notes = marks({"a": paper("North", id="1"), "b": paper("North", id="2")})
    assert [row[:2] for row in rows[1:]] == [["North", "1"], ["North", "2"]] and len(notes) == 1


def test_names_stay_text(marks):
    names = [*AWKWARD_NAMES, "007", "@SUM(A1)"]
    files = {str(n): paper(name, ["=1+1", *RIGHT[1:]], id=name) for n, name in enumerate(names)}
    rows, _ = marks(files)
    assert {row[0].removeprefix("'") for row in rows[1:]} == set(names)
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)
    assert "007" in [row[1] for row in rows]
    book, _ = marks(files, out="marks.xlsx")
    assert {"=1+1", "007"} <= {row[0] for row in book["Marks"]}


def test_the_limits_hold(marks, monkeypatch):
    nested = paper("Deep")
    for _ in range(collecting.MAX_DEPTH + 1):
        nested = zipped({"z": nested})
    huge = zipped({"y": zipped({str(n): bytes(10**6) for n in range(11)})})
    rows, notes = marks({"a": paper(), "y": huge, "z": nested})
    assert len(rows) == 2 and list(notes) == ["y/y", "z/z/z/z"]
    monkeypatch.setattr(collecting, "MAX_FILES", 20)
    assert marks({str(n): paper(str(n)) for n in range(21)}, out="new.csv", status=1)[0] is None


def test_a_wrong_ending_or_path_is_refused(tmp_path, capsys):
    assert cli.main(["marks", str(LESSON), str(FIRST), "--out", str(tmp_path / "a.ods")]) == 1
    assert cli.main(["marks", str(LESSON), "lost", "--out", str(tmp_path / "a.csv")]) == 1
    assert cli.main(["homework", str(LESSON), str(tmp_path / "a.pdf")]) == 1
    assert "lost: " in capsys.readouterr().err and not list(tmp_path.glob("a.*"))


_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=9), inner),
    max_leaves=4,
)


@given(st.sampled_from(list(json.loads(FIRST.read_bytes()))), _values)
def test_a_hand_in_with_any_value_is_read_or_refused(key, value):
    with suppress(RecordError):
        assert hand_in.loads(paper(**{key: value})).name


@given(st.text() | st.lists(st.sampled_from(["R2", "G5", "seat:1", "3", "7", ","])).map(" ".join))
def test_any_answer_to_any_question_gets_a_mark(answer):
    data = paper(answers=[answer] * len(TUTORIAL.questions), lesson=TUTORIAL.stamp._asdict())
    marked = Marks(TUTORIAL, [Found("a", data)])
    assert set(marked.papers[0].marked.marks) <= ({True, False} if answer else {None})
    assert len(sheets(marked.as_workbook())["Answers"]) == 2


def test_the_teachers_page_marks_by_the_notebook_as_it_is_now(teacher_page, home):  # noqa: F811
    teacher = teacher_page().click("tab", "lesson").upload("add_lesson", {"quiz.ipynb": quiz()})
    teacher.act("choose_homework", "own/quiz.ipynb")
    path = home / "lessons/quiz.ipynb"
    assert "Play your highest." in teacher.text  # which is left out
    teacher.upload("mark", {"all.zip": zipped({"a": paper(), "junk": "?"}), "b": paper("East")})
    assert "all.zip/junk" in teacher.text
    teacher.click("marks", False)
    path.write_bytes(quiz(cubes=8))
    teacher.click("marks", False).click("marks", True)
    (_, before), (_, after), (name, _) = teacher.downloads
    assert [[row[2] for row in sheets(each)["Marks"][1:]] for each in (before, after)] == [
        [4, 4],
        [3, 3],
    ]
    assert name == "quiz-marks.csv"
