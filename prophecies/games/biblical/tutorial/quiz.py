"""The quiz after a game: match each prophecy that was met with its fulfilment."""

from dataclasses import dataclass
from random import Random

from prophecies.drawing.html import Html, flags, h, pick
from prophecies.games.biblical.board import art
from prophecies.games.biblical.engine.cards import Card, Deck, Pair
from prophecies.games.biblical.engine.tableau import Phase
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Picks
from prophecies.kit.parts import Slide

_QUESTIONS = 5
_FEWEST_ANSWERS = 4


@dataclass(frozen=True)
class Quiz:
    """The picks hold every answer given, right or wrong."""

    deck: Deck
    pairs: tuple[Pair, ...]
    answers: tuple[Card, ...]
    title: str = "Match the pairs"
    text: str = (
        "These prophecies were fulfilled in your game. For each, find the passage that "
        "Christian tradition reads as its fulfilment."
    )
    task: str = "Which passage goes with this prophecy?"

    def _tries(self, picks: Picks) -> list[list[Card]]:
        """Return the wrong answers to each question reached, and to one more at the end."""
        tries: list[list[Card]] = [[]]
        for card in picks:
            if card == self.pairs[len(tries) - 1].fulfillment:
                tries.append([])
            else:
                tries[-1].append(card)
        return tries

    def answer(self, picks: Picks, picked: str) -> Picks:
        *done, wrong = self._tries(picks)
        spent = [*wrong, *(pair.fulfillment for pair in self.pairs[: len(done)])]
        fresh = len(done) < len(self.pairs) and picked in self.answers and picked not in spent
        return (*picks, picked) if fresh else picks

    def show(self, picks: Picks) -> Slide:
        *done, wrong = self._tries(picks)
        if len(done) == len(self.pairs):
            pages = ([h("h3", pair.topic), art.spread(self.deck, pair)] for pair in self.pairs)
            score = f"All matched: {done.count([])} of {len(done)} at the first try."
            return Slide(h("div.bb.bb-quiz", pages), True, score)
        pair, matched = self.pairs[len(done)], self.pairs[: len(done)]
        left = [card for card in self.answers if self.deck.pair_of[card] not in matched]
        remark = f"Yes: {matched[-1].prophecy} goes with {matched[-1].fulfillment}." if done else ""
        if wrong:
            remark = f"Not that one. {wrong[-1]} is about “{self.deck.pair_of[wrong[-1]].topic}”."
        board = h(
            "div.bb.bb-quiz",
            h("h3", f"Prophecy {len(done) + 1} of {len(self.pairs)}"),
            art.passage(self.deck, pair.prophecy),
            h("div.bb-answers", (self._option(c, c in wrong) for c in left), data_group=True),
        )
        return Slide(board, False, remark)

    def _option(self, card: Card, wrong: bool) -> Html:
        # No colour, emblem or topic: those would match the pair without its being read.
        text = self.deck.pair_of[card].fulfillment_text
        content = h("b", card), h("span", text, dir="auto")
        look = f"bb-answer{flags(wrong=wrong)}"
        return pick(look, card, content, disabled=wrong, data_focus=not wrong)


def quiz(view: View) -> Quiz | None:
    table = view.table
    if table.phase is not Phase.OVER or not table.fulfilled:
        return None
    rng = Random(len(table.log))  # one game always sets the same quiz
    met = [done.pair for done in table.fulfilled]
    pairs = rng.sample(met, min(len(met), _QUESTIONS))
    others = [pair for pair in view.deck.pairs if pair not in pairs]
    # At least one is spare, so that the last question is still a question.
    spare = rng.sample(others, min(len(others), max(1, _FEWEST_ANSWERS - len(pairs))))
    answers = [pair.fulfillment for pair in (*pairs, *spare)]
    rng.shuffle(answers)
    return Quiz(view.deck, tuple(pairs), tuple(answers))
