import re

import pytest

import prophecies
from prophecies import bundled
from prophecies.files import formats
from tests.driver import Driver
from tests.made import FOUR, SHEETS
from tests.shelf import library, saved_games


def upload(name):
    return Driver("replay").upload("upload", {name: (SHEETS / name).read_bytes()})


def saved_record():
    return saved_games()[0].read().require_no_slips("saved")


def test_stepping_by_card_trick_and_round():
    page = upload("clean/four-players.csv")
    for action, stride, label in [
        ("onward", 1, "Round 1 · bids shown"),
        ("onward", 0, "Round 1 · trick 1"),
        ("onward", 1, "Round 1 · after trick 1"),
        ("onward", 2, "Round 1 · result"),
        ("onward", 2, "Round 2 · bids"),
        ("back", 1, "Round 1 · result"),
        ("jump", 305, "Round 3 · after trick 5"),
        ("jump", 310, "Round 3 · result"),
    ]:
        assert label in page.act(action, stride).text
    assert "West wins with 11" in page.click("autoplay").wait().text


def test_each_viewer_is_sent_only_their_cards_also_after_a_reload():
    page = Driver("replay?sample=joint-finish")
    for viewer, cards in (("all", 40), ("2", 10), ("public", 0)):
        page = page.act("watch_as", viewer).reloaded()
        assert page.frame["html"].count('class="sv-card') == cards


def test_a_comment_on_a_sample_lies_beside_it_and_shows_at_its_step():
    before = bundled.sample_paths()["joint-finish"].read_bytes()
    page = (
        Driver("replay?sample=joint-finish&step=7")
        .click("edit")
        .click("comment", comment="<b>Why?</b>")
    )
    assert "&lt;b&gt;Why?" in page.reloaded().frame["html"]
    assert "Why?" not in page.click("onward", 0).text
    page.click("edit").click("onward", 0, comment="Kept, though not saved by hand")
    record = library().sample("joint-finish").read().record
    assert [event.notes.comment[:4] for event in record.events[6:8]] == ["<b>W", "Kept"]
    assert bundled.sample_paths()["joint-finish"].read_bytes() == before


def test_a_half_written_comment_is_kept_on_leaving_and_found_again_from_the_sample():
    page = Driver("replay?sample=joint-finish&step=7").click("edit")
    page.click("go", "replay", comment="Half a thought")
    assert "Delete my notes" in page.text and "Your games" not in page.text
    page = Driver("replay?sample=joint-finish&step=7")
    assert "Half a thought" in page.text
    page.click("edit").click("comment", comment="A whole one")
    assert "Half" not in page.reloaded().text and saved_games() == []


def test_a_name_written_right_to_left_is_fenced_off_in_the_news():
    page = Driver("replay").upload("upload", {"a.csv": FOUR.replace("North", "القاهرة").encode()})
    assert "\u2068القاهرة\u2069 3rd" in page.act("seek", 9).text


def test_in_a_what_if_a_bot_keeps_its_seat(tmp_path):
    prophecies.new_game(3, bots={1: "expert", 2: "random"}, seed=1).save(tmp_path / "a.json")
    page = Driver("replay").upload("upload", {"a.json": (tmp_path / "a.json").read_bytes()})
    what_if = page.act("seek", 1).click("what_if").page
    named = what_if.kit.bots.by_name
    assert what_if.table.bots == {0: named["easy"], 1: named["expert"], 2: named["random"]}


def test_what_if_by_hand_and_with_bots_is_kept_as_a_side_line():
    page = upload("clean/four-players.csv").act("seek", 5).click("what_if")
    assert "guessed deal" not in page.text
    page.pick("B4", "B9").click("toggle_bots").wait().click("done")
    (line,) = saved_record().events[4].notes.lines
    assert [event.move for event in line[:2]] == ["B4", "B9"]
    assert "Round 1 · result" in page.reloaded().text and "In a side line" in page.text
    assert "Side line, South: Blue 4" in page.click("main_line").text
    assert "Side line" not in page.act("watch_as", "0").text
    page.act("watch_as", "all").click("side_line", 0).click("delete_line")
    assert saved_record().events == formats.read(FOUR.encode()).record.events


def test_what_if_on_a_bid_keeps_the_other_bids():
    page = upload("clean/four-players.csv").act("watch_as", "2").click("what_if")
    page.pick(*["cube:4"] * 7, "seal")
    (line,) = saved_record().events[0].notes.lines
    assert {e.seat: e.move for e in line} == {
        0: "1 1 2 3",
        1: "1 2 1 3",
        2: "0 0 0 7",
        3: "3 2 1 1",
    }


@pytest.mark.parametrize("name", ["own-hand-only", "played-cards-only", "stops-mid-trick"])
def test_a_line_on_unknown_cards_says_so_and_leaves_them_unknown(name):
    page = upload(f"clean/{name}.csv").act("seek", 19)
    deal = saved_record().events[0].move
    assert "guessed deal" in page.click("what_if").text
    assert "guessed deal" in page.click("toggle_bots").wait().click("done").reloaded().text
    assert "guessed deal" not in page.click("main_line").text
    assert re.search(r"Side line, East: (Red|Yellow|Green|Blue) \d", page.text)
    assert saved_record().events[0].move == deal


def test_guess_the_move_stops_at_real_choices_and_is_saved():
    page = upload("clean/four-players.csv").act("seek", 5).click("guess").click("begin", 2)
    assert "must play it" in page.pick("R7").notice
    assert "You chose Blue 4, and South chose Blue 8" in page.pick("B4").text
    assert "Yes: South chose Green 4" in page.click("next").pick("G4").text
    while not page.click("next").page.over:
        view = page.page.study.view
        assert view.bidding or len(view.legal) > 1
        page.pick(*([*["cube:1"] * 7, "seal"] if view.bidding else view.legal[:1]))
    assert "Your guess here was Blue 4" in page.click("done").reloaded().act("seek", 6).text


def test_a_sheet_with_slips_is_shown_up_to_the_first_and_can_be_mended():
    page = upload("broken/not-a-card.csv")
    assert "row 4 (round 1, trick 2), West" in page.text and "after trick 1" in page.text
    page.click("mend").pick("put:G9").click("replay")
    assert page.page.study.record.events == formats.read(FOUR.encode()).record.events


def test_a_doubtful_encoding_is_asked_about_with_previews():
    page = Driver("replay").upload(
        "upload", {"a.csv": FOUR.replace("North", "東京").encode("cp932")}
    )
    assert "東京 Japanese" in page.text
    assert page.click("encoding", "cp932").page.study.record.names[0] == "東京"


def test_a_season_of_uploads_names_the_bad_file():
    names = ("clean/four-players.csv", "messy/excel-german.csv", "broken/card-twice.csv")
    page = Driver("replay").upload("season", {name: (SHEETS / name).read_bytes() for name in names})
    assert (
        "A season of 2 games" in page.click("encoding", "cp1252").text
        and "card-twice.csv: row 3" in page.text
    )
    assert page.click("download").downloads[0][1].count(b"\n") == 1 + 2 * 31 * 4


def test_a_damaged_saved_game_spoils_nothing_and_can_be_deleted():
    upload("clean/four-players.csv")
    (library().folder / "played-seven-bad.json").write_text("{")
    page = Driver("replay")
    assert (
        "damaged" in page.text and "Won by West" in page.text and "New game" in Driver("play").text
    )
    page.click("delete", "played-seven-bad.json")
    assert len(saved_games()) == 1
