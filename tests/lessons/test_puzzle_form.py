"""The stored forms of a puzzle."""

from dataclasses import replace

import pytest

from prophecies.core.errors import RecordError
from prophecies.core.events import Notes
from prophecies.lessons.puzzle_form import puzzle_in, with_puzzle
from prophecies.records import storage
from tests.made import FIXTURES

FIRST_OWN = "released-1/games/puzzle-2026-12-25-0713-cfc6f9.json"


def stored(name, **changes):
    record = storage.loads((FIXTURES / name).read_text("utf-8"))
    data = {**record.notes.annotations["puzzle"], **changes}
    return replace(record, notes=Notes(annotations={"puzzle": data})), data


@pytest.mark.parametrize(
    ("name", "best", "played"),
    [
        ("records/puzzle-1.json", "B11", None),
        ("records/puzzle-2.json", "B11", None),
        ("records/puzzle-2-own.json", "B1", "Y7"),
        (FIRST_OWN, "2 1 2 2", "2 1 4 0"),
    ],
)
def test_an_earlier_puzzle_opens_whole_and_is_written_as_it_reads(name, best, played):
    record, old = stored(name)
    posed = puzzle_in(record)
    assert (posed.seat, posed.grade, posed.played) == (old["seat"], old["grade"], played)
    assert {each.move: each.points for each in posed.moves} == old["values"]
    assert {each.move: each.win for each in posed.moves if each.win is not None} == old.get(
        "wins", {}
    )
    assert {each.move for each in posed.moves if each.right} == set(old["answers"])
    first = posed.moves[0]
    assert first.move == best
    assert first.reason.lower().rstrip(".") == old["reason"].partition("In the game")[
        0
    ].lower().rstrip(". ")
    assert puzzle_in(storage.loads(storage.dumps(with_puzzle(record, posed)).decode())) == posed


def test_a_bid_that_version_2_named_in_words_is_the_move_played():
    record, _ = stored(FIRST_OWN, reason="So. In the game, West chose 2 × 1st, 1 × 2nd, 4 × 3rd")
    assert (puzzle_in(record).played, puzzle_in(record).moves[0].reason) == ("2 1 4 0", "So.")


def test_version_3_opens_and_its_words_decide_nothing():
    record, data = stored("records/puzzle-3.json")
    assert puzzle_in(record) == puzzle_in(stored("records/puzzle-2-own.json")[0])
    moves = [{**each, "reason": "In the game, South chose Blue 6"} for each in data["moves"]]
    assert puzzle_in(stored("records/puzzle-3.json", moves=moves)[0]).played == "Y7"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 4}, "Upgrade"),
        ({"seat": 3}, "seat 3"),
        ({"moves": []}, "right move"),
        ({"moves": [{"move": "X", "right": True}]}, "cannot be read"),
        ({"moves": [{"move": "B1", "right": True, "win": 2}]}, '"moves", item 1, "win"'),
        ({"moves": [{"move": "B1"}]}, 'no "right"'),
        ({"played": "R1"}, "played"),
    ],
)
def test_a_damaged_puzzle_is_refused_with_the_place(changes, words):
    with pytest.raises(RecordError, match=words):
        puzzle_in(stored("records/puzzle-3.json", **changes)[0])
