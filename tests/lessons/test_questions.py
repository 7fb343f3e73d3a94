"""A question in a notebook, and the same question once it has been saved and read."""

import re
from decimal import Decimal
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Accordion, VBox

import prophecies
from prophecies import Card, PropheciesError, catalog
from prophecies.lessons.reading import read_lesson
from prophecies.widgets import Question, Tally, saving
from tests.driver import Driver
from tests.lessons.made import HAND, notebook, to_lead


def both(question):
    return question, read_lesson(notebook(question)).questions[0]


def test_a_move_is_judged_and_explained_and_the_game_is_left_alone():
    game = to_lead()
    asked = Question("Sure?", game, accept=["R11"], feedback={"R10": "Not this time."})
    game.play("R2")
    for question in both(asked):
        assert question.text == "Sure?"
        assert all(question.check(right) for right in ("R11", "red 11", Card.parse("R11")))
        assert question.check("R10").feedback == "Not this time."
        assert "Red 2 is allowed, but" in question.check("R2").feedback
        assert "Future card is Red" in question.check("G2").feedback
        assert not any(map(question.check, ("R10", "G2", "R5", "", None, 7, (1, 2))))
    assert (asked.answer, asked.solved, game.steps) == (None, False, 6)


@pytest.mark.parametrize(
    ("arguments", "right", "wrong"),
    [
        ({"accept": lambda card: card.number < 11}, ["R10", "R2"], ["R11", "G2"]),
        ({"accept": Card.parse("R2")}, ["2 red"], ["R10"]),
        ({"choices": ["North", "East"], "accept": ["East"]}, ["East", " east"], ["North", "West"]),
        ({"choices": range(4), "accept": lambda n: n % 2}, [1, "3"], [0, 5]),
        (
            {"accept": 0.037, "within": 0.005},
            [0.032, 0.042, "3.7%", "1/27", "0,04"],
            [0.043, "1/0"],
        ),
        ({"accept": to_lead().view().legal}, ["R2", "R10", "R11"], ["G2"]),
        ({"accept": np.array(["R2"])}, ["R2"], ["R10"]),
        (
            {
                "choices": [(7, 0, 0), (3, 2, 2)],
                "accept": (3, 2, 2),
                "feedback": {(7, 0, 0): "No."},
            },
            [(3, 2, 2), "3 2 2"],
            [(7, 0, 0)],
        ),
        ({"accept": range(3, 5)}, [3, 4], [5]),
        ({"accept": Decimal("1.25")}, ["1,25", "5/4"], [1250]),
        ({"accept": [1250, 10**6]}, ["1,250.0", "1 250", "1,000,000"], ["1,25", "12,50"]),
        ({"accept": [0, 3]}, [0, 3.0, "3"], [1, "nan", "inf", "three", True]),
        ({"ask": "legal"}, ["R2 R11 R10", ["Red 2", "R10", "R11"]], ["R2", "R2 R10 R11 G2", []]),
    ],
)
def test_every_right_answer_is_accepted(arguments, right, wrong):
    for question in both(Question("?", to_lead(), **arguments)):
        assert all(map(question.check, right))
        for answer in wrong:
            assert not (verdict := question.check(answer)) and verdict.feedback.endswith(".")


@pytest.mark.parametrize(
    "accept",
    [(2, 2, 2, 1), [2, 2, 2, 1], "2 2 2 1", ["2 2 2 1"], [(2, 2, 2, 1)], np.array([2, 2, 2, 1])],
)
def test_a_bid_is_one_answer_however_it_is_written(accept):
    question = Question("?", prophecies.setup(seed=1), player="East", accept=accept)
    assert question.check((2, 2, 2, 1)) and not question.check(2)
    assert "exactly 7 cubes" in question.check((2, 2, 2, 2)).feedback


def test_a_miscounted_bid_is_not_taken_for_numbers():
    with pytest.raises(PropheciesError, match="exactly 7 cubes"):
        Question("?", prophecies.setup(seed=1), accept=(2, 2, 2, 2))


def test_bids_are_told_in_words_and_kept_apart():
    question = Question("?", prophecies.setup(seed=1), accept=["3 4 0 0", "0 0 1 6"])
    assert question.check("7 0 0 0").feedback.startswith("7×1st is allowed")
    assert "3×1st, 4×2nd; or 1×3rd, 6×4th." in Driver(question).click("solve").text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"accept": ["G2"]}, "Future card is Red"),
        ({"accept": ["R99"]}, "R99"),
        ({"accept": lambda card: False}, "accepts no answer"),
        ({"accept": "R2", "player": "East"}, "East has no move"),
        ({"accept": "R2", "feedback": {"X": "?"}}, '"X"'),
        ({"choices": ["a", "b"], "accept": "c"}, '"c" is no choice'),
        ({"choices": ["a", "a"], "accept": "a"}, "only once"),
        ({"choices": ["a", "b"]}, "right ones in `accept`"),
        ({"accept": 1, "within": -1}, "0 or more"),
        ({"accept": "R2", "hnt": "?"}, 'no argument "hnt"'),
        ({"ask": "colour"}, '"ranking"'),
        ({"ask": "ranking"}, "No trick has been finished"),
        ({"ask": "points"}, "No round has ended"),
        ({"ask": "legal", "accept": "R2"}, "no answers of your own"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(arguments, words):
    with pytest.raises(PropheciesError, match=words):
        Question("?", to_lead(), **arguments)


def test_clicks_and_cells_both_answer():
    question, seen = Question("Sure?", to_lead(), accept="R11", hint="The highest."), []
    question.observe(lambda change: seen.append((str(change.new), question.solved)), "answer")
    question._repr_mimebundle_()
    tally, page = Driver(Tally()), Driver(question)
    assert "The highest" not in page.sent and "Sure? ✓" not in tally.text
    page.pick("G2", "R10", "R11")
    assert "✓ Solved" in page.text and "Sure? ✓" in tally.text
    page.click("again")
    question.answer = "R2"
    assert "Red 2 is allowed" in page.text
    assert seen == [("R10", False), ("R11", True), ("None", False), ("R2", False)]
    assert "The answer: Red 11" in page.click("solve").text and not question.solved


def test_a_number_is_typed_and_a_choice_keeps_its_type():
    number = Question("?", accept=0.25)
    assert "too high" in Driver(number).click("typed", answer="25").text
    Driver(number).click("typed", answer="25 %")
    choice = Question("?", choices=[5, 7], accept=7)
    Driver(choice).pick("choice:2")
    assert (number.answer, number.solved, choice.answer, choice.solved) == (0.25, True, 7, True)


def test_the_browser_gets_no_other_hand_and_no_answer():
    hands = [{**HAND, "East": cards} for cards in ("R1 R3 R4", "R5 R6 R7")]
    games = (
        prophecies.setup(hands=given, future="R G B Y " * 2 + "R G", lead=0) for given in hands
    )
    one, other = (
        Question("?", game, accept=bid).get_state()["frame"]
        for game, bid in zip(games, ("7 0 0 0", "0 7 0 0"), strict=True)
    )
    assert one == other and "Red 11" in one["html"]


@settings(max_examples=15)
@given(st.sampled_from([3, 4]), st.integers(0, 10**6))
@pytest.mark.slow
def test_the_engine_judges_as_the_game_went(players, seed):
    game = prophecies.new_game(players, seed=seed, options={"rounds": 1})
    rng = Random(seed)
    while not game.finished:
        if game.view().legal:
            assert Question("?", game, ask="legal").check(game.moves())
        game.play(rng.choice(game.moves()))
    (played,), trick = game.result()["rounds"], game.to_frame().tail(players).sort_values("place")
    ranking, points = (Question("?", game, ask=kind) for kind in ("ranking", "points"))
    assert ranking.check(list(trick.card)) and not ranking.check(list(trick.card)[::-1])
    assert points.check(played["points"]) and not points.check([5] * players)
    assert Question("?", game, ask="leader").check(trick.player.iloc[0])


def test_a_guided_round_can_begin_in_the_middle_with_cards_unknown():
    game = prophecies.loads(
        "round,trick,future,lead,North,East,South\n1,bid,,,322,322,322\n1,1,R,North,,,\n"
        "1,unplayed,,,R1 R2 R3 R4 G1 G2 G3 G4 B1 B2,,\n"
    )
    page = Driver(question := Question("?", game, ask="round"))
    while not question.solved:
        page.pick(re.search(r'legal"[^>]*data-arg="(\w+)', page.frame["html"])[1]).wait()
    assert question.check(question.answer) and not question.check("R1")


@pytest.mark.parametrize("game", list(catalog.GAMES)[1:])
def test_moves_and_the_coach_work_in_the_other_games(game):
    played = prophecies.new_game(2, game=game, bots={1: "expert"}, seed=1)
    while played.steps < 12 or len(played.moves()) < 3:
        played.play(played.moves()[0])
    first, *others = played.moves()
    for question in both(Question("?", played, accept=first)):
        assert question.check(first) and question.check(str(first))
        assert not any(map(question.check, others))
    for question in both(Question("?", played)):
        assert question.check(played.hint().move[0])


@pytest.mark.slow
def test_the_coachs_near_best_moves_are_right():
    game = prophecies.setup(hands=HAND, future="R G B R B G B Y Y Y", seed=1)
    hints, question = game.hint("North"), Question("Bid.", game, player="North")
    assert question.check(hints.move[0])
    assert hints.reason.iloc[-1] in question.check(hints.move.iloc[-1]).feedback


def test_the_default_seat_does_not_tell_who_came_first():
    trick = prophecies.setup(future="R", lead=0, bids=["2 2 2 1"] * 4, cards="R5 B11 R8 G2", seed=1)
    for kind in ("leader", "ranking"):
        question = read_lesson(notebook(Question("?", trick, ask=kind))).questions[0]
        assert trick.awaited == (2,) and question.situation.seat == 0
        assert "South to" not in question.picture() and "Nobody noted" not in question.picture()


def test_two_questions_with_the_same_words_are_tallied_apart():
    one, other = (Question("Twins?", accept=number) for number in (1, 2))
    saving.bundle(VBox([one, other]))
    one.answer = 1
    text = Driver(Tally()).text
    assert (text.count("Twins?"), text.count("Twins? ✓"), other.solved) == (2, 1, False)


def test_a_question_is_tallied_once_it_is_shown():
    names = "Amber?", "Jade?", "Onyx?", "Opal?"
    _, alone, folded, later = (Question(name, accept=1) for name in names)
    tally, inner = Driver(Tally()), VBox()
    alone._repr_mimebundle_()
    saving.bundle(VBox([Accordion([folded]), inner]))
    assert [name for name in names if name in tally.text] == ["Jade?", "Onyx?"]
    inner.children = [later]
    assert [name for name in names if name in tally.text] == ["Jade?", "Onyx?", "Opal?"]
