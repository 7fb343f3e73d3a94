import json
import re
import threading
from dataclasses import replace
from functools import cache

import pytest

from prophecies import catalog
from prophecies.api import reviews
from prophecies.api.game import Game
from prophecies.cli import main
from prophecies.core.rules import Audience
from prophecies.files import formats, saving
from prophecies.games.seven.coach import memory
from prophecies.pages.documents import front_page
from prophecies.pages.learn.puzzles import collection
from prophecies.records import storage
from prophecies.tables.jobs import BackgroundJob
from tests import made_up
from tests.driver import Driver
from tests.made import FIXTURES, FOUR, SHEETS, cut, read
from tests.shelf import library, stored

ROUND_ONE = cut(read(FOUR).record, 37)


@cache
def reviewed():
    return reviews.with_review(ROUND_ONE, 0, reviews.review(ROUND_ONE, 0))


def playing(steps, coach):
    """Open the first round of the test game as North, against bots."""
    record = json.loads(storage.dumps(cut(ROUND_ONE, steps)))
    for other in record["players"][1:]:
        other["bot"] = "expert"
    saved = stored(storage.loads(json.dumps(record)))
    return Driver(f"play?game={saved.key}&coach={coach}").wait()


def picks_for(move):
    cubes = (f"cube:{n}" for n, count in enumerate(move.split(), 1) for _ in range(int(count)))
    return [*cubes, "seal"] if " " in move else [move]


def watched(page):
    return re.findall(r'<table class="sv-goes-on[^>]*data-id="([^"]*)"', page.frame["html"])


def odds(page):
    return page.text.partition("Your odds")[2].partition("by trick 10")[0]


def test_the_odds_change_with_each_cube_and_a_hint_gives_reasons():
    assert "Your odds" not in playing(1, "off").text
    page = playing(1, "hints")
    before = odds(page)
    assert "%" in before and odds(page.pick(*["cube:1"] * 6)) != before
    assert "sv-reading" in page.click("hint").frame["html"] and "Wins the game" not in page.text
    assert page.frame["html"].partition("sv-reading")[2].count("sv-card") == 10
    assert "Wins the game" in page.click("figures").text


def test_a_learner_sets_their_own_bid_against_any_other_and_watches_both():
    page = playing(1, "hints").click("hint").pick(*["cube:1"] * 7)
    game, best = page.page.game, str(page.page.game.hint().move[0])
    assert game.explain("7 0 0 0") in page.click("compare", f"7 0 0 0 {best}").wait().text
    assert watched(page.click("watch_both")) == [best, "7 0 0 0"]
    assert game.explain("7 0 0 0", "0 0 0 7") in page.act("second_move", "0 0 0 7").wait().text
    assert game.explain("0 0 0 7", "7 0 0 0") in page.act("first_move", "0 0 0 7").wait().text
    page.pick("seal").wait().click("hint")
    assert not watched(page) and "Other move" not in page.frame["html"]
    assert len(page.offered("compare")) == len(game.moves()) - 1 > 0


def test_a_reviewed_move_is_compared_with_any_other():
    page = Driver("replay").upload("upload", {"game": storage.dumps(reviewed())})
    for move in page.page.study.line.reports(0)[0].moves[:2]:
        game, played = Game(cut(ROUND_ONE, move.step)), move.played.move
        page.act("seek", move.step).click("compare_moves").wait()
        assert game.explain(played) in page.text
        other = next(each.move for each in reversed(move.moves) if each.move != played)
        assert game.explain(played, other) in page.act("second_move", other).wait().text
        assert sorted(watched(page.click("watch_both"))) == sorted([played, other])
        assert page.click("done").page.study.step == move.step


def test_a_failing_coach_is_reported_and_blocks_neither_a_person_nor_a_bot(monkeypatch, caplog):
    def broken(*arguments):
        raise EOFError

    monkeypatch.setattr("prophecies.games.seven.coach.memory.reasons", broken)
    monkeypatch.setattr("prophecies.games.seven.coach.bots.expert", broken)
    page = playing(1, "teaching")
    assert "The coach has failed (EOFError)" in page.text
    assert "A bot failed" in caplog.text
    assert page.pick(*["cube:1"] * 7, "seal").wait().page.table.look(0).bids[0] == (7, 0, 0, 0)
    page = Driver("learn?puzzle=1").pick("Y1").wait()
    assert "Yellow 1 wins the game" in page.text and "Yes! " in page.pick("B11").text


def test_teaching_mode_offers_a_retry_after_a_blunder():
    page = playing(1, "teaching").pick(*["cube:1"] * 7, "seal").wait()
    assert "7×1st cuts your chance of winning" in page.text and page.page.table.moves_made(0) == 0
    own = page.page.game.hint().set_index("move").reason[[(7, 0, 0, 0)]].item()
    assert own in page.text
    assert page.frame["html"].partition("sv-hand")[2].count("sv-card") == 10
    page.click("retry").pick("seal").wait().click("insist")
    assert page.page.table.look(0).sealed[0] == (7, 0, 0, 0)


def test_a_good_move_is_not_held_up():
    page = playing(1, "teaching")
    best = page.page.seat.adviser.hints(page.page.table.decision(0))[0].move
    page.pick(*picks_for(str(best)))
    assert page.page.table.moves_made(0) == 1


def test_a_review_is_saved_shown_retried_and_kept_as_a_puzzle():
    page = Driver("replay").upload("upload", {"game": storage.dumps(ROUND_ONE)})
    page = page.click("review", 3).wait().reloaded()
    (report,) = page.page.study.line.reports(3)
    worst = report.mistakes[0]
    assert "Review of West" in page.text and "Deal Bid Play Luck Points" in page.text
    assert (
        str(worst.best.reason) in page.click("seek", worst.step).text
        and "is a mistake" in page.text
    )
    assert {"review3", "review3-1"} <= page.frame["charts"].keys()
    assert str(report.turning_point.key) in page.offered("jump")
    assert "Review of West" not in page.reloaded().act("watch_as", "0").text

    before = len(collection(page.page.kit, library()))
    assert "already" in page.click("save_puzzle").click("save_puzzle").notice
    assert len(collection(page.page.kit, library())) == before + 1
    again = page.click("mistakes", 3).reloaded()
    assert again.page.puzzles == page.page.puzzles
    assert again.click("solve").click("step", 2).reloaded().page.number == 2
    assert "Review of West" in again.click("done").text
    assert "Review of West" in Driver(again.frame["address"][1:] + "&retry=9").text
    assert "Wins the game" not in page.text and "is a mistake" not in page.text
    assert (
        str(worst.best.reason) in page.click("solve").text
        and "In the game, West chose" in page.text
    )
    assert watched(page.click("watch").wait()) == [worst.best.move, worst.played.move]
    right = [each.move for each in worst.moves if each.right]
    for move, words in ((worst.played.move, "Not "), (right[-1], "Yes! ")):
        page.page.attempt.begin()  # a wrong bid leaves its cubes lying
        page.act("tick", -1)
        assert words in page.pick(*picks_for(move)).wait().text
    saved = collection(page.page.kit, library())[-1].posed
    assert (saved.moves, saved.played) == (worst.moves, worst.played.move)


def test_a_review_that_lacks_the_hand_says_so():
    name = "clean/own-hand-only.csv"
    page = Driver("replay").upload("upload", {name: (SHEETS / name).read_bytes()})
    page.click("review", 1)
    while not page.notice:
        page.act("tick", 1)
    assert "needs this player's whole hand" in page.notice


def test_the_export_shows_a_review_only_to_those_who_may_see_it():
    shown = [
        b"Review of North" in saving.written(reviewed(), ".html", v)
        for v in (0, Audience.ALL, 1, Audience.PUBLIC)
    ]
    assert shown == [True, True, False, False]


def test_a_review_of_other_moves_is_not_passed_off():
    stale = storage.dumps(cut(reviewed(), 9))
    assert not Driver("replay").upload("upload", {"game": stale}).page.study.line.reports(0)


def test_the_command_gives_the_same_decisions_whatever_the_others_held(capsys, tmp_path):
    found = []
    for name in ("four-players", "own-hand-only"):
        first_round = (SHEETS / f"clean/{name}.csv").read_text().partition("2,bid")[0]
        (tmp_path / "game.csv").write_text(first_round)
        assert main(["review", str(tmp_path / "game.csv"), "--player", "north", "--json"]) == 0
        found.append(json.loads(capsys.readouterr().out)["decisions"])
    assert found[0] == found[1]
    assert (found[0][0]["round"], found[0][0]["trick"], found[0][0]["played"]) == (
        1,
        "bid",
        "1 1 2 3",
    )
    assert main(["review", str(tmp_path / "game.csv"), "--player", "North"]) == 0
    assert "Round 1: deal +" in capsys.readouterr().out


def test_the_puzzles_follow_the_tutorial_and_each_can_be_solved():
    page = Driver("learn?step=99").click("go", "learn?puzzle=0")
    puzzles = collection(catalog.kit_for("seven"), library())
    assert len(puzzles) >= 30
    for number, puzzle in enumerate(puzzles, 1):
        page.act("choose", number)
        assert "Yes! " in page.pick(*picks_for(puzzle.posed.moves[0].move)).text
    assert f"{len(puzzles)} solved" in Driver("learn?puzzle=1").text


def test_a_wrong_answer_is_told_from_the_right_one_and_both_can_be_watched():
    assert 'href="/learn?puzzle=0"' in front_page([catalog.kit_for("seven")])
    page = Driver("learn?puzzle=1").pick("Y1").wait()
    assert "Not Yellow 1. " in page.text and "Blue 11" not in page.frame["spoken"]
    told = page.pick("R11").wait().text.partition("Not Red 11. ")[2]
    assert told and not told.startswith("Yellow 1")
    assert "Red 11" in page.pick("B11").wait().frame["spoken"]
    assert "Solved: Blue 11." in page.text and "Your turn" not in page.text
    assert watched(page.click("watch").wait()) == ["B11", "R11"]
    assert not watched(page.click("again").pick("B11").wait())
    assert not watched(page.click("watch").wait().click("step", 2))


def test_a_first_try_is_told_from_the_move_that_is_watched_even_if_it_is_second_best():
    page = Driver("learn?puzzle=1").pick("B11")
    assert "Yellow 1" in page.wait().frame["spoken"]
    assert watched(page.click("watch").wait()) == ["B11", "Y1"]
    page.act("choose", 11).pick(*picks_for("2 2 2 1")).wait()
    assert "sv-reading" in page.frame["html"]
    assert watched(page.click("watch").wait()) == ["2 2 2 1", "2 3 2 0"]


def test_a_wrong_answer_waits_for_its_reason_with_no_other_in_its_place(monkeypatch):
    gate = threading.Event()

    def fail_late(*arguments):
        gate.wait(60)
        raise EOFError

    monkeypatch.setattr(memory, "reasons", fail_late)
    page = Driver("learn?puzzle=1").pick("B6")
    assert "Not Blue 6. The coach is working" in page.text and "ranks below" not in page.text
    gate.set()
    assert "Blue 6 wins the game" in page.wait().text


def test_a_review_that_goes_by_wins_opens():
    record = formats.read_file(FIXTURES / "records/review-1.2.json").require_no_slips("review")
    page = Driver("replay").upload("upload", {"a": storage.dumps(record)})
    (report,) = page.page.study.line.reports(2)
    worst = report.mistakes[0]
    assert (worst.played.move, worst.played.points, worst.cost) == ("Y7", 1, 1)
    assert len(report.charts) == 2 and worst.best.reason


def test_a_version_1_review_opens():
    page = Driver("replay").upload(
        "upload", {"a": (FIXTURES / "records/review-1.json").read_bytes()}
    )
    (report,) = page.page.study.line.reports(3)
    first, (part, *_) = report.moves[0], report.parts.values()
    assert (first.played.move, first.cost, part["points"]) == (
        "3 2 1 1",
        0.21,
        0,
    )
    assert (first.played.win, len(report.charts)) == (None, 1)
    stored = page.page.study.record.notes.annotations["reviews"]["3"]["decisions"]
    assert [not each.played.right for each in report.moves] == [d["mistake"] for d in stored]


def test_a_comparison_that_is_ready_just_after_it_was_drawn_is_still_fetched(monkeypatch):
    page = Driver("replay").upload("upload", {"game": storage.dumps(reviewed())})
    page.act("seek", page.page.study.line.reports(0)[0].moves[1].step)
    found = BackgroundJob.found

    def just_too_early(job, *arguments):
        monkeypatch.setattr(BackgroundJob, "found", found)
        job._future.result()

    monkeypatch.setattr(BackgroundJob, "ready", lambda job, key: BackgroundJob.found is found)
    monkeypatch.setattr(BackgroundJob, "found", just_too_early)
    assert page.click("compare_moves").wait().offered("watch_both")


def test_what_the_coach_has_worked_out_follows_a_change_of_language():
    hinted = playing(1, "hints").click("hint")
    hinted.click("compare", hinted.offered("compare")[0]).wait().click("watch_both").click(
        "figures"
    )
    solved = Driver("learn?puzzle=11").click("solve").wait().click("watch").wait()
    for page in (hinted, solved):
        assert watched(page) and "sv-reading" in page.frame["html"]
        with made_up.offered():
            page.screen._session.language = made_up.CODE
            shown = page.screen._session.frame()["html"]
        assert not made_up.plain_words(shown, ("North", "East", "South", "West", "prophecies"))


@pytest.mark.parametrize(("bot", "is_told"), [("easy", True), ("", False)])
def test_a_review_says_when_its_chart_and_its_moves_assume_different_play(bot, is_told):
    players = (replace(ROUND_ONE.players[0], bot=bot), *ROUND_ONE.players[1:])
    record = replace(ROUND_ONE, players=players)
    file = storage.dumps(reviews.with_review(record, 0, reviews.review(record, 0)))
    text = Driver("replay").upload("upload", {"game": file}).text
    assert "Chance to win the game" in text and ("play on as the bot" in text) == is_told
