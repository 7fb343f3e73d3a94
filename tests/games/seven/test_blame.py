"""The slip that is named is the cell that explains most."""

import pytest

import prophecies
from benchmarks.slips import measured
from prophecies.core.errors import RecordError
from prophecies.files import formats
from tests.made import FOUR, SHEETS, read
from tests.pages.test_mending import is_mended, mending


def places(text):
    return [slip.partition(":")[0] for slip in read(text).slips]


def test_one_wrong_cell_of_any_kind_is_mostly_the_one_that_is_named():
    for kind, n in measured(sheets=25, seed=0).items():
        least = 0.65 if kind == "card" else 0.8  # of a card that stands twice, either may be wrong
        assert n["noticed"] > 8 and n["named"] >= least * n["noticed"], (kind, n)


def test_a_wrong_future_letter_is_one_slip_and_the_page_asks_for_that_letter():
    text = FOUR.replace("1,3,R", "1,3,G")
    assert places(text) == ["row 5 (round 1, trick 3)"]
    assert is_mended(mending(text).pick("put:R"))


def test_each_round_has_its_own_culprit_and_an_unrelated_slip_stays():
    text = FOUR.replace("1,3,R", "1,3,G").replace("3,1,B", "3,1,Y").replace("1 2 1 3", "1 2 1 4")
    assert [place.split()[1] for place in places(text)] == ["2", "5", "27"]


def test_two_wrong_future_letters_in_one_round_are_two_slips():
    text = FOUR.replace("1,2,G", "1,2,Y").replace("1,4,G", "1,4,B")
    assert places(text) == ["row 4 (round 1, trick 2)", "row 6 (round 1, trick 4)"]
    assert is_mended(mending(text).pick("put:G", "put:G"))


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("1,1,B,South", "1,1,B,East", "row 3 (round 1, trick 1)"),
        ("1,2,G,West,G1,", "1,2,G,West,G5,", "row 4 (round 1, trick 2), North"),
        ("1,3,R", "1,5,R", "row 5"),
        ("1,3,R", "3,3,R", "row 5"),
        ("3,3,Y", "1,3,Y", "row 29"),
    ],
)
def test_the_cause_is_named_and_not_its_consequences(old, new, place):
    assert places(FOUR.replace(old, new)) == [place]


@pytest.mark.parametrize("header", ["Rd,trick,future,lead", "Rnd.,Trick #,Future card,Leader"])
def test_a_short_heading_reads_as_the_full_one(header):
    assert read(FOUR.replace("round,trick,future,lead", header)) == read(FOUR)


def test_a_cell_may_have_its_columns_short_name_before_the_number():
    assert read(FOUR.replace("\n2,", "\nRd 2,").replace("\n3,4,", "\nRnd.3,Tr 4,")) == read(FOUR)


def test_a_player_may_have_a_columns_short_name():
    assert read(FOUR.replace("North", "RD").replace("East", "Leader")).record.names[:2] == (
        "RD",
        "Leader",
    )


def test_with_no_round_column_a_sheet_is_refused_once():
    (game,) = formats.games_in(FOUR.replace("round,", "Deal,").encode())
    with pytest.raises(RecordError, match='"round"'):
        game.read()


def test_a_season_names_the_game_that_is_not_in_its_standings(tmp_path):
    (tmp_path / "whole.csv").write_bytes((SHEETS / "clean/joint-finish.csv").read_bytes())
    (tmp_path / "half.csv").write_text(FOUR.partition("3,bid")[0])
    with pytest.warns(UserWarning, match="half.csv"):
        season = prophecies.load_season(tmp_path)
    assert list(season.warnings) == ["half.csv"] and len(season.games) == 2
