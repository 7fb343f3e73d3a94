"""Nothing that the screens of a class share is in the language of one of them."""

import io
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from prophecies import RecordError
from prophecies.core.languages import ENGLISH, speaking
from prophecies.core.messages import Message
from prophecies.games.seven.engine.cards import Card
from prophecies.lessons import library
from prophecies.lessons.library import tutorial_of
from prophecies.live.model import results, spoilers
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.widgets import Question
from tests import made_up
from tests.classroom.test_club import Club
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class
from tests.harness import until
from tests.lessons.made import to_lead
from tests.made import FIXTURES
from tests.released.common import STORED

NAMES = ["North", "East", "South"]
CODES = ["ja", "de", made_up.CODE]


@pytest.fixture(autouse=True)
def _made_up():
    with made_up.offered():
        yield


@pytest.fixture
def translated(monkeypatch):
    """Give the made-up language a tutorial, whose first question has words of its own."""
    english, path_of, read = tutorial_of("seven"), library.tutorial_path, library._bundled_lesson
    first, *others = english.steps
    labels = {option: made_up.made_up(option) for option in first.question.options}
    question = replace(first.question, text=made_up.made_up(first.question.text), labels=labels)
    lesson, path = replace(english, steps=[replace(first, question=question), *others]), Path("qaa")
    monkeypatch.setattr(
        library, "tutorial_path", lambda *key: path if key[1] == made_up.CODE else path_of(*key)
    )
    monkeypatch.setattr(library, "_bundled_lesson", lambda at: lesson if at == path else read(at))
    return question


def speaks(screen, code):
    screen.screen._session.language = code
    return screen.act("nothing")


def said(words, code):
    with speaking(code):
        return str(words)


def phones(server):
    return [speaks(server.phone(number), code) for number, code in enumerate(CODES, 1)]


def plain(screen, *own):
    return made_up.plain_words(screen.frame["html"], [*NAMES, *own])


def sheets(data):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}


def test_three_phones_at_one_table_show_three_languages(home, teacher_page):
    server = Class(home, NAMES)
    teacher = speaks(teacher_page(), made_up.CODE).click("tab", "tables").click("seat", size="4")
    (table,) = server.settle()
    for number, (phone, code) in enumerate(zip(phones(server), CODES, strict=True), 1):
        card = table.game.look(table.people[number]).hand[0]
        assert phone.frame["language"] == code and said(card.said, code) in phone.frame["html"]
        assert phone.offered("speak")
    assert plain(phones(server)[-1]) == plain(teacher.act("tick")) == []
    assert plain(speaks(server.wall(), made_up.CODE)) == []
    assert (table.record.title, table.record.names[-1]) == ("Game 1, table 1", "Bot 4")


def test_a_tutorial_is_answered_in_each_language_and_counted_together(
    home, teacher_page, translated
):
    server = Class(home, NAMES)
    teacher = speaks(teacher_page(), made_up.CODE).click("tab", "lesson").click("tutorial")
    english = tutorial_of("seven").steps[0].question
    right = english.choices.index(english.solutions[0]) + 1
    for phone, code in zip(phones(server), CODES, strict=True):
        assert tutorial_of("seven", code).steps[0].question.text in phone.text
        phone.pick(f"choice:{right}")
    teacher.click("reveal", 1)
    rows = server.wall().frame["charts"]["answers"]["data"]["rows"]
    assert [(row["pupils"], row["right"]) for row in rows if row["pupils"]] == [(3, True)]
    label = translated.say(english.solutions[0])
    assert teacher.click("tab", "results").text.count(f"✓ {label}") == 3
    assert speaks(phone, ENGLISH).text.count(english.text) == 1 and label not in phone.text
    teacher.click("export_results")
    answers = sheets(teacher.downloads[0][1])["Answers"][1:]
    solution = str(english.solution)
    assert {(*row[3:4], *row[5:]) for row in answers} == {(english.text, solution, 1, solution)}


def test_a_change_of_language_keeps_the_taps_and_the_cards_stay_secret(home, teacher_page):
    server = Class(home, NAMES)
    teacher = speaks(teacher_page(), "ja").click("tab", "lesson").click("tutorial")
    teacher.act("jump_to", 3)
    right = tutorial_of("seven").steps[2].question.solutions[0]
    first, *others = right.split()
    speaks(speaks(server.phone(1), "de").pick(first), "ja").pick(*others, "done")
    assert server.room.answers[1].notation == right
    teacher.click("deal", False)
    server.room.refresh()
    for code in (ENGLISH, *CODES):
        with speaking(code):
            assert spoilers.is_in_play(server.room, tutorial_of("seven").steps[2].records[0])


def test_an_answer_is_read_by_the_teacher_in_their_own_language(home, teacher_page):
    server = Class(home, NAMES)
    teacher = lead(speaks(teacher_page(), "de"), Question("Which?", to_lead(), accept="R11"))
    for phone in phones(server):
        assert "Which?" in phone.pick("R11").text
    card = Card.parse("R11").said
    assert teacher.act("tick").text.count(f"✓ {said(card, 'de')}") == 3
    assert speaks(teacher, "ja").text.count(f"✓ {said(card, 'ja')}") == 3
    with speaking("de"):
        answers = sheets(results.spreadsheet(server.room))["Answers"]
    assert [row[5] for row in answers] == ["answer", "Red 11", "Red 11", "Red 11"]


def test_a_poll_is_kept_as_messages(home, teacher_page):
    server = Class(home, NAMES)
    teacher = speaks(teacher_page(), "ja").click("tab", "lesson")
    teacher.click("replay", replay="sample:off-suit-tie").act("seek", 32).click("ask", 2)
    for phone, pick in zip(phones(server), ("B9", "B9", "B1"), strict=True):
        phone.pick(pick)
    teacher.click("reveal")
    until(lambda: "★" in teacher.act("tick").text, 120)
    again = Class(home, [])
    assert plain(speaks(again.wall(), made_up.CODE), *again.room.line.record.names) == []
    (row,) = again.room.store.questions()
    assert all(isinstance(words, Message) for words in (row.lesson, row.text, row.solution))


def test_a_prophecy_game_is_english_on_every_phone(home):
    night = Club(home)
    phone = speaks(night.phone(1), made_up.CODE)
    assert plain(phone.click("open_table", "seven")) == []
    phone.click("leave_table").click("open_table", "biblical")
    assert phone.frame["language"] == ENGLISH and "pp-only-english" in phone.frame["html"]
    assert phone.click("leave_table").frame["language"] == made_up.CODE


@pytest.mark.parametrize("path", [STORED / "classroom.sqlite", *FIXTURES.glob("classroom-[23]*")])
def test_an_older_class_exports_the_same_in_any_language(home, teacher_page, path):
    home.mkdir()
    shutil.copy(path, home / "classroom.sqlite")
    server = Class(home, [])
    teacher = speaks(teacher_page(), made_up.CODE).click("tab", "results").click("export_results")
    assert sheets(teacher.downloads[0][1]) == sheets(results.spreadsheet(server.room))
    assert speaks(server.phone(1), made_up.CODE).notice == ""


def test_text_is_never_taken_for_a_message_and_a_damaged_message_is_named(home, teacher_page):
    server, text = Class(home, NAMES), '["{a.b}", {"a": 1}]'
    lead(teacher_page(), Question("?", choices=[text, "No"], accept="No"))
    server.phone(1).pick("choice:1")
    path = server.room.store.path
    assert Room(Store(path)).answers[1].words == text
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE answers SET words = CAST(words AS BLOB)")
    with pytest.raises(RecordError, match=path.name):
        Room(Store(path))
