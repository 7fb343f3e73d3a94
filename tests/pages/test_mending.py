"""Mending a sheet keeps all that was written, until a person settles it."""

import re
from random import Random

import pytest

from prophecies.api.game import Game
from prophecies.files import formats
from prophecies.library.saved import ENTERED
from tests.answers import taps
from tests.driver import Driver
from tests.made import FOUR, SHEETS, read
from tests.shelf import library, saved_games

CLEAN = read(FOUR).record


def mending(text):
    sheet = ((SHEETS / text).read_text() if text.endswith(".csv") else text).encode()
    saved = library().add(ENTERED, formats.one_game(sheet).read_as_written())
    return Driver(f"replay?entry={saved.key}")


def written(page):
    return stored(page).written.text.encode()


def stored(page):
    return formats.read_file(page.page.saved.path)


def is_mended(page):
    reading = stored(page)
    return (reading.record.events, reading.slips, reading.warnings) == (CLEAN.events, (), ())


def test_the_leader_and_the_total_outlast_the_first_slip_and_a_reload():
    page = mending("mend/swapped-cards.csv")
    name = page.page.saved.key
    assert "To mend: 2" in page.text and "did East bid" in page.text
    page = page.pick("put:1", "put:2", "put:1")
    for shown in (page, page.reloaded()):
        assert "To mend: 1" in shown.text and "West is noted as leader, but South" in shown.text
        assert "Total as written 4 4 8 11" in shown.text and "wins" not in shown.text
    page.pick("cell:card:6:2", "put:G8")
    assert is_mended(page) and "West wins with 11" in page.text and page.page.saved.key == name


def test_overruling_the_leader_leaves_the_total_to_object():
    page = mending("mend/swapped-cards.csv").pick("put:1", "put:2", "put:1", "put:2").reloaded()
    assert "own score is 4 4 8 11" in page.text and "wins" not in page.text
    assert is_mended(page.pick("swap:2:6:2:3", "put:3"))


@pytest.mark.parametrize("picks", [["swap:2:6:2:3"], ["round:2", "cell:card:6:3", "put:G9"]])
def test_a_total_that_disagrees_is_mended_by_the_swap_on_offer_or_by_hand(picks):
    page = mending("mend/total-disagrees.csv").pick("round:1").reloaded()
    assert "Total as written 4 4 8 11 By the cards" in page.text and "To check" in page.text
    assert is_mended(page.pick(*picks)) and "To check" not in page.text


def test_an_upload_is_mended_under_the_name_that_it_was_saved_by():
    upload = {"a.csv": (SHEETS / "mend/total-disagrees.csv").read_bytes()}
    page = Driver("replay").upload("upload", upload)
    names = [saved.key for saved in saved_games()]
    page = page.click("mend").pick("swap:2:6:2:3").click("replay")
    assert (
        page.page.game.result()["totals"] == [4, 4, 8, 11]
        and [saved.key for saved in saved_games()] == names
    )


def test_a_total_can_be_corrected_instead():
    page = mending(FOUR + "total,,,,4,4,9,11\n").pick("sum")
    assert is_mended(page) and written(page).endswith(b"total,,,,4,4,8,11\n")


def test_mending_goes_from_slip_to_slip_and_changes_no_other_cell():
    right = "Club night\n" + re.sub("(?m)$", ",2", FOUR.strip()).replace(
        "West,2", "West,Table,note"
    )
    right = right.replace("B2,R9,B8,B9,2", "blue 2,9r,B8,B9,2,A bold lead") + "\n"
    page = mending(
        right.replace("G8,G10", "G8,Z10")
        .replace("2,3,G", "2,3,Q")
        .replace("3,2,R,North", "3,2,R,N")
    )
    page = page.pick("cell:bid:0:0", "done").reloaded()
    for words in ("To mend: 3", "4 G West G8 Z10", "Club night", "Trick 1: A bold lead", '"Table"'):
        assert words in page.text
    assert "Future card of trick 3" in page.pick("put:G10").text
    assert "Who led trick 2" in page.pick("put:G").text
    assert written(page.pick("put:0")).decode().replace(",\n", "\n") == right


@pytest.mark.parametrize(
    ("old", "new", "pick", "note"),
    [
        ("2,3,G", "2,e,G", "place:2:3", ""),
        ("3,bid", "33,bid", "place:3:0", ""),
        ("1,9,Y,,,,,", "1,9,Y,,,,,,R1", "note", "R1"),
        ("1,9,Y,,,,,", "1,9,Y,,,,,\n1,9,G,,,,,", "note", "1 9 G"),
        ("1,bid", "house rules,target ten\n1,bid", "note", "house rules target ten"),
    ],
)
def test_a_row_that_fits_nowhere_is_placed_or_kept_as_a_note(old, new, pick, note):
    page = mending(FOUR.replace(old, new)).pick(pick)
    reading = stored(page)
    assert (reading.slips, Game(reading.record).result()) == ((), Game(CLEAN).result())
    assert "".join(notes.comment for notes in reading.record.all_notes) == note


def test_a_card_that_is_not_offered_says_why():
    page = mending(FOUR).pick("round:1", "cell:card:4:1")
    assert "Red 5 is already noted for North in trick 3" in page.pick("why:R5").text
    assert "East played Red 9 when the Future card was Blue" in page.pick("why:B10").text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_taps_on_a_mangled_sheet_leave_it_as_the_page_shows_it(seed):
    rng = Random(seed)
    header, *rows = (line.split(",") for line in f"{FOUR}total,,,,4,4,8,11".splitlines())
    for _ in range(5):
        rng.choice(rows)[rng.randrange(8)] = rng.choice(["", "?!", "4", "R1", "East", "bid", "=A1"])
    page = mending("\n".join(map(",".join, [header, *rows])))
    for _ in range(25):
        verbs = {pick.partition(":")[0] for pick in page.offered()}
        verb = rng.choice(sorted(verbs))
        page.pick(rng.choice([pick for pick in page.offered() if pick.startswith(verb)]))
        assert not page.notice
    assert page.reloaded().page.entry.grid.as_csv() == page.page.entry.grid.as_csv()


def test_house_rules_are_offered_kept_and_can_be_changed():
    page = Driver("replay?enter=1").click("start", **{"option:rounds": "1"})
    picks = list(taps(FOUR))
    page = page.pick(*picks[: picks.index("add")]).reloaded()
    assert stored(page).record.options == {"rounds": 1} and "add" not in page.offered()
    page.act("house_rule", "target:10").act("house_rule", "rounds:4")
    assert stored(page).record.options == {"target": 10} and "add" in page.offered()
    assert b"house rules,target 10" in written(page)
    assert b"house" not in written(page.act("house_rule", "target:7"))


@pytest.mark.parametrize(("bid", "future"), [("1 1 2 3", "BGRGRRGBYY"), ("4 1 1 1", "RYGYBGYRBG")])
def test_the_future_cards_are_on_the_table_while_a_bid_is_mended(bid, future):
    _, sheet, grid = formats.sheet_in(FOUR.replace(bid, "4 4 4 4", 1).encode())
    assert "".join(map(str, sheet.resume_entry(grid)._view().future)) == future


def said(page):
    words = str(page.page.entry.said)
    assert words in page.text and not page.notice  # which would cover Undo on a phone
    return words


def hands(page):
    return stored(page).record.events[0].move


@pytest.mark.parametrize("clear", ["clear", "clear:trick"])
def test_a_cleared_card_goes_back_into_its_noted_hand(clear):
    page = mending(FOUR.partition("2,bid")[0])
    before = hands(page)
    assert "Yellow 3" in said(page.pick("cell:card:8:1", clear))
    assert hands(page) == before and len(stored(page).record.events) < 37


def test_a_cleared_card_of_a_hand_that_nobody_noted_is_unknown_again():
    page = mending(FOUR.partition("1,unplayed")[0]).pick("cell:card:8:3", "clear")
    assert "B3" not in hands(page) and not said(page)


@pytest.mark.parametrize(
    ("card", "words"), [("G6", ["South", "Green 10"]), ("G7", ["trick 2"]), ("Y2", [])]
)
def test_a_correction_that_moves_a_second_card_says_so(card, words):
    page = mending(FOUR).pick("round:1", "cell:card:4:1", f"put:{card}")
    assert bool(said(page)) == bool(words) and all(word in said(page) for word in words)


def test_a_tap_in_a_tab_that_was_behind_is_said_to_be_lost():
    page = mending(FOUR + "total,,,,4,4,9,11\n")
    other = page.reloaded()
    page.pick("round:2").pick("cell:bid:0:0", "put:7")
    assert "not noted" in other.pick("sum").notice and b"4,4,9,11" in written(other)


@pytest.mark.parametrize("slip", ["", "4,bid,,,4 4 4 4,,,,Past the slip\n"])
def test_the_sheet_and_its_csv_have_the_comments_as_they_are_now(slip):
    text = FOUR.partition("4,bid")[0].replace("West\n", "West,note\n", 1) + slip
    text = text.replace("B8,B9", "B8,B9,First\nSecond").replace("Y7 Y8", "Y7 Y8,Third")
    page = mending(text.replace("G4,G9", "G4,G9,Kept")).click("replay")
    for step, comment in ((9, ""), (37, ""), (15, "=New")):
        page.act("seek", step).click("edit").click("comment", comment=comment)
    page.click("rename").click("save_title", title="Club night").click("download", ".csv")
    shown = page.click("mend").pick("round:1").click("download").text
    for words in (shown, *(content.decode() for _, content in page.downloads)):
        assert re.findall("First|Second|Third|Kept|=New", words) == ["Kept", "=New"]
    name, content = page.downloads[-1]
    assert name == "club-night.csv" and (b"Past the slip" in content) == bool(slip)
    assert b"'=New" in content
