from itertools import islice
from random import Random

import pytest

from prophecies.api.game import Game
from prophecies.files import formats
from tests.answers import taps
from tests.driver import Driver
from tests.made import EXPECTED, FOUR, SHEETS

TO_FIRST_CARD = 1 + 10 + 12


def begin(players=4):
    return Driver("replay?enter=1").click("set_count", players).click("start")


def entered(page):
    return formats.read_file(page.page.saved.path)


def cards(page):
    return {pick[4:] for pick in page.offered() if pick.startswith("put:")}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["clean/joint-finish.csv", "clean/nobody-follows.csv"])
def test_a_game_tapped_in_scores_itself_even_across_reloads(name):
    page = begin(len(EXPECTED[name]["players"]))
    for count, pick in enumerate(taps((SHEETS / name).read_text())):
        page = page.pick(pick)
        if count % 9 == 0 and pick[-1].isdigit() and not pick[4].isdigit():
            page = page.reloaded()
    assert Game(entered(page).require_no_slips("entry")).result() == EXPECTED[name]
    assert "add" not in page.offered()


def test_only_possible_cards_are_offered():
    page = begin().pick(*islice(taps(FOUR), TO_FIRST_CARD + 6))
    assert "which card did East play" in page.text
    assert not cards(page) & {"B8", "B9", "B2", "R9", "G9", "G1"}  # played
    assert not any(card[0] == "B" for card in cards(page))  # East showed no Blue
    assert "G7" in cards(page)


def test_a_noted_hand_must_follow_suit():
    hand = ["B8", "B4", "G4", "G6", "G5", "R7", "R6", "R11", "Y11", "Y6"]
    page = begin().pick(*islice(taps(FOUR), TO_FIRST_CARD))
    page.pick("cell:hand:11:2", *(f"put:{card}" for card in hand))
    assert cards(page) == set(hand)
    assert cards(page.pick("done")) == {"B8", "B4"}


def test_undo_and_a_correction_that_keeps_all_later_cards():
    page = begin().pick(*islice(taps(FOUR), TO_FIRST_CARD + 12))
    before = entered(page)
    page.pick("cell:card:1:2", "put:B9")  # South and West were noted the wrong way round
    first = Game(entered(page).require_no_slips("entry")).result()["rounds"][0]["places"]
    assert (first[0], len(first)) == ([3, 4, 1, 2], 3)
    assert entered(page.click("undo")) == before


@pytest.mark.slow
def test_a_correction_that_ends_the_round_sooner_offers_to_clear_the_rest():
    picks = list(taps((SHEETS / "clean/joint-finish.csv").read_text()))
    page = begin().pick(*picks[: picks.index("add")]).pick("cell:card:2:0", "put:R11")
    assert "was not played" in page.text
    while "was not played" in page.text:
        page.pick("clear:trick")
    assert entered(page).slips == ()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_taps_leaves_a_sheet_that_opens_again(seed):
    rng = Random(seed)
    page = begin(3 + seed % 2)
    for _ in range(130):
        onward = [pick for pick in page.offered() if pick.startswith(("put", "add", "done"))]
        page.pick(rng.choice(onward if onward and rng.random() < 0.85 else page.offered()))
        assert not page.notice
    again = page.reloaded().page.entry
    assert again.grid.as_csv() == page.page.entry.grid.as_csv()
