"""The quiz after a game: match each prophecy that was met with its fulfilment."""

from collections.abc import Sequence
from random import Random

from prophecies.drawing.html import h
from prophecies.games.biblical.board import art
from prophecies.games.biblical.engine.cards import Deck, Pair
from prophecies.games.biblical.engine.tableau import Phase
from prophecies.games.biblical.engine.view import View
from prophecies.kit.question import Lesson, Step
from prophecies.questions.plain import ChoiceQuestion

_TITLE = "Match the pairs"
_QUESTIONS = 5
_FEWEST_ANSWERS = 4


def _step(deck: Deck, pair: Pair, among: Sequence[Pair]) -> Step:
    question = ChoiceQuestion(
        id=pair.prophecy,
        text=f"Which passage goes with {pair.prophecy}?",
        figure=h("div.bb.bb-quiz", art.passage(deck, pair.prophecy)),
        # No colour, emblem or topic: those would match the pair without its being read.
        options=[each.fulfillment for each in among],
        details={each.fulfillment: each.fulfillment_text for each in among},
        accept=[pair.fulfillment],
        feedback={
            each.fulfillment: f"Not that one. {each.fulfillment} is about “{each.topic}”."
            for each in among
            if each != pair
        },
        explanation=f"Both are about “{pair.topic}”.",
    )
    text = (
        "These prophecies were fulfilled in your game. For each, find the passage that "
        "Christian tradition reads as its fulfilment."
    )
    return Step(_TITLE, h("p", text), question)


def quiz(view: View) -> Lesson | None:
    table = view.table
    if table.phase is not Phase.OVER or not table.fulfilled:
        return None
    rng = Random(len(table.log))  # one game always sets the same quiz
    met = [done.pair for done in table.fulfilled]
    pairs = rng.sample(met, min(len(met), _QUESTIONS))
    others = [pair for pair in view.deck.pairs if pair not in pairs]
    # At least one is spare, so that the last question is still a question.
    among = [*pairs, *rng.sample(others, min(len(others), max(1, _FEWEST_ANSWERS - len(pairs))))]
    rng.shuffle(among)
    return Lesson(_TITLE, [_step(view.deck, pair, among) for pair in pairs])
