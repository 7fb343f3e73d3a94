"""What Play does between people's moves: chance after a take-back, results, and the cover."""

import re
import shutil
from dataclasses import replace
from random import Random

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of, runner_of
from prophecies.core.rules import Audience
from prophecies.games.adventure.board.faces import face
from prophecies.kit.board import Scene
from prophecies.library.home import Home
from prophecies.library.taken_back import TakenBack
from prophecies.tables.runner import Pace
from prophecies.widgets import Board
from tests.driver import Driver
from tests.made import FIXTURES, cut
from tests.shelf import stored

every_game = pytest.mark.parametrize("kind", catalog.GAMES)
WOLF = "position ranger space=3 next=fight mystic 3=ash-wolf"
OGRE = "position druid space=3 next=fight scout 3=ogre-calf"
DUEL = "position ranger space=7 next=use mystic space=7"


def before_chance(kind):
    """Save a game whose one person has the last choice before a deal, a draw or a roll."""
    if kind == "adventure":
        game = prophecies.setup(2, game=kind, moves=[OGRE], bots={1: "random"})
        return stored(record_of(game)), "fight ogre-calf wills"
    bots = dict.fromkeys(range(3), "random")
    record = record_of(prophecies.new_game(3, game=kind, bots=bots, seed=2))
    step = next(n for n in range(30, 99) if record.events[n].seat is None) - 1
    seat, move = record.events[step].seat, record.events[step].move
    players = [replace(p, bot="" if n == seat else p.bot) for n, p in enumerate(record.players)]
    return stored(replace(cut(record, step), players=tuple(players))), move


@every_game
def test_the_same_move_gets_the_same_chance_also_after_a_reload_and_nothing_foretells_it(kind):
    saved, move = before_chance(kind)
    page = Driver(f"play?game={saved.key}")
    unplayed = page.frame["html"], saved.contents(), page.click("download").downloads[0]
    first = page.act("pick", move).go_on().page.table.history
    for reloads in [(False, False), (True, False), (False, True), (True, True)]:
        page = (page.reloaded() if reloads[0] else page).click("take_back")
        page = page.reloaded() if reloads[1] else page
        assert (
            page.frame["html"],
            saved.contents(),
            page.click("download").downloads[-1],
        ) == unplayed
        assert page.act("pick", move).go_on().page.table.history == first


@every_game
def test_a_cells_undo_of_a_move_on_a_board_gets_the_same_chance(kind):
    saved, move = before_chance(kind)
    game, lines = prophecies.load(saved.path), []
    board, runner = Board(game, active=True), runner_of(game)
    for _ in range(3):
        with runner.table.lock:  # or the board's own thread would move, at its pace
            Driver(board).act("pick", move)
            runner.run()
            lines.append(game.history)
            game.undo()
    board.close()
    assert lines[0] == lines[1] == lines[2] != game.history


def test_what_was_taken_back_stays_readable_and_a_move_that_does_not_fit_is_passed_over(home):
    shutil.copy(FIXTURES / "taken-back-1.json", Home().path / "taken-back.json")
    moves = TakenBack(Home()).recalled("wolf")
    for stored_moves, is_used in ((moves, True), (dict.fromkeys(moves, "dice 9 9"), False)):
        rolls = set()
        for seed in range(5):
            game = prophecies.setup(2, game="adventure", moves=[WOLF], seed=seed)
            runner_of(game).table.taken_back = stored_moves
            runner_of(game).run()  # there is only one way to fight
            rolls.add(str(game.history[2][1]))
        assert (rolls == {"dice 1 6"}) == is_used


def battle(words, *moves, bots=None):
    game = prophecies.setup(2, game="adventure", moves=[words], bots=bots, seed=1)
    for move in moves:
        runner_of(game).table.submit(game.awaited[0], runner_of(game).table.rules.parse(move))
    return game


@pytest.mark.parametrize("bots", [None, {1: "expert"}])
def test_a_persons_battle_stays_until_it_is_read(bots):
    game = battle(WOLF, "fight ash-wolf strength", bots=bots)
    runner_of(game).table.submit(None, runner_of(game).table.rules.parse("dice 1 6"))
    steps, page = game.steps, Driver(f"play?game={stored(record_of(game)).key}&pace=fast")
    for shown in (page, page.reloaded(), page.act("tick", steps)):
        assert shown.frame["html"].count("av-die") >= 2 and shown.offered("resume") == [str(steps)]
        assert not shown.frame["tick"] and not shown.offered() and shown.page.table.steps == steps
    assert 'data-change="set_pace"' in page.frame["html"]
    assert page.click("resume", steps).act("resume", steps).page.table.steps == steps + 1
    assert runner_of(game).pause(Audience.PUBLIC, Pace(0.1, 0, 0.2, recap=20)) >= 4


def test_an_item_that_is_won_is_shown_with_what_it_does():
    bots = dict.fromkeys(range(2), "expert")
    game = prophecies.new_game(2, game="adventure", bots=bots, options={"artifacts": 1}, seed=1)
    kit, table = runner_of(game).kit, runner_of(game).table
    views = [table.look(Audience.PUBLIC, step) for step in range(game.steps + 1)]
    found = [(v, f) for v in views for f in v.world.facts if f.kind in ("loot", "artifact")]
    assert {fact.kind for view, fact in found if not view.world.options} == {"loot", "artifact"}
    for view, fact in found:
        dock = str(kit.board.draw(view, Scene(table.names))).partition("av-sheets")[0]
        assert view.world.options or str(face(view.world.box[fact.cards[0]])) in dock
        if fact.kind == "loot" and not view.world.options:
            assert view.world.box[fact.cards[0]].name in kit.board.prompt(view, Scene(table.names))


@pytest.mark.parametrize(
    ("words", "moves", "waits"),
    [(WOLF, ["fight ash-wolf strength"], False), (DUEL, ["attack 1 strength", "accept"], True)],
)
def test_a_bots_battle_waits_only_for_a_person_who_is_in_it(words, moves, waits):
    record = record_of(prophecies.setup(2, game="adventure", moves=[words, *moves, "dice 1 6"]))
    players = (replace(record.players[0], bot="expert"), record.players[1])
    page = Driver(f"play?game={stored(replace(cut(record, len(moves) + 2), players=players)).key}")
    assert bool(page.offered("resume")) == waits != bool(page.frame["tick"])


@every_game
def test_at_a_shared_screen_bots_are_marked_and_no_hand_is_up_in_anothers_turn(kind):
    game = prophecies.new_game(3, game=kind, bots={2: "random"}, seed=1)
    page, rng, marks = Driver(prophecies.play(game)), Random(0), set()
    for _ in range(120):
        html, holder = page.frame["html"], page.page.holder
        marks.add(html.count("pp-bot"))
        due = set(map(int, re.findall(r'class="(?:bb-row|sv-seat) s(\d) turn', html)))
        assert holder is None or holder in due or due <= {2}
        if page.frame["tick"]:
            page.act("tick", page.frame["tick"][1])
        elif action := next(filter(page.offered, ("uncover", "resume")), None):
            page.click(action, page.offered(action)[0])
        elif not game.finished:
            page.pick(rng.choice(page.offered()))
    assert max(marks) == 1


def test_the_cover_tells_how_the_last_move_came_out():
    picks = [f"pick {name}" for name in ("Isaiah", "Micah", "Moses", "David")]
    game = prophecies.setup(2, game="biblical", moves=picks, seed=1)
    game.play("pass")
    cover = Driver(prophecies.play(game)).frame["html"].partition("pp-cover")[2].partition("</div>")
    before, after = (game.position(step).view for step in (-3, -2))
    (passed,) = catalog.kit_for("biblical").board.news(before, after, game.players)
    assert passed in re.sub("[\u2066-\u2069]", "", cover[0])


def test_a_tab_that_was_opened_earlier_gets_the_roll_that_another_took_back():
    saved, move = before_chance("adventure")
    first, *others = (Driver(f"play?game={saved.key}") for _ in range(3))
    line = first.act("pick", move).go_on().page.table.history
    first.click("take_back")
    for other in others:
        assert other.act("pick", move).go_on().page.table.history == line
        other.click("take_back")


def test_a_game_between_people_has_a_pace_of_its_own():
    Driver("play?new=1&kind=adventure").click("start").act("set_pace", "fast")
    page = Driver("play?new=1&kind=adventure").click("start", who1="person", who2="person")
    assert "pace" not in page.frame["address"]
    assert "pace=slow" in page.act("set_pace", "slow").reloaded().frame["address"]
