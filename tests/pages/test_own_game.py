"""What was worked out from a game is shown only for that very game."""

from dataclasses import replace
from functools import cache

import pytest

import prophecies
from prophecies.api import reviews
from prophecies.api.game import Game, record_of
from prophecies.core.rules import Audience
from prophecies.files import formats, saving
from prophecies.files.moving_notes import with_notes_of
from prophecies.kit import stamps
from prophecies.library.saved import ENTERED
from prophecies.records import storage
from prophecies.records.record import Player
from tests.driver import Driver
from tests.made import FOUR, cut, read
from tests.shelf import library, stored

SHEET = FOUR.partition("2,bid")[0]
RECORD = read(SHEET).record
# West's bid is met in the same trick as North's, or not at all. North's own moves stay as they are.
OTHER_BID = ["cell:bid:0:3", "put:4", "put:1", "put:0"]


@cache
def review():
    return reviews.review(RECORD, 0)


def unstamped():
    return {name: value for name, value in review().items() if name != stamps.STAMP}


def replay(found=None):
    reading = formats.one_game(SHEET.encode()).read_as_written()
    record = reviews.with_review(reading.record, 0, found or review())
    return Driver(f"replay?game={library().add(ENTERED, replace(reading, record=record)).key}")


def shown(page):
    return page.page.study.line.reports(Audience.ALL)


def opened(record):
    return Driver(f"replay?game={stored(replace(record, players=_bots(record))).key}")


def _bots(record):
    """A game between bots has no cards to hide while it is under way."""
    return tuple(replace(player, bot="own") for player in record.players)


@pytest.mark.parametrize("found", [review, unstamped])
def test_correcting_another_players_bid_withdraws_the_review_until_it_is_undone(found):
    page = replay(found())
    assert len(shown(page)) == 1
    sheet = page.reloaded().click("mend").pick(*OTHER_BID)
    changed = page.reloaded()
    assert not shown(changed) and "0" in changed.offered("review")
    assert len(changed.page.study.line.unshown_reviews(0)) == 1
    assert not changed.frame["charts"].keys() & {"review0", "review0-1"}
    assert b"Review of North" not in saving.written(changed.page.study.record, ".html")
    sheet.click("undo")
    assert len(shown(page.reloaded())) == 1


def test_a_withdrawn_review_can_be_made_again():
    page = replay().click("mend").pick(*OTHER_BID).click("replay").click("review", 0).wait()
    assert len(shown(page)) == 1 and "0" not in page.offered("review")


@pytest.mark.parametrize("found", [review, unstamped])
def test_a_house_rule_withdraws_it(found):
    assert not shown(replay(found()).click("mend").act("house_rule", "target:3").click("replay"))


def test_a_title_a_comment_and_another_players_hand_leave_it():
    page = replay().click("rename").click("save_title", title="Club night")
    page.click("edit").click("comment", comment="Hm.")
    page.click("mend").pick("cell:hand:11:1", "clear").click("replay")
    assert len(shown(page)) == 1 and "0" not in page.offered("review")


def test_the_stamp_tells_nothing_of_the_cards_that_the_seat_did_not_see():
    own_hand = read(SHEET.replace("Y4 Y9,Y11 Y6,Y7 Y8", ",,")).record
    assert own_hand != RECORD
    assert stamps.stamp(replay().page.kit, own_hand, 0) == review()[stamps.STAMP]


def test_after_playing_on_it_stays_and_can_be_completed_and_after_a_take_back_it_goes():
    page = opened(reviews.with_review(read(FOUR).record, 0, review()))
    assert len(shown(page)) == 1 and "0" in page.offered("review")
    for found in (review(), unstamped()):
        game = Game(reviews.with_review(RECORD, 0, found))
        game.undo()
        assert not shown(opened(record_of(game)))


def test_renamed_players_keep_the_numbers_and_are_not_called_by_their_old_names():
    record = reviews.with_review(RECORD, 0, review())
    (before,) = shown(opened(record))
    (after,) = shown(opened(replace(record, players=tuple(map(Player, "ABCD")))))
    assert after.shares == before.shares and before.mistakes[0].best.reason
    assert not any(each.reason for move in after.moves for each in move.moves)


def test_of_two_reviews_the_one_of_this_game_is_kept_whichever_came_first():
    early = {**review(), stamps.STAMP: stamps.stamp(replay().page.kit, cut(RECORD, 30), 0)}
    other = {**review(), stamps.STAMP: {"steps": len(RECORD.events), "digest": "other"}}
    records = [reviews.with_review(RECORD, 0, each) for each in (other, early, review())]
    for order in (records, records[::-1]):
        assert stamps.reviews_in(with_notes_of(RECORD, *order)) == {0: review()}


@pytest.mark.parametrize("stamp", [None, 3, {}, {"steps": "x"}, {"steps": 10**9, "digest": ""}])
def test_a_damaged_stamp_shows_no_review(stamp):
    assert not shown(replay({**review(), stamps.STAMP: stamp}))


def test_the_turning_point_and_the_costliest_decisions_lead_to_their_positions():
    page = replay()
    (report,) = shown(page)
    steps = [str(move.step) for move in report.mistakes[:3]]
    assert steps and page.offered("seek")[2:][: len(steps)] == steps  # after Home and End
    study = page.click("jump", report.turning_point.key).page.study
    assert study.line.moment(study.step, Audience.ALL).key == report.turning_point.key


def with_total(total):
    """The table's column is a second warning, which stays."""
    lines = [f"{line},2" for line in f"{FOUR}total,,,,4,4,{total},11".splitlines()]
    return "\n".join([lines[0].replace(",2", ",Table"), *lines[1:]]).encode()


@pytest.mark.parametrize("as_record", [False, True])
def test_a_mended_total_is_not_warned_about_again(as_record):
    mended = with_total(8)
    if as_record:
        mended = formats.packed(formats.one_game(mended).read_as_written())
    for content, warnings in ((with_total(9), 2), (mended, 1), (with_total(9), 1)):
        page = Driver("replay").upload("upload", {"night.csv": content})
        assert len(page.reloaded().page.study.warnings) == warnings


def test_a_cell_that_is_run_again_on_a_mended_file_has_no_warning_and_loses_no_note(tmp_path):
    (path := tmp_path / "night.csv").write_bytes(with_total(9))
    Driver(prophecies.replay(path)).click("edit").click("comment", comment="First")
    path.write_bytes(with_total(8))
    page = Driver(prophecies.replay(path, step=5))
    assert len(page.page.study.warnings) == 1
    study = page.click("edit").click("comment", comment="Second").page.study
    assert len(study.warnings) == 1 and b"First" in storage.dumps(study.record)
