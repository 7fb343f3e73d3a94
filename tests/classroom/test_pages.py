"""The teacher's, pupils' and projector's pages over one database, with no server."""

import io
import re
import shutil
import sqlite3
import time
import zipfile
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies import RecordError, bundled, catalog
from prophecies.files import formats
from prophecies.lessons.library import tutorial_of
from prophecies.live.model import roster
from prophecies.live.model.dealer import Dealer
from prophecies.live.model.results import unreviewed
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.pages.projector import ProjectorPage
from prophecies.live.pages.pupil import PupilPage
from prophecies.live.server.coach_queue import Coach, CoachQueue
from prophecies.live.server.coaching import Reviewer
from prophecies.tables.jobs import AtOnce
from tests.driver import WORKERS, Driver
from tests.harness import until
from tests.made import FIXTURES


def coach_here(at_a_time=2):
    """A coach that thinks in this process."""
    return Coach(lambda work: work(), at_a_time)


def reviewer_of(room, queue=None):
    return Reviewer(room, queue or CoachQueue(coach_here()), lambda: None)


class Class:
    """The server's half, on a connection of its own."""

    def __init__(self, home, names):
        self.room = Room(Store(home / "classroom.sqlite"))
        self.dealer = Dealer(self.room, 0, AtOnce())
        for name in names:
            self.join(name)

    def join(self, name):
        roster.join(self.room, name)
        self.connect(max(self.room.pupils))

    def connect(self, number, is_here=True):
        self.room.store.set_online(number, is_here)
        self.room.refresh()

    def phone(self, number):
        self.room.refresh()
        return Driver(PupilPage(self.room, number, WORKERS))

    def wall(self):
        self.room.refresh()
        return Driver(ProjectorPage(self.room, "http://class:8899/"))

    def settle(self):
        self.room.refresh()
        while self.dealer.step() <= time.time():
            pass
        return list(self.room.tables.values())

    def review(self):
        reviewer = reviewer_of(self.room)
        self.room.refresh()
        until(lambda: reviewer.step() or not unreviewed(self.room), 240)

    def play_out(self, tables=None, until=lambda table: table.game.finished, seed=0):
        rng = Random(seed)
        while playing := [t for t in self.settle() if t in (tables or [t]) and not until(t)]:
            for table in playing:
                table.changed_at = 0  # nobody reads the pauses
                for seat in table.game.awaited[:1]:
                    if not table.places[seat].bot:
                        view = table.game.look(seat)
                        table.submit(
                            seat,
                            table.kit.bots.by_name[table.kit.bots.default](
                                view, table.game.rules.moves(view), rng
                            ),
                        )
            time.sleep(0.0005)


def pupils(count):
    return [f"Pupil {n}" for n in range(1, count + 1)]


@given(st.integers(1, 100), st.sampled_from([3, 4]))
def test_everyone_is_seated_at_tables_of_three_and_four(count, size):
    tables = roster.table_sizes(count, (3, 4), size)
    assert sum(share for _, share in tables) == count
    assert all(0 < share <= seats <= size and seats >= 3 for seats, share in tables)
    assert size == 3 or count < 6 or all(seats == share for seats, share in tables)


@pytest.mark.parametrize("deal", ["same", "own"])
def test_tables_get_the_same_deal_if_wanted(home, teacher_page, deal):
    server = Class(home, pupils(11))  # two tables of one size, which one seed would deal alike
    teacher_page().click("tab", "tables").click("seat", deal=deal)
    tables = server.settle()
    assert [len(table.places) for table in tables] == [4, 4, 4 if deal == "same" else 3]
    assert len({table.record.events[0].move for table in tables}) == (1 if deal == "same" else 3)


@pytest.mark.slow
def test_a_latecomer_a_stand_in_a_new_name_and_hints(home, teacher_page):
    server = Class(home, pupils(3))
    teacher = teacher_page().click("tab", "tables").click("seat")
    server.join("Late")
    server.join("Later")
    assert "will give you a seat" in server.phone(4).text
    teacher.act("tick").click("admit", 4).click("admit", 5)
    first, second = server.settle()
    assert (first.names[3], second.names[0]) == ("Late", "Later")
    assert first.record.events[0] == second.record.events[0]

    teacher.act("tick").click("stand_in", "4 True")
    until(lambda: 3 not in server.settle()[0].game.awaited)
    assert "A bot is playing for you" in server.phone(4).text
    server.phone(4).click("back")
    assert "A bot" not in server.phone(4).text

    teacher.click("tab", "pupils").click("edit", 1).click("rename", nickname="=1+1")
    assert "=1+1" in server.phone(2).text
    assert "Hint" not in server.phone(2).wait().text
    teacher.click("tab", "tables").click("toggle_hints")
    phone = server.phone(2)
    until(lambda: phone.act("tick").offered("hint"), 240)
    assert phone.click("hint").offered("figures")

    teacher.click("project", first.id)
    assert "Table 1" in server.wall().text and "sv-card" not in server.wall().sent
    assert server.room.settings.key not in server.wall().sent + teacher.sent


def test_all_screens_follow_the_tutorial_and_passes_are_seen(home, teacher_page):
    server = Class(home, pupils(2))
    teacher = teacher_page().click("tab", "lesson").click("tutorial")
    server.phone(1).pick("choice:4")
    assert "1 of 2 have answered ● Pupil 1 Pupil 2" in teacher.act("tick").text
    teacher.click("go_to", 2)
    assert "Make seven prophecies" in server.phone(2).act("step", 9).text
    assert "Make seven prophecies" in server.wall().text and "Pupil 1 1/1 ✓ Yellow" in teacher.text


@pytest.mark.slow
def test_a_question_stays_hidden_until_it_is_revealed_beside_the_coach(home, teacher_page):
    server = Class(home, pupils(4))
    teacher = teacher_page().click("tab", "lesson").click("replay", replay="sample:off-suit-tie")
    teacher.act("seek", 32).click("ask", 2)
    before = server.phone(3).sent
    comments = [server.room.line.notes(step).comment for step in (32, 33)]  # they tell the answer
    assert all(comment and comment not in server.phone(3).text for comment in comments)
    server.phone(1).pick("B9")
    server.phone(2).pick("B1", "B9")
    server.phone(4).pick("B1")
    assert server.phone(3).sent == before
    assert "3 of 4 have answered" in server.wall().text
    assert not re.search("[%★]|In the game", server.wall().text)
    line = server.room.line
    best, *others = line.kit.bots.hints(line.view(32, 2), line.record.names)
    worse = next(hint for hint in others if str(hint.move) == "B1")
    teacher.click("reveal")
    until(lambda: "In the game: Blue 9" in teacher.act("tick").text, 120)
    for screen in (server.wall(), server.phone(3)):
        assert f"Blue 9 2 {best.win:.0%} ★" in screen.text and "chances of winning" in screen.text
        assert f"Best: Blue 9 {best.reason} Mistake: Blue 1 {worse.reason}" in screen.text
    assert f"Your answer: Blue 1. {worse.reason}" in server.phone(4).text
    assert "Your answer: Blue 9. Right! " in server.phone(1).act("pick", "B1").text
    teacher.click("go_to", 32).click("ask", 2)  # a second time
    until(lambda: "★" in teacher.act("tick").text)
    assert "2 right, of 3 answers" in server.wall().text


def test_a_pupil_reads_their_answer_in_the_players_words(home, teacher_page):
    server = Class(home, pupils(1))
    sample = next(name for name, r in bundled.sample_records().items() if r.game == "biblical")
    teacher = teacher_page().click("tab", "lesson").act("game", "biblical")
    teacher.click("replay", replay=f"sample:{sample}")
    line = teacher.page.room.line
    step, event = next((n, e) for n, e in enumerate(line.events) if e.move.startswith("ask seat"))
    teacher.act("seek", step).click("ask", event.seat)
    text = server.phone(1).act("pick", event.move).text
    assert "Your answer: Ask " in text and "seat" not in text


@pytest.mark.slow
def test_the_debrief_the_exports_and_deleting_the_class(home, teacher_page):
    server = Class(home, ["=1+1"])
    teacher = teacher_page().click("tab", "tables").click("seat", size="3")
    server.play_out()
    teacher.click("tab", "results").click("project_debrief")
    server.review()
    assert "left to review" not in teacher.act("tick").text
    assert "Deal Skill Luck =1+1" in teacher.text
    ((dot,),) = (chart["data"]["rows"] for chart in server.wall().frame["charts"].values())
    book = openpyxl.load_workbook(io.BytesIO(teacher.click("export_results").downloads[-1][1]))
    *_, points, deal, skill, luck = (cell.value for cell in book.active[2])
    assert (book.active["E2"].value, book.active["E2"].data_type) == ("=1+1", "s")
    assert deal + skill + luck == pytest.approx(points)
    assert (dot["pupil"], dot["skill"], dot["luck"]) == (
        "=1+1",
        round(skill, 1),
        pytest.approx(luck, abs=0.11),
    )
    with zipfile.ZipFile(io.BytesIO(teacher.click("export_records").downloads[-1][1])) as games:
        record = formats.read(games.read("game-1-table-1.json")).require_no_slips("game")
    assert record.names == ("=1+1", "Bot 2", "Bot 3") and "reviews" in record.notes.annotations

    code = server.room.settings.code
    assert "Really delete" in teacher.click("confirm", "erase").text and server.room.pupils
    teacher.click("erase")
    assert server.settle() == [] and not server.room.pupils and server.room.settings.code != code
    assert not any(b"=1+1" in file.read_bytes() for file in home.iterdir())


@pytest.mark.parametrize("game", list(catalog.GAMES)[1:])
def test_any_game_in_the_catalogue_is_played_and_taught(home, teacher_page, game):
    server = Class(home, pupils(2))
    kit = catalog.kit_for(game)
    shortest = {f"option:{option.name}": str(min(option.choices)) for option in kit.engine.options}
    teacher = (
        teacher_page().click("tab", "tables").act("game", game).click("seat", size="2", **shortest)
    )
    (table,) = server.settle()
    until(lambda: server.settle() and table.game.awaited)
    assert server.phone(table.places[table.game.awaited[0]].pupil.id).offered()
    server.play_out()
    assert "Won by" in server.wall().text and "won" in teacher.click("tab", "results").text
    teacher.click("tab", "lesson").click("tutorial")
    assert tutorial_of(game).steps[0].title in server.phone(1).text


def test_a_version_1_database_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "classroom-1.sqlite", home / "classroom.sqlite")
    room = Class(home, []).room
    assert [pupil.name for pupil in room.pupils.values()] == ["North", "East", "South"]
    assert [table.game.finished for table in room.tables.values()] == [True]
    assert (room.activity.asked, room.line.record.title) == (2, "The later nine")
    assert "Your answer: Blue 9." in Class(home, []).phone(1).text


@pytest.mark.parametrize("name", ["classroom-2-poll.sqlite", "classroom-3.sqlite"])
def test_a_revealed_poll_opens_whole(home, name):
    home.mkdir()
    shutil.copy(FIXTURES / name, home / "classroom.sqlite")
    for _ in range(2):  # the second time, it has been migrated
        server = Class(home, [])
        room = server.room
        assert [(each.move, each.right, each.points, each.win) for each in room.rated] == [
            ("B9", True, 5, 0.653),
            ("G4", False, 1.72, 0.318),
            ("B6", False, 1.62, 0.304),
            ("B1", False, 1.18, 0.25),
        ]
        assert room.store.led()[0][1] == room.activity
        assert [answer.mark for answer in room.answers.values()] == [True, False]
        assert room.rated[-1].reason and str(room.rated[-1].reason) in server.phone(2).text


def test_a_poll_that_version_1_revealed_has_the_coachs_choice_as_its_answer(home):
    home.mkdir()
    shutil.copy(FIXTURES / "released-1/classroom.sqlite", home / "classroom.sqlite")
    server = Class(home, [])
    assert server.room.accepted == ["B9"] and "Blue 9 1 5.00 ★ Blue 1 1 1.15" in server.wall().text
    assert [answer.mark for answer in server.room.answers.values()] == [True, False]


@pytest.mark.parametrize(
    ("sql", "words"),
    [("PRAGMA user_version=5", "newer"), ("CREATE TABLE other (x)", "another program")],
)
def test_a_database_that_is_not_ours_to_open_is_refused_untouched(tmp_path, sql, words):
    path = tmp_path / "other.sqlite"
    sqlite3.connect(path).execute(sql)
    before = path.read_bytes()
    with pytest.raises(RecordError, match=words):
        Store(path)
    assert path.read_bytes() == before
