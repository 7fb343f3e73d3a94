"""Pages in the states that strain a layout: long names, crowded positions, refusals and results."""

from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import prophecies
from prophecies import catalog
from prophecies.api.game import Game, record_of
from prophecies.drawing.svg_edits import stacked
from prophecies.lessons.handout import handout
from prophecies.lessons.library import tutorial_of
from prophecies.library.home import Home
from prophecies.live.model import door, roster
from prophecies.live.model.classes import Classes
from prophecies.live.pages.classes import ClassesPage
from prophecies.live.pages.teacher import Office, TeacherPage
from prophecies.pages.context import Context
from prophecies.pages.documents import front_page, printable
from prophecies.records.record import DEFAULT_NAMES
from prophecies.widgets import BidControl, Board, CardChooser, CoachPanel, GameChart, Question
from tests.answers import taps
from tests.browser.layout import LAPTOP, PHONE, PROJECTOR, SIZES, SMALL_PHONE, TASK
from tests.classroom.test_club import Club
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class
from tests.driver import WORKERS, Driver
from tests.homework.made import handed_in, pupil, quiz, start
from tests.made import FOUR, cut
from tests.pages.test_coach import reviewed
from tests.pages.test_mending import mending
from tests.shelf import stored

LONG = ("North by North-West of the Harbour", "Eastnortheast" * 3, "South", "West Wind", "Centre")
NICKNAMES = ["W" * roster.MAX_NICKNAME, "Wolfeschlegelsteinha", "North of the Estuary"]
NICKNAMES += [f"North-North-West {n}" for n in range(1, 5)]
ADAPTERS = {"192.0.2.7": "Wi-Fi", "198.51.100.1": "VMware Network Adapter VMnet8"}
SAMPLES = {
    "seven": "joint-finish",
    "biblical": "biblical-close-race",
    "adventure": "adventure-final-battle",
}
ASKED = ("Who?", "Which card is sure to come 1st?")
CHOICES = [f"{name} comes first in the next trick" for name in NICKNAMES[:3]]
# All that people have written in these scenes.
OWN_WORDS = (*LONG, *NICKNAMES, *DEFAULT_NAMES, *ADAPTERS.values(), *ASKED, *CHOICES, "Mine")
OWN_WORDS += ("Two finish together",)  # a sample, saved as their own game
OWN_WORDS += ("Colours", "Think first.", "How many cubes make a bid?", "Tap what you may play.")
OWN_WORDS += ("Bid, then play the round to its end.",)  # of a lesson that is set as homework
OWN_WORDS += ("north-by-north-west-of-the-har-eastnortheasteastnortheasteast.json",)
FEW = (SMALL_PHONE, LAPTOP)


class Scene(NamedTuple):
    name: str
    page: Driver
    sizes: tuple = SIZES
    task: str = TASK
    scan: bool = False  # with axe, which is too slow for every scene
    is_answer: bool = False  # to a press in the scene before
    whole_names: bool = False
    pressed: str = ""  # what that press was on, if the page must be scrolled to reach it


def long_named(record, people=range(5)):
    players = tuple(
        replace(player, name=LONG[seat], bot="" if seat in people else "random")
        for seat, player in enumerate(record.players)
    )
    return replace(record, players=players)


def saved(record, people=(0,)):
    return stored(long_named(record, people)).key


def sample(kind="seven"):
    return record_of(prophecies.sample(SAMPLES[kind]))


def crowded(*bids):
    """Return a finished game in which every round has these bids."""
    game = prophecies.new_game(len(bids), seed=3)
    while not game.finished:
        view = game.view(seat := game.awaited[0])
        game.play(bids[seat] if view.bidding else view.legal[0], seat)
    return record_of(game)


def own_turn(kind):
    """Save a game at a late turn of its one person."""
    record = sample(kind)
    late = range(13 if kind == "seven" else len(record.events) * 2 // 3, len(record.events))
    return saved(cut(record, next(n for n in late if record.events[n].seat == 0)))


def tutorial(kind):
    steps = len(Driver(f"learn?kind={kind}").page.lesson.steps)
    for step in range(1, steps + 2):
        page = Driver(f"learn?kind={kind}&step={step}")
        if step % 4 == 1:
            yield Scene(f"step {step}", page, ((760, 650), LAPTOP), scan=step == 1)
        yield Scene(f"step {step}", page, (SMALL_PHONE,))
        for pick in page.offered():
            if (page := page.reloaded()).act("pick", pick).page.attempt.missed:
                yield Scene(f"step {step}, wrong", page, (SMALL_PHONE,), is_answer=True)
                break


def seven_play():
    record = sample()
    aids = f"{TASK}, [data-act=take_back], [data-act=hint], .sv-odds"
    yield Scene("new game", Driver("play?new=1"), FEW, scan=True)
    page = Driver(f"play?game={saved(cut(record, 1))}&coach=hints").wait()
    page.pick(*["cube:1"] * 7).wait()
    yield Scene("bidding", page)
    yield Scene("bidding with the coach", page, (PHONE,), aids)
    page.click("hint").act("compare", page.offered("compare")[0]).wait()
    yield Scene("a bid's hint", page, FEW, scan=True)
    page = Driver(f"play?game={saved(cut(record, 13))}&coach=hints").wait()
    yield Scene("a turn with the coach", page, (PHONE, LAPTOP), aids)
    legal = set(map(str, page.page.table.look(0).legal))
    yield Scene("a card refused", page.pick(min(set(page.offered()) - legal)), FEW)
    page.click("hint").click("figures").act("compare", page.offered("compare")[0]).wait()
    yield Scene("hints", page.click("watch_both"), FEW, scan=True)
    yield Scene("passing", Driver(f"play?game={saved(cut(record, 20), range(4))}&coach=off"), FEW)
    yield Scene("the end", Driver(f"play?game={saved(record)}"), FEW)


def seven_replay():
    for bids in (["3 2 1 1"] * 3 + ["2 2 2 1"], ["7 0 0 0"] * 4):
        page = Driver(f"replay?game={saved(crowded(*bids))}")
        yield Scene(f"bids of {bids[0]}", page.act("seek", 7), FEW)
    page = Driver(f"replay?game={saved(sample())}")
    yield Scene("late in a round", page.act("seek", 31), scan=True)
    yield Scene("a round's result", page.act("onward", 2), FEW)
    yield Scene("what if", page.act("seek", 12).act("watch_as", "1").click("what_if"), FEW)
    yield Scene("guessing", page.reloaded().act("seek", 12).click("guess"), (SMALL_PHONE,))
    yield Scene("the list", page := Driver("replay"), FEW, scan=True)
    yield Scene("a season", page.click("own_season"), FEW)
    page = Driver("replay?sample=off-suit-tie").click("review", 0).wait()
    page.act("seek", page.page.study.line.reports(0)[0].moves[0].step).click("compare_moves")
    yield Scene("comparing", page.wait().click("watch_both"), FEW)
    page = Driver("replay?enter=1").click("start", **{f"name{n}": LONG[n] for n in range(4)})
    yield Scene("entry", page.pick(*islice(taps(FOUR), 30)), FEW, scan=True)
    page = Driver("replay?sample=off-suit-tie&step=32").click("ask_this").pick("B9")
    yield Scene("a lesson's questions", page.click("add", text=LONG[1], title=LONG[1]), FEW, "")
    yield Scene("a puzzle", Driver("learn?puzzle=1"), FEW)
    yield Scene("rules", Driver("rules"), (SMALL_PHONE,))


def seven_study():
    """On a phone these are pressed far down the page, and answered near its top."""
    page = Driver(f"replay?game={saved(reviewed())}").act("seek", 14)
    yield Scene("a review", page, (LAPTOP,), f"{TASK}, .pp-moment.jump", scan=True)
    yield Scene("a review", page, (SMALL_PHONE,))
    page.click("jump", *page.offered("jump"))
    task = f"{TASK}, .pp-prompt"
    yield Scene(
        "a key moment", page, (SMALL_PHONE,), task, is_answer=True, pressed=".pp-moment.jump"
    )
    twice = FOUR.replace("1,2,G,West,G1,", "1,2,G,West,G5,").replace("North", LONG[0])
    yield Scene("a slip", mending(twice), FEW)
    for cell in ("card:7:2", "hand:11:0"):
        yield Scene("a sheet", page := mending(FOUR).pick("round:1"), (SMALL_PHONE,))
        tap = f"[data-arg='cell:{cell}']"
        yield Scene(cell, page.pick(f"cell:{cell}"), (SMALL_PHONE,), is_answer=True, pressed=tap)


def prophecy(kind):
    record = sample(kind)
    steps = len(record.events)
    yield Scene("new game", Driver(f"play?new=1&kind={kind}"), (SMALL_PHONE,))
    late = saved(cut(record, steps * 2 // 3), range(5))
    page = Driver(f"play?game={late}&coach=hints").go_on()
    for seat in page.offered("uncover"):
        yield Scene("passing", page, (SMALL_PHONE,))
        page.click("uncover", seat).wait()
    sizes = (SMALL_PHONE, (360, 640), PHONE, (1024, 700), (1280, 720), LAPTOP)
    yield Scene("play", page, sizes, scan=True)
    yield {"biblical": long_topics, "adventure": a_battle}[kind]()
    page = Driver(f"replay?game={saved(record)}")
    yield Scene("replay", page.act("seek", steps * 3 // 4), (*SIZES, (800, 1000)))
    yield Scene("the end", page.act("seek", steps), FEW)
    page = Driver(f"replay?sample={SAMPLES[kind]}").click("next_note")
    page.click("edit").click("comment", comment="A note that goes on and on. " * 12)
    yield Scene("a long note", page, (SMALL_PHONE, PHONE), f"{TASK}, .pp-notes .pp-btn")
    yield Scene("rules", Driver(f"rules?kind={kind}"), (SMALL_PHONE,))


def long_topics():
    """Two people and a bot, with a teacher's topics of the greatest length."""
    record = record_of(
        prophecies.new_game(3, game="biblical", bots=dict.fromkeys(range(3), "expert"), seed=1)
    )
    topic = "The stone that the builders rejected has now become the cornerstone of the house"
    pairs = [{**pair, "topic": topic} for pair in record.content["pairs"]]
    record = replace(cut(record, 8), content={**record.content, "pairs": pairs})
    page = Driver(f"play?game={saved(record, (0, 1))}").click("uncover", 0)
    return Scene("long topics", page, (SMALL_PHONE, PHONE, LAPTOP))


def a_battle():
    """Two people and a bot, at a result that waits to be read."""
    record = sample("adventure")
    rolls = (n for n, event in enumerate(record.events, 1) if event.move.startswith("dice"))
    pages = (Driver(f"play?game={saved(cut(record, step), (0, 1))}") for step in rolls)
    return Scene("a battle", next(page for page in pages if page.offered("resume")), FEW)


def widgets():
    """A widget's cell can be scrolled to, so there is no task to keep in view."""
    record = long_named(sample())
    bidding, playing = (Game(cut(record, steps)) for steps in (1, 13))
    shown = [
        BidControl(bidding, 0, value=(7, 0, 0, 0), auto_submit=False),
        CardChooser(playing, 0),
        CoachPanel(playing, 0),
        Question(ASKED[1], playing, accept=playing.moves()[0]),
        *(GameChart(Game(record), chart.name) for chart in catalog.kit_for("seven").stats.charts),
    ]
    for widget in shown:
        yield Scene(type(widget).__name__, Driver(widget).wait(), ((320, 640), (620, 700)), "")
    for kind in SAMPLES:
        record = long_named(sample(kind))
        board = Board(Game(record), player=0, step=len(record.events) * 3 // 4)
        yield Scene(f"Board of {kind}", Driver(board), ((440, 700), (620, 700), (900, 700)), "")


def pictures():
    """The widgets of each still picture, by its name."""
    for kind in SAMPLES:
        record = long_named(sample(kind))
        for step in (1, len(record.events) * 3 // 4, len(record.events)):
            yield f"{kind} at {step}", [Board(Game(record), step=step)]
    for bids in (["3 2 1 1"] * 4, ["7 0 0 0"] * 4):
        yield f"bids of {bids[0]}", [Board(Game(crowded(*bids)), step=25, player=0)]
    game = Game(cut(long_named(sample()), 1))
    row = (Board(game, player=0), BidControl(game, 0, value=(4, 1, 0, 0), auto_submit=False))
    yield "a row", row
    yield "a chart", [GameChart(Game(long_named(sample())))]


def picture(widgets, code):
    for widget in widgets:
        widget._session.language = code
    drawn = [widget._repr_mimebundle_()[0]["image/svg+xml"] for widget in widgets]
    return stacked(drawn, across=True) if drawn[1:] else drawn[0]


def documents():
    """Pages with no Python behind them, in the language spoken."""
    kits = list(map(catalog.kit_for, catalog.GAMES))
    yield "the front page", front_page(kits)
    yield "the blank sheet", printable(kits[0])
    yield "the handout", handout(tutorial_of("seven"), key=True)


def classroom():
    home = Home().path
    server = Class(home, NICKNAMES)
    room = server.room
    room.change(replace(room.settings, adapters=ADAPTERS, code="WWWWWW"))  # the widest
    door.knock(room, NICKNAMES[0], "", room.pupils[1])
    teacher = Driver(TeacherPage(room, "http://class:8899/", False, Context(workers=WORKERS)))
    yield Scene("teacher", teacher, FEW, scan=True)
    yield _roll("removing", teacher.click("confirm", "remove 4").click("remove", 4))
    yield _roll("the wall", server.wall(), PROJECTOR)
    yield Scene("the lessons", teacher.click("tab", "lesson"), FEW, "")
    lead(teacher, Question(ASKED[0], choices=CHOICES, accept=CHOICES[0]))
    yield _roll("a question", server.phone(1).pick("choice:1"))
    yield _roll("the count", server.wall())
    yield _roll("the marks", teacher.click("reveal", 1))
    yield Scene("the wall's answers", server.wall(), ((1024, 700), PROJECTOR), ".pp-results")
    teacher.click("tab", "pupils").click("ask_ids", True)
    yield Scene("an ID", server.phone(1), (SMALL_PHONE,))
    teacher.click("ask_ids", False).click("tab", "lesson")
    teacher.click("lobby").click("tab", "lesson").click("tutorial")
    yield Scene("a tutorial", server.phone(1), (SMALL_PHONE, PHONE))
    teacher.act("jump_to", 3)
    yield Scene("unsent", server.phone(1).pick("R2"), (SMALL_PHONE,), f"{TASK}, .pp-unsent")
    teacher.click("tab", "tables").click("seat")
    server.play_out(until=lambda table: table.game.steps > 12)
    yield _roll("teacher's tables", teacher.act("tick"), LAPTOP)
    yield _roll("the wall's tables", server.wall(), PROJECTOR)
    yield Scene("a pupil's table", server.phone(1), (SMALL_PHONE, PHONE), scan=True)
    with closing(Classes(Home(home / "classes").path)) as classes:
        room = classes.create("W" * 40)
        listed = Driver(ClassesPage(classes, "http://class:8899/", WORKERS))
        yield Scene("the classes", listed.click("ask_name"), FEW, scan=True)
        desk = TeacherPage(room, "http://class:8899/", False, Context(WORKERS), Office(classes))
        yield Scene("one of the classes", Driver(desk).click("tab", "results"), FEW)


def club():
    night = Club(Home().path, NICKNAMES[:3])
    night.room.change(replace(night.room.settings, adapters=ADAPTERS))
    yield Scene("the lobby", night.phone(1), FEW, scan=True)
    night.table_for_two()
    yield Scene("a table", night.phone(1), (SMALL_PHONE, PHONE))
    night.play_out()
    yield Scene("the end", night.phone(1), (SMALL_PHONE, PHONE))
    yield _roll("a rematch", night.phone(2).click("rematch").click("standings", True))
    yield _roll("the lobby's tables", night.phone(3))
    host = night.wall().click("manage", True).click("confirm", "remove 1")
    yield _roll("the host", host, PROJECTOR)


def homework():
    lesson, home = quiz(title=f"# {LONG[0]}: {LONG[1]}"), Home().path
    you = pupil(lesson, home)
    yield Scene("the start", you, FEW, "", scan=True)
    yield Scene("a number", start(you, LONG[1]).click("typed", answer="7"), FEW, scan=True)
    yield Scene("taps", you.click("step", 5).pick("R2", "R10"), FEW)
    handed_in(you, LONG[1])
    yield Scene("handing in", you, FEW, "", scan=True)
    yield Scene("a shared computer", you.click("change_pupil"), FEW, "")


def _roll(name, page, *more_sizes):
    """A class must be able to tell its pupils apart, so here no name may end in an ellipsis."""
    return Scene(name, page, (SMALL_PHONE, (1024, 700), *more_sizes), whole_names=True)
