"""The rest of a round against `easy`, with advice at every turn."""

from dataclasses import dataclass, replace
from random import Random

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words, ordinal, paragraph
from prophecies.core.rules import Seat
from prophecies.games.seven.board.narration import prompt, trick_result
from prophecies.games.seven.bots.easy import easy, easy_bid, likely_place
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.state import State
from prophecies.games.seven.engine.view import View, view_of
from prophecies.kit.board import Scene
from prophecies.kit.question import Question, Situation
from prophecies.questions.moves import Exercise

_FORECASTS = {  # by whether the place is sure, and whether it earns a cube
    (True, True): Message("{card} will come {place}, which you need."),
    (True, False): Message("{card} will come {place}. No card looks likely to earn a cube."),
    (False, True): Message("{card} would probably come {place}, which you need."),
    (False, False): Message(
        "{card} would probably come {place}. No card looks likely to earn a cube."
    ),
}


def guided_round(text: str, at: Situation) -> Question:
    if at.seat not in at.awaited:
        raise PropheciesError(f"A guided round begins on a turn of {at.names[at.seat]}.")
    if filling := at.rules.fill_gaps([at.state], Random(0)):
        at = replace(at, states=[at.rules.apply(at.state, None, filling)])
    return _GuidedRound(text=text, situation=at, explanation=Message("That was a whole round."))


@dataclass(frozen=True, kw_only=True, repr=False)
class _GuidedRound(Exercise):
    @property
    def solution(self) -> Words:
        return Message("Any moves that bring the round to its end")

    def _is_over(self, state: State, events: int) -> bool:
        return state.between_rounds

    def _model_move(self, state: State, seat: Seat | None, events: int) -> str:
        assert seat is not None
        view = view_of(state, seat)
        return str(easy(view, self.situation.rules.moves(view), Random(events)))

    def _remark(self, view: View, scene: Scene, events: int) -> Words:
        if scene.active:
            return _advice(view, scene)
        if view.tricks and not view.table:
            return trick_result(view.round, scene.names)
        return prompt(view, scene)


def _advice(view: View, scene: Scene) -> Words:
    if view.bidding:
        return Message(
            "A rule of thumb suggests {bid}, but the bid is yours.", bid=easy_bid(view).said
        )
    cubes = view.round.cubes[view.seat or 0]
    best = max(view.legal, key=lambda card: cubes[likely_place(view, card) - 1])
    place = likely_place(view, best)
    left = Message.counted(
        "You have {count} cube left: {cubes}.",
        "You have {count} cubes left: {cubes}.",
        count=sum(cubes),
        cubes=Bid(cubes).said,
    )
    is_last = len(view.table) == view.players - 1
    said = _FORECASTS[is_last, bool(cubes[place - 1])].filled(card=best.said, place=ordinal(place))
    return paragraph(prompt(view, scene), left, said)
