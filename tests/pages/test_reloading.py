"""What a person has put in outlasts a reload, and a game keeps its own settings."""

import re
from dataclasses import replace

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.kit.board import Scene
from prophecies.records.record import Player
from prophecies.tables.replay_line import ReplayLine
from tests.driver import Driver
from tests.made import FOUR, cut
from tests.pages.test_mending import mending, written
from tests.shelf import stored

SAMPLES = {"biblical": "biblical-close-race", "adventure": "adventure-final-battle"}
CUBES = ["cube:1", "cube:1", "cube:3"]
BID = [*["cube:1"] * 7, "seal"]


def solo(kind="seven"):
    return Driver(f"play?new=1&kind={kind}").click("start").wait()


def shared():
    return Driver("play?new=1").click("start", who1="person").wait()


def half_made(kind):
    """Cut a sample at a move that takes two taps, and seat bots at the other places."""
    record, kit = record_of(prophecies.sample(SAMPLES[kind])), catalog.kit_for(kind)
    line = ReplayLine(kit, catalog.rules_for(record), record, record.events)
    for step, seat in ((n, e.seat) for n, e in enumerate(record.events) if e.seat is not None):
        view = line.view(step, seat)
        drawn = kit.board.draw(view, Scene(record.names, active=True))
        for tap in re.findall(r'data-act="pick" data-arg="((?:ask|space):[^"]*)"', drawn):
            if kit.board.choose(view, (), tap).move is None:
                players = (
                    Player(name, "random" * (s != seat)) for s, name in enumerate(record.names)
                )
                return replace(cut(record, step), players=tuple(players)), tap
    raise AssertionError(kind)


def test_placed_cubes_come_back_every_time_and_not_once_they_are_sealed():
    page = solo().pick(*CUBES)
    for _ in range(2):
        again = page.resumed()
        assert again.frame["html"] == page.frame["html"] != page.reloaded().frame["html"]
        page = again
    kept = page.frame["kept"]
    page.pick(*["cube:2"] * 4, "seal")
    assert not page.frame["kept"]["trail"]
    assert not page.reloaded().given(kept).page.seat.picker.picks


@pytest.mark.parametrize("kind", ["biblical", "adventure"])
def test_a_half_made_move_comes_back_in_the_other_games_and_in_what_if(kind):
    record, tap = half_made(kind)
    what_if = Driver(f"replay?sample={SAMPLES[kind]}&step={len(record.events)}").click("what_if")
    assert what_if.pick(tap).resumed().frame["html"] == what_if.frame["html"]
    page = Driver(f"play?game={stored(record).key}")
    again = page.pick(tap).resumed()
    assert again.page.seat.picker.picks == page.page.seat.picker.picks != ()
    assert again.page.table.steps == len(record.events)


def test_at_a_shared_screen_the_cubes_wait_behind_the_cover_for_their_owner():
    page = shared()
    covered = page.reloaded().frame
    kept = page.click("uncover", 0).pick(*CUBES).frame["kept"]
    again = page.reloaded().given(kept)
    assert (again.frame["html"], again.frame["kept"]) == (covered["html"], covered["kept"])
    assert again.click("uncover", 0).given(kept).frame["html"] == page.frame["html"]
    again.pick(*["cube:2"] * 4, "seal").wait()
    assert again.frame["kept"]["at"] != kept["at"]  # so the tab drops them
    assert not again.click("uncover", 1).given(kept).page.seat.picker.picks


def test_a_half_written_comment_comes_back_and_spares_one_from_another_tab():
    page = Driver("replay?sample=joint-finish&step=8").click("edit")
    page.reloaded().click("edit").click("comment", comment="Theirs")
    again = page.resumed(comment="Mine, half")
    assert "Mine, half</textarea>" in again.frame["html"]
    study = again.click("comment", comment="Mine").page.study
    assert study.line.notes(8).comment.split() == ["Theirs", "Mine"]


def test_a_comment_that_was_saved_on_leaving_does_not_open_again():
    page = Driver("replay?sample=joint-finish&step=8").click("edit")
    kept, address = page.frame["kept"], page.frame["address"]
    page.click("go", "rules", comment="Mine ")
    assert Driver(address).given(kept, comment="Mine ").page.draft is None


def test_a_new_game_keeps_its_deck_and_its_count_until_they_are_changed():
    page = Driver("play?new=1&kind=biblical").click("set_count", 3).click("example")
    page.upload("use_cards", {"mine.xlsx": page.downloads[0][1]})
    again = page.resumed().resumed()
    assert (again.page.count, "mine.xlsx" in again.text) == (3, True)
    assert again.page.settings.content == page.page.settings.content
    assert again.click("built_in_cards").resumed().page.settings.content is None


@pytest.mark.parametrize(
    "actions",
    [
        [("guess", ""), ("begin", 1), ("pick", "cube:2")],
        [("ask_this", ""), ("ask_for", 2), *(("pick", tap) for tap in BID), ("pick", "cube:3")],
        [("rename", "")],
    ],
)
def test_the_replays_other_work_comes_back(actions):
    page = Driver("replay").upload("upload", {"a.csv": FOUR.encode()})
    for action in actions:
        page.click(*action)
    assert page.resumed().frame["html"] == page.frame["html"] != page.reloaded().frame["html"]


def test_half_a_bid_on_the_sheet_comes_back_and_writes_nothing():
    page = mending(FOUR).pick("round:2", "cell:bid:0:1", "put:2", "put:1")
    again = page.resumed()
    assert again.page.entry.taps == page.page.entry.taps and written(again) == written(page)
    assert b"2,bid,,,1 2 2 2,2 1 3 1" in written(again.pick("put:3"))


def test_a_trail_is_not_followed_once_something_else_was_done():
    page = solo().pick(*CUBES)
    again = page.reloaded().pick("cube:4")
    message = {"name": "follow trail", "trail": page.frame["kept"]["trail"], "answered": 0}
    again.screen._receive(None, message, [])
    assert again.page.seat.picker.taps == ["cube:4"]


def settings(page):
    page = Driver(f"play?game={page.page.saved.key}").page
    return page.seat.mode, page._pace


def test_each_game_keeps_its_own_coach_and_pace():
    first, second = solo("biblical"), solo("biblical")
    second.act("set_coach", "hints").act("set_pace", "slow")
    assert (settings(first), settings(second)) == (("off", "normal"), ("hints", "slow"))
    assert settings(solo("biblical")) == ("hints", "slow")


def test_friends_begin_with_no_coach_and_their_choice_is_theirs():
    solo("biblical").act("set_coach", "hints")
    friends = shared()
    assert settings(friends) == ("off", "normal")
    friends.act("set_pace", "fast")
    assert (settings(friends), settings(solo("biblical"))) == (("off", "fast"), ("hints", "normal"))


def test_a_tab_that_loses_the_race_for_a_bots_move_catches_up_with_no_notice():
    page = Driver("play?new=1").click("start")
    behind = page.reloaded()
    assert page.wait().page.table.record.events != behind.page.table.record.events
    while behind.frame["tick"]:
        assert not behind.act("tick", behind.frame["tick"][1]).notice
    assert behind.page.table.record.events == page.page.table.record.events


def test_a_tab_that_was_behind_says_that_its_move_was_not_played():
    page = solo()
    behind = page.reloaded()
    page.pick(*["cube:2"] * 7, "seal")
    assert "not played" in behind.pick(*BID).notice
    assert behind.page.table.record.events == page.page.table.record.events
