"""With the same cards at every table, nothing of a deal shows before all have passed it."""

import io
import re
import zipfile
from random import Random

import pytest

import prophecies
from prophecies import catalog
from prophecies.live.model import roster, spoilers
from prophecies.records import storage
from prophecies.widgets import Board, Question
from tests.classroom.test_lessons import lead
from tests.classroom.test_pages import Class, pupils
from tests.harness import until
from tests.lessons.made import HAND, to_lead
from tests.shelf import stored

# These end the games, or show the cards of other games. The switch has a test of its own.
LEFT_ALONE = {"confirm", "toggle_spoilers", "tutorial", "print_tutorial", "lead", "print", "game"}
LEFT_ALONE |= {"homework_file", "scorm_package"}


def cards_in(text):
    text = re.sub(r"sv-fan.*?</div>", "", text)  # the waiting page's fan is decoration
    text = re.sub(r'translate=\\?"no\\?">\w{6}', "", text)  # a join code can end in "2B5"
    spelled = {suit[0] + n for suit, n in re.findall(r"(Red|Yellow|Green|Blue) (\d+)", text)}
    return spelled | set(re.findall(r"(?<![A-Za-z])[RYGB]\d+\b", text))


def press_everything(teacher, server, watched, replays=(), presses=120):
    """Press the least pressed button, again and again. Return what each screen was sent."""
    screens = {"teacher": teacher, "wall": server.wall(), "phone": server.phone(watched)}
    traffic, counts, rng = dict.fromkeys(screens, ""), {}, Random(1)
    for _ in range(presses):
        controls = teacher.screen._session.controls
        offered = [(c.name, c.arg or "") for c in controls if c.name not in LEFT_ALONE]
        name, arg = min(offered, key=lambda press: (counts.get(press, 0), rng.random()))
        counts[name, arg] = counts.get((name, arg), 0) + 1
        for replay in replays if name == "replay" and replays else [""]:
            teacher.act(name, arg, replay=replay)
        server.room.refresh()
        for who, screen in screens.items():
            traffic[who] += screen.act("tick").sent
    return traffic, {name for name, _ in counts}


def one_table_ahead(home, teacher_page, game="seven", **options):
    server, kit = Class(home, pupils(4)), catalog.kit_for(game)
    roster.seat_everyone(server.room, kit, 3, kit.bots.default, True, options)
    ahead, behind = server.settle()
    server.play_out([ahead])
    return server, teacher_page(), ahead, behind


@pytest.mark.parametrize("is_open", [False, True])
def test_no_button_shows_a_card_that_a_table_still_holds(home, teacher_page, is_open):
    server, teacher, ahead, behind = one_table_ahead(home, teacher_page, rounds=1)
    saved = stored(ahead.record, "opened")
    if is_open:
        teacher.click("toggle_spoilers")
    replays = (f"saved:{saved.key}", f"table:{ahead.id}")
    traffic, pressed = press_everything(teacher, server, behind.places[0].pupil.id, replays)
    assert {"project", "project_debrief", "replay", "export_records", "export_results"} <= pressed
    own = set(map(str, behind.game.look(0).hand))
    assert own <= cards_in(traffic["phone"])
    assert [who for who, sent in traffic.items() if cards_in(sent) - own] == (
        ["teacher", "wall", "phone"] if is_open else []
    )
    assert is_open or not cards_in(traffic["wall"] + traffic["teacher"])


def test_a_lesson_keeps_the_position_that_was_dealt_from_it(home, teacher_page):
    server, game = Class(home, pupils(8)), to_lead(options={"rounds": 1})
    asked = Question("?", game, accept="R11")
    teacher = lead(teacher_page(), asked, "## All hands", Board(game, player="East"))
    teacher.click("deal", False)
    ahead, behind = server.settle()
    server.play_out([ahead])
    traffic, pressed = press_everything(teacher, server, behind.places[2].pupil.id)
    assert {"to_lesson", "go_to", "go_on"} <= pressed
    assert cards_in(traffic["phone"]) == set(map(str, game.view(2).hand))
    assert not cards_in(traffic["wall"])
    assert cards_in(traffic["teacher"]) <= {"R11"}  # the teacher's answer key
    teacher.click("tab", "lesson")
    server.room.refresh()
    server.room.resume()
    server.play_out()
    teacher.click("tab", "tables").click("to_lesson")
    assert cards_in(server.wall().sent)


@pytest.mark.parametrize("on_boards", [False, True])
def test_only_the_steps_with_the_dealt_cards_wait(home, teacher_page, on_boards):
    server = Class(home, pupils(4))
    hands = (HAND, HAND, {"North": "R1 R3 R4 G1 G3 G4 B2 B3 Y1 Y2"})
    games = [prophecies.setup(hands=hand, seed=seed) for seed, hand in enumerate(hands)]
    cells = [Question("Odds?", game, accept=1) for game in games]
    if on_boards:
        cells[1:] = [cell for game in games[1:] for cell in ("## Look", Board(game, player=0))]
    teacher = lead(teacher_page(), *cells)
    teacher.click("deal", False).click("to_lesson")
    for step, waits in enumerate((True, True, False), 1):
        teacher.act("jump_to", step)
        for screen in (teacher, server.wall(), server.phone(1)):
            assert bool(cards_in(screen.sent)) is not waits


def test_no_homework_is_given_out_with_cards_that_are_in_play(home, teacher_page):
    Class(home, pupils(4))
    teacher = lead(teacher_page(), Question("?", to_lead(), accept="R11")).click("deal", False)
    (path,) = (home / "lessons").glob("*.ipynb")
    teacher.click("tab", "lesson").act("choose_homework", own := f"own/{path.name}")
    teacher.click("homework_file", own).click("scorm_package", own)
    assert teacher.downloads == [] and teacher.frame["notice"]


def test_a_table_that_is_ahead_is_projected_as_far_as_all_have_come(home, teacher_page):
    server, teacher, ahead, behind = one_table_ahead(home, teacher_page, rounds=2, target=20)
    teacher.click("project", ahead.id)
    assert "No spoilers" in server.wall().text
    server.play_out([behind], until=lambda table: table.deal_ends)
    assert "last deal that every table has played" in server.wall().text
    assert "Round 1 is over" in server.wall().text
    teacher.click("tab", "results")
    server.play_out()
    assert "last deal" not in server.wall().text and "Replay table 1" in teacher.act("tick").text


@pytest.mark.parametrize("game", ["seven", "biblical"])
def test_no_screen_depends_on_how_a_deal_went_at_a_table_that_is_ahead(home, teacher_page, game):
    """The table plays on from one moment in two ways, with different results."""
    options = {option.name: min(option.choices) for option in catalog.kit_for(game).engine.options}
    server, teacher, ahead, behind = one_table_ahead(home, teacher_page, game, **options)

    def outcome():
        return ahead.game.winners, ahead.kit.stats.scores(ahead.game.look(0))

    def screens():
        desk = teacher_page()
        sent = [desk.click("tab", tab).frame["html"] for tab in ("results", "tables")]
        for projected in (ahead.id, "debrief", None):
            server.room.project(projected)
            sent.append(server.wall().sent)
        return [re.sub(r"<p class=.pp-stalled.*?</p>", "", html) for html in sent]

    def others_have_moved():
        return not server.settle() or not set(behind.game.awaited) & set(behind.game.bots)

    until(others_have_moved)
    first, sent = outcome(), screens()
    assert "Finished" in sent[1] and "Won by" not in "".join(sent)
    for seed in range(1, 40):
        server.room.store._run("DELETE FROM events WHERE table_id = ?", ahead.id)
        server = Class(home, [])
        ahead, behind = server.settle()
        server.play_out([ahead], seed=seed)
        if outcome() != first:
            break
    assert outcome() != first and screens() == sent
    teacher.click("toggle_spoilers")
    assert "Won by" in server.wall().text


def test_the_score_is_that_of_the_last_deal_that_all_have_played(home, teacher_page):
    server, teacher, ahead, behind = one_table_ahead(home, teacher_page, rounds=3, target=20)
    server.play_out([behind], until=lambda table: table.deal_ends)
    totals = ahead.game.look(0, ahead.deal_ends[0]).totals
    for screen in (server.wall(), teacher.act("tick")):
        assert tuple(map(int, re.findall(r"<b>(\d+)</b></li>", screen.sent)[:3])) == totals


@pytest.mark.parametrize("game", list(catalog.GAMES)[1:])
def test_the_other_games_are_held_back_whole(home, teacher_page, game):
    shortest = {option.name: min(option.choices) for option in catalog.kit_for(game).engine.options}
    server, teacher, ahead, _ = one_table_ahead(home, teacher_page, game, **shortest)
    teacher.click("project", ahead.id)
    assert "No spoilers" in server.wall().text
    teacher.click("tab", "lesson").click("replay", replay=f"table:{ahead.id}")
    assert server.settle() and server.room.activity.kind == "games"


def test_the_teachers_downloads_hold_every_move(home, teacher_page):
    _, teacher, *tables = one_table_ahead(home, teacher_page, rounds=1)
    files = teacher.click("tab", "results").click("export_records").downloads[-1][1]
    with zipfile.ZipFile(io.BytesIO(files)) as games:
        saved = [storage.loads(games.read(name).decode()).events for name in games.namelist()]
    assert saved == [table.record.events for table in tables] and all(saved)


@pytest.mark.parametrize("from_lesson", [False, True])
@pytest.mark.parametrize("rounds", [1, 2])
def test_a_latecomer_hides_no_score_that_is_on_show(home, teacher_page, from_lesson, rounds):
    server, teacher = Class(home, pupils(8)), teacher_page()
    if from_lesson:
        position = to_lead(options={"rounds": rounds, "target": 20})
        lead(teacher, Question("?", position, accept="R11")).click("deal", False)
    else:
        teacher.click("tab", "tables").click("seat", **{"option:rounds": str(rounds)})
    server.play_out(until=lambda table: table.deal_ends)
    server.join("Late")
    teacher.act("tick").click("admit", 9)
    *early, late = server.settle()
    assert late.record.events[0] != early[0].record.events[0]
    assert all(spoilers.open_steps(server.room, t) >= t.deal_ends[0] for t in early)
    assert rounds > 1 or not any(spoilers.is_held(server.room, table) for table in early)


def test_a_latecomer_does_not_get_cards_that_were_on_the_wall(home, teacher_page):
    server = Class(home, pupils(3))
    teacher = teacher_page().click("tab", "tables").click("seat", size="3")
    (first,) = server.settle()
    teacher.click("project", first.id)
    server.join("Late")
    teacher.act("tick").click("admit", 4)
    assert len({table.record.events[0].move for table in server.settle()}) == 2
