from collections import Counter
from pathlib import Path

import pytest

from prophecies.core.events import states_along
from prophecies.games.seven import coach
from prophecies.games.seven.coach.advice import advise
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.lessons.puzzle_form import puzzle_in
from prophecies.records.storage import loads

FILES = sorted(Path(coach.__file__).with_name("puzzles").glob("*.json"))


def opened(path):
    record = loads(path.read_text(encoding="utf-8"))
    rules, puzzle = SevenProphecies(len(record.players)), puzzle_in(record)
    state = states_along(rules, record.events)[-1]
    return record, puzzle, state, rules.view(state, puzzle.seat)


def test_there_are_puzzles_of_every_grade_and_kind_for_both_tables():
    found = [opened(path) for path in FILES]
    assert len(found) >= 30
    grades = Counter((view.players, puzzle.grade) for _, puzzle, _, view in found)
    assert set(grades) == {(n, grade) for n in (3, 4) for grade in ("easy", "medium", "hard")}
    assert {view.players for *_, view in found if view.bidding} == {3, 4}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_puzzle_hides_the_other_hands_and_its_answer_holds_under_a_new_seed(path):
    record, puzzle, state, view = opened(path)
    assert not any(any(hand) for seat, hand in enumerate(state.hands) if seat != view.seat)
    advice = advise(view, 2024)
    right = {each.move: each.right for each in puzzle.moves if each.win is not None}
    assert right.keys() == {str(option.move) for option in advice.options}
    assert right[str(advice.best.move)]
    assert all(option.mistake for option in advice.options if not right[str(option.move)])
    assert Reasons(view, record.names, advice).alone(advice.best).facts
