"""Secrets, bots, hints, the tutorial, the pages and the stored games."""

import base64
import gzip
import json
import re
from dataclasses import replace
from html import escape
from pathlib import Path
from random import Random

import pytest

import prophecies
from prophecies.api.game import record_of
from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.core.rules import Audience, Waiting
from prophecies.files import saving
from prophecies.games.adventure.engine import content
from prophecies.games.adventure.engine.ring import CHANCE, CHARACTERS
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.view import view_of
from prophecies.games.adventure.kit import KIT
from prophecies.kit.board import Scene
from prophecies.kit.parts import chart_data
from prophecies.kit.question import Mode
from prophecies.lessons.library import tutorial_of
from tests.driver import Driver
from tests.games.adventure.table import BOX, NAMES, at, edited, facing, game, played

FIXTURES = Path(__file__).parents[2] / "fixtures" / "adventure"
SAMPLES = [name for name in prophecies.samples() if name.startswith("adventure-")]


def drawn(state, picks=()):
    return KIT.board.draw(view_of(state, 0), Scene(NAMES[:2], True, picks))


def offered(board):
    return re.findall('data-act="pick" data-arg="([^"]*)"', board)


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_a_concealed_draft_names_only_what_the_viewer_held_and_can_be_played_on(players, seed):
    rules, rng = Adventure(BOX, players), Random(seed)
    made = prophecies.new_game(players, game="adventure", seed=seed)
    while made.view().drafting:
        made.play(rng.choice(made.moves(seat := rng.choice(made.awaited))), seat)
    events = record_of(made).events
    states = states_along(rules, events)
    for viewer in (*range(players), Audience.PUBLIC):
        held = set()
        for step in range(1, 3 * players + 3):
            truly = rules.view(states[step], viewer)
            held |= {*truly.hands.get(viewer, ()), *(h.character for h in truly.world.heroes)}
            line = KIT.engine.conceal(rules, events[:step], viewer)
            assert {word for e in line for word in e.move.split()} & set(CHARACTERS) == held
            hidden = states_along(rules, line)
            assert KIT.board.draw(
                rules.view(hidden[-1], viewer), Scene(NAMES[:players])
            ) == KIT.board.draw(truly, Scene(NAMES[:players]))
        for step in range(1, 3 * players + 1):
            state = hidden[step]
            if guess := rules.fill_gaps(hidden[step:], rng):
                state = rules.apply(state, None, guess)
                assert KIT.engine.is_filled_in(rules.view(state, viewer))
            awaited = rules.turn(state).seats
            assert all(rules.view(state, seat).moves for seat in awaited)
            for event in line[step : step + len(awaited)]:  # as the what-if page does
                state = rules.apply(state, event.seat, rules.parse(event.move))


def test_reachable_spaces_light_up_with_their_cost():
    board = drawn(at(hero={"space": 5}))
    lit = dict(re.findall(r'data-arg="space:(\d+)".*?aria-label="\w+, ([^:]*):', board))
    assert lit == {
        **dict.fromkeys(("4", "5", "6"), "free"),
        **dict.fromkeys(("3", "7"), "1 gold"),
        **dict.fromkeys(("0", "9", "15"), "2 gold"),
    }


def test_a_space_that_can_be_paid_for_in_two_ways_asks_which():
    state = at(hero={"abilities": ("blink",)})
    view = view_of(state, 0)
    assert str(KIT.board.choose(view, (), "space:3").move) == "walk 3"
    assert KIT.board.choose(view, (), "space:4") == (("space:4",), None)
    assert {"horse 4", "travel blink 4", "back"} <= set(offered(drawn(state, ("space:4",))))
    with pytest.raises(IllegalMove, match="cannot reach"):
        KIT.board.choose(view, (), "space:12")


def test_the_odds_of_each_option_are_shown_and_then_the_dice():
    state = facing("cutpurse")
    assert "win 83.3% (30 in 36), draw 8.3%, lose 8.3%" in drawn(state)
    assert "win 16.7% (6 in 36), draw 11.1%, lose 72.2%" in drawn(state)
    rolled = drawn(played(state, "0 fight cutpurse strength", "dice 2 4"))
    assert re.findall(r"die: (\d)", rolled) == ["2", "4"]


def test_every_move_can_be_clicked_and_every_hint_is_a_move_with_a_reason():
    record, rules, states = game("expert", "random", "expert")
    met = set()
    for state in states:
        turn = rules.turn(state)
        if not isinstance(turn, Waiting):
            continue
        view = rules.view(state, turn.seats[0])
        if (verbs := frozenset(move.verb for move in view.moves)) in met:
            continue
        met.add(verbs)
        clicks = offered(KIT.board.draw(view, Scene(record.names, True)))
        made = [KIT.board.choose(view, (), click) for click in clicks]
        for picks in [choice.picks for choice in made if choice.picks]:
            more = offered(KIT.board.draw(view, Scene(record.names, True, picks)))
            made += [KIT.board.choose(view, picks, click) for click in more]
        reached = {choice.move for choice in made}
        # Of several ways to one space, a dearer one in the same coin is not offered.
        dearer = {"horse", "boat", "gate", "travel"}
        assert {move.verb for move in set(view.moves) - reached} <= dearer
        hints = KIT.bots.hints(view, record.names)
        assert sorted(hint.move for hint in hints) == sorted(view.moves)
        for hint in hints:
            name = KIT.board.say(view, hint.move, record.names)
            assert hint.reason.startswith(name) and hint.reason.endswith(hint.beside[1:] or ".")
            assert not hint.beside.startswith(name)
        best = KIT.bots.by_name["expert"](view, view.moves, Random(0))
        assert next(hint for hint in hints if hint.move == best).right
    assert len(met) > 20


@pytest.mark.parametrize(
    ("state", "best"),
    [
        (at(hero={"space": 1, "health": 1}), "walk 2"),
        (at(hero={"health": 4}, lying={1: ("old-avalanche",), 3: ("granary-rats",)}), "walk 3"),
        (at("use", hero={"experience": 5}, lying={2: ("steady-aim",)}), "learn steady-aim"),
        (at("use", hero={"space": 15}, lying={15: ("militia-sword",)}), "buy militia-sword"),
        (facing("ogre-calf", health=2, magic=6, willpower=6), "fight ogre-calf wills"),
    ],
)
def test_the_expert_heals_picks_its_fights_trains_and_shops(state, best):
    assert str(KIT.bots.hints(view_of(state, 0), NAMES)[0].move) == best


@pytest.mark.parametrize("seed", range(3))
def test_the_expert_beats_random(seed):
    assert game("random", "expert", seed=seed)[2][-1].world.winner == 1


def test_the_tutorial_is_passed_by_doing_and_by_nothing_else():
    assert Driver("learn?kind=adventure&step=3").pick("space:4").page.passed == set()
    for number, script in enumerate(tutorial_of(KIT.id).questions, 1):
        page = Driver(f"learn?kind=adventure&step={number}").wait()
        while not page.page.attempt.solved:
            right, before = [], page.page.attempt.work
            for pick in page.offered():
                try:
                    if script.take(before, pick, Mode.PRACTICE).work.parts != before.parts:
                        right.append(pick)
                except IllegalMove as refusal:
                    assert len(str(refusal)) > 20
            assert right, script.text
            page.pick(right[0]).wait()
        assert script.explanation in page.text


def started(**fields):
    page = Driver("play?new=1&kind=adventure").click("set_count", 2)
    return page.click("start", **fields).wait()


def test_steps_with_no_choice_pass_and_a_game_survives_a_restart():
    page, rng = started(), Random(0)
    for _ in range(25):
        table = page.page.table
        assert len(table.rules.moves(table.look(0))) > 1
        page.pick(rng.choice(page.offered())).go_on()
    again = page.reloaded()
    assert again.page.table.look(0) == page.page.table.look(0)
    assert "Last round: East" in again.text
    assert "deal" in (saved := page.click("download").downloads[0][1].decode())
    assert "? ?" in saved


def test_people_at_one_screen_need_a_cover_only_in_the_draft():
    page, covers = started(who1="person"), []
    for _ in range(20):
        if seats := page.offered("uncover"):
            covers.append(page.click("uncover", seats[0]).page.table.look(0).drafting)
        page.pick(page.offered()[0]).go_on()
    assert covers
    assert all(covers)


def test_key_moments_are_beaten_guardians_deaths_and_artifacts():
    page, told = Driver(f"replay?kind=adventure&sample={SAMPLES[0]}"), []
    study = page.page.study
    while study.step < study.line.last:
        page.click("onward", 2)
        told.append(" ".join(study.line.news(study.step, Audience.ALL)))
    guardians = "|".join(BOX[card].name for card in BOX.deck("lesser") + BOX.deck("greater"))
    assert all(re.search(f"beats ({guardians})|dies|Artifact|hands", news) for news in told)
    assert len(told) == 17
    assert sum("wins the Artifact" in news for news in told) == sum(
        plane.beaten == 2 for plane in study.view.world.planes
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_a_battle_that_ends_a_turn_is_shown_as_part_of_that_turn(seat):
    def shown(state):
        view, scene = view_of(state, Audience.ALL), Scene(NAMES[:2])
        marked = re.findall(r"s(\d) turn\b", KIT.board.draw(view, scene))
        return [int(mark) for mark in marked], str(KIT.board.moment(view).label)

    state = at("fight", seat=seat, hero={"space": 3}, rival={"space": 3}, lying={3: ("ash-wolf",)})
    lost = played(state, f"{seat} fight ash-wolf strength", "dice 1 6")
    assert lost.world.seat == 1 - seat
    assert shown(lost) == ([seat] * 3, "Round 1")  # the figure, the roster and the sheet
    assert shown(played(lost, "chance good-times")) == ([1 - seat] * 3, f"Round {1 + seat}")


def test_a_crowd_on_one_space_has_one_count_for_a_small_map():
    def gather(world):
        for seat in range(4):
            world.change(seat, space=7)

    view = view_of(edited(at(players=5), gather), 0)
    assert re.findall(r'figure more".*?>(.*?)<', KIT.board.draw(view, Scene(NAMES))) == ["+3"]


def test_the_rules_list_characters_and_chance_cards_and_keep_their_sources_apart():
    rules = " ".join(re.sub("<.*?>", " ", KIT.board.rulebook()).split())
    assert "Druid 3 / 6 Forest Camp, Monastery" in rules
    assert "Good Times. +4 gold for the player, +2 for the others. 1/1" in rules
    assert "Open Training. Any one guild shows one more ability. 0/1" in rules
    assert all(escape(card.name) in rules for card in (*CHARACTERS.values(), *CHANCE.values()))
    assert rules.index("Second-hand rules") < rules.index("Two hands") < rules.index("Our own")


def test_the_samples_are_finished_and_annotated():
    assert len(SAMPLES) == 2
    for name in SAMPLES:
        sample = prophecies.sample(name)
        record = record_of(sample)
        assert sample.finished
        assert record.has_side_lines
        assert sum(bool(event.notes.comment) for event in record.events) >= 8
        frame = sample.to_frame()
        assert frame["artifacts"].max() == record.options["artifacts"]
        assert sample.chart("artifacts").layer[-1].data.values[-1]["round"] == frame["round"].max()


@pytest.mark.parametrize(("name", "winners"), [("finished", [0]), ("concealed", [])])
def test_stored_games_open_whatever_becomes_of_the_built_in_cards(name, winners, monkeypatch):
    monkeypatch.setattr(content.tomllib, "loads", None)
    assert prophecies.load(FIXTURES / f"{name}-v1.json").result()["winners"] == winners


def test_card_names_from_a_record_stay_text():
    cards = content.built_in()
    cards["creature"]["<img src=x>"] = {"breed": "beast", "strength": 1}
    rules = KIT.engine.rules(replace(game("expert", "expert")[0], content=cards))
    state = edited(at(), lambda world: world.lay(3, cards=("img-src-x",)), box=rules.box)
    assert "&lt;img" in drawn(state)
    assert "<img" not in drawn(state)


@pytest.mark.slow
def test_a_long_export_is_packed_and_spells_every_frame():
    record, rules, states = game(*["expert"] * 5)
    page = saving.written(record, ".html").decode()
    assert len(page) < 3_000_000
    data = json.loads(gzip.decompress(base64.b64decode(re.search('id="game">(.*?)<', page)[1])))

    def spelt(runs):
        return "".join(data["pieces"][piece] for run in runs for piece in data["runs"][run])

    for step in range(0, len(states), 97):
        frame, view = data["lines"][0]["frames"][step], rules.view(states[step], Audience.ALL)
        assert KIT.board.draw(view, Scene(record.names)) in spelt(frame["html"])
        charts = json.loads(spelt(data["charts"][frame["charts"]]))
        assert charts == chart_data(KIT.stats.charts, view, record.names)
