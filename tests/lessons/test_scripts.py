"""A position that is set up by its moves, and an exercise that is played through from it."""

import pytest

import prophecies
from prophecies import PropheciesError
from prophecies.lessons.reading import read_lesson
from prophecies.widgets import Question
from tests.driver import Driver
from tests.lessons.made import notebook, to_lead


def at_the_wolf():
    return prophecies.setup(2, game="adventure", moves=["position ranger mystic 3=ash-wolf"])


def test_moves_follow_the_cards_and_chance_goes_on_after_them():
    assert str(to_lead(moves=["Red 2"]).history[-1][1]) == "R2"
    picks = [f"pick {name}" for name in ("Isaiah", "Micah", "Moses", "David")]
    game = prophecies.setup(2, game="biblical", moves=picks, bots={0: "random"}, seed=1)
    assert [str(move) for _, move in game.history[:4]] == picks and game.awaited == (1,)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"moves": ["pick Moses", "pick Moses"]}, "Move 2.*already been picked"),
        ({"moves": ["dance"]}, "Move 1.*not a move"),
        ({"moves": "pick Moses"}, "as a list"),
        ({"lead": 0}, "no `lead`"),
    ],
)
def test_a_position_that_cannot_be_set_up_says_why(arguments, words):
    with pytest.raises(PropheciesError, match=words):
        prophecies.setup(2, game="biblical", **arguments)


def test_a_script_is_played_through_in_a_cell_and_judged_once_saved():
    script = ["walk 3", "fight ash-wolf strength", "dice 6 1"]
    asked = Question("?", at_the_wolf(), script=script, feedback={"stay": "Be brave."})
    page = Driver(asked)
    assert "Be brave." in page.pick("stay").text and not asked.solved
    page.pick("space:3", script[1]).wait()
    assert asked.solved and asked.answer == "walk 3; fight ash-wolf strength"
    saved = read_lesson(notebook(asked)).questions[0]
    assert saved.check(asked.answer) and saved.check(str(saved.solution))
    assert saved.check("stay").feedback == "Be brave." and not saved.check("walk 3")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"script": []}, "no move for North"),
        ({"script": ["walk 9"]}, "Move 1.*one space"),
        ({"script": ["walk 3", "dice 1 1"]}, "Move 2"),
        ({"script": ["Walk 3"]}, '"walk 3"'),
        ({"script": ["walk", "done"]}, "Move 2"),
        ({"script": ["walk 3", "fight", "dice 1 1"]}, "Move 3.*cut short"),
        ({"script": ["stay"], "accept": "stay"}, "no other answers"),
    ],
)
def test_a_script_that_cannot_be_played_says_why(arguments, words):
    with pytest.raises(PropheciesError, match=words):
        Question("?", at_the_wolf(), **arguments)
