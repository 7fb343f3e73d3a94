"""The lab notebook's exercises, which check themselves."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import Any

from prophecies.api.game import named
from prophecies.core.errors import PropheciesError
from prophecies.kit.question import Verdict
from prophecies.lab.experiments.simulation import deals
from prophecies.lab.tournaments.running import tournament
from prophecies.pupil_bots.entrants import Entrant
from prophecies.questions.plain import NumberQuestion

_GAMES = 200


_UNANSWERED = Verdict(False, "Put your answer in place of the three dots.")


def _number(exact: float, within: float, hint: str, reason: str, answer: Any) -> Verdict:
    verdict = NumberQuestion(text="", accept=[str(exact)], within=within).check(answer)
    return Verdict(True, reason) if verdict else Verdict(False, f"{verdict.feedback} {hint}")


def _count_followers(answer: Any) -> Verdict:
    if not callable(answer):
        return Verdict(False, "The answer is a function of a hand and a suit.")
    for deal in deals(50, seed=0):
        hand, suit = deal.hands[0], deal.future[0]
        expected, asked = [card.suit for card in hand].count(suit), f"For {hand} and {suit}"
        try:
            got = answer(hand, suit)
        except Exception as error:
            return Verdict(False, f"{asked} it raised {type(error).__name__}: {error}")
        if got is ...:
            return _UNANSWERED
        if got != expected:
            return Verdict(False, f"{asked} it returned {got!r}, but there are {expected}.")
    return Verdict(True, "It counted 50 hands correctly.")


def _beat(rival: str, answer: Any) -> Verdict:
    if not isinstance(answer, Entrant):
        return Verdict(False, 'The answer is a bot: lab.make_bot("mine", bid=bid, play=play).')
    board = tournament([answer, rival, rival, rival], _GAMES, seed=7, progress=False)
    if board.faults:
        return Verdict(False, board.faults[0].message)
    mine = board.result()["bots"][0]
    passed = mine["low"] > 1 / 4
    return Verdict(
        passed,
        f"Against three {rival} bots it won {mine['win_share']:.0%} of {_GAMES} games, with an "
        f"interval from {mine['low']:.0%} to {mine['high']:.0%}. That "
        f"{'is clearly' if passed else 'must lie wholly'} above an even share of 25%.",
    )


EXERCISES: dict[str, Callable[[Any], Verdict]] = {
    "count": _count_followers,
    "no elevens": partial(
        _number,
        comb(40, 10) / comb(44, 10),
        0.015,
        "How many of the 44 cards are not an 11, and how many hands can be made of them?",
        "The exact value is comb(40, 10) / comb(44, 10), about 34.2%.",
    ),
    "two voids": partial(
        _number,
        10 / 22,
        0.015,
        "With no Red and no Green, which cards can East's ten come from?",
        "East's ten cards come from the 22 Yellow and Blue ones: 10/22, about 45.5%.",
    ),
    "halve the band": partial(
        _number,
        40_000,
        2_000,
        "Compare the widths of the band after 100 and after 10,000 trials.",
        "The error falls with the square root of the trials, so half of it costs four times more.",
    ),
    "beat random": partial(_beat, "random"),
    "beat easy": partial(_beat, "easy"),
}


def check(exercise: str, answer: Any) -> Verdict:
    """Check an answer, and give a hint if it is wrong. The verdict is true if it is right.

    >>> bool(lab.check("two voids", 10 / 22))
    True
    """
    if not isinstance(exercise, str):
        raise PropheciesError('Name the exercise first: check("count", count).')
    judge = named(EXERCISES, exercise, "exercise")
    if answer is ...:
        return _UNANSWERED
    verdict: Verdict = judge(answer)
    return verdict
