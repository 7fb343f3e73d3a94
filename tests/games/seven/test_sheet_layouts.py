"""Columns that are no players, sums, and house rules on a score sheet."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies.api.game import record_of
from prophecies.files import saving
from tests.made import FOUR, SHEETS, read

THREE = (SHEETS / "clean/three-players.csv").read_text()


@pytest.mark.parametrize("sheet", [THREE, FOUR, FOUR[: FOUR.index("R9,B8")]], ids=[3, 4, "begun"])
@pytest.mark.parametrize("value", ["", "7", "2", "North", "2026-03-01", "B2", "well played"])
@pytest.mark.parametrize("at", [0, 4, 7])
def test_a_column_with_no_bids_or_cards_is_left_out_with_a_warning(sheet, value, at):
    if sheet not in (THREE, FOUR):
        sheet = sheet.removesuffix("B2,") + ",,B8,\n1,2,G,,,,,\n1,3,R,,,,,\n"
    rows = [line.split(",") for line in sheet.splitlines()]
    cells = ["Table", *[value] * len(rows)]
    text = "\n".join(",".join([*r[:at], c, *r[at:]]) for r, c in zip(rows, cells, strict=False))
    reading = read(text)
    assert (reading.record, reading.slips) == (read(sheet).record, ())
    assert reading.warnings == ('The column "Table" holds no bids or cards, and is left out.',)


def test_remarks_under_no_heading_are_left_out_with_a_warning():
    reading = read(FOUR.replace("G4,G9", "G4,G9,oops", 1))
    assert reading.slips == () and '"oops"' in reading.warnings[0]


def test_a_player_who_has_yet_to_bid_is_still_a_player():
    text = "round,trick,future,lead,A,B,C,D\n1,bid,,,322,1222,,"
    assert read(text).record.names == ("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("row", "agrees"),
    [
        ("Total points,,,,4,4,8,11 (won)", True),
        ("total,,,,,,8,11", True),
        ("total,,,,,,9,11", False),
        ("total,,,,4,4,8,10 pts", False),
        ("total,,,,3,1,1,3", False),
    ],
)
def test_a_total_is_compared_as_far_as_it_is_given(row, agrees):
    reading = read(FOUR + row)
    assert reading.slips == () and (not reading.warnings) == agrees


def test_a_total_at_the_foot_must_not_be_that_of_an_earlier_round():
    first = prophecies.Game(read(FOUR).record).result()["rounds"][0]["points"]
    row = f"score,,,,{','.join(map(str, first))}\n"
    assert read(FOUR.replace("2,bid", row + "2,bid")).warnings == ()
    assert "cards give 4 4 8 11" in read(FOUR + row).warnings[0]


rules = {"target": st.integers(1, 14), "rounds": st.integers(1, 6), "open_hands": st.integers(0, 1)}


@settings(max_examples=20)
@given(st.fixed_dictionaries({}, optional=rules), st.sampled_from([3, 4]), st.booleans())
def test_house_rules_are_written_only_where_they_differ_and_read_back(options, players, as_book):
    bots = dict.fromkeys(range(players), "easy")
    record = record_of(prophecies.new_game(players, bots=bots, seed=1, options=options))
    again = read(saving.written(record, ".xlsx" if as_book else ".csv")).require_no_slips("")
    assert (again.options, again.events) == (record.options, record.events)
    assert (b"house rules" in saving.written(record, ".csv")) == bool(record.options)


@pytest.mark.parametrize(
    "row",
    [
        "house rules,target 12,rounds 5,open hands",
        '"House rules: 12 points, 5 rounds and open hands."',
        ",HOUSE RULES,open hands: yes,Target,12.0,rounds=5",
        "house_rules,open hands,5 rounds,target 12",
    ],
)
@pytest.mark.parametrize("before", ["^round", "^1,bid", r"\Z"])
def test_house_rules_can_be_typed_anywhere_in_plain_words(row, before):
    reading = read(re.sub(f"(?m)(?={before})", row + "\n", FOUR, count=1))
    assert reading.record.options == {"target": 12, "rounds": 5, "open_hands": 1}
    assert (reading.slips, reading.warnings, reading.record.title) == ((), (), "")


def test_a_house_rule_that_cannot_be_read_is_never_passed_over():
    assert "from 1 to 1000" in read(FOUR + "house rules,target 0").slips[0]
    remark = read(FOUR + "House rules: no talking")
    assert remark.record.options == {} and "not a house rule" in remark.warnings[0]
