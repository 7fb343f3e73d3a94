"""Questions whose answers the engine works out, with the rule behind each wrong one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.messages import Message, Words, all_of, ordinal, paragraph
from prophecies.core.words import listed
from prophecies.drawing.html import Content, h, signal_button
from prophecies.games.seven.board.narration import why_points
from prophecies.games.seven.board.table import board
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.checks import check_follows
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import State
from prophecies.games.seven.engine.tricks import places_in, ranked
from prophecies.games.seven.engine.view import View, view_of
from prophecies.games.seven.tutorial.guided import guided_round
from prophecies.kit.board import Picks, Scene
from prophecies.kit.question import Mode, Question, Situation, Slide, Work
from prophecies.questions.taps import TapQuestion


def _card(text: str) -> str:
    return str(Card.parse(text))


def _seat(pick: str) -> int:
    return int(pick.removeprefix("seat:"))


def legal(text: str, at: Situation) -> Question:
    view: View = at.view
    if not view.legal or not (suit := view.round.suit):
        raise PropheciesError(f"{at.names[at.seat]} has no card to play now, so none is legal.")

    def why(_: Picks, pick: str) -> Words:
        try:
            check_follows(Card.parse(pick), view.hand, suit)
        except IllegalMove as rule:
            return rule.words
        return ""

    follows = view.legal[0].suit is suit
    return TapQuestion(
        text=text,
        situation=at,
        before=view,
        after=view,
        targets={str(card): card.said for card in view.hand},
        right=tuple(map(str, view.legal)),
        in_order=False,
        why=why,
        parse=_card,
        hint=Message("The Future card of this trick is {suit}.", suit=suit.said),
        explanation=Message("Any {suit} card, and no other.", suit=suit.said)
        if follows
        else Message("With no {suit} card in the hand, every card is allowed.", suit=suit.said),
    )


def _last_trick(at: Situation) -> tuple[View, View]:
    """Return the latest whole trick before and after it is sorted into its column."""
    earlier: State
    later: State
    for earlier, later in zip(at.states[-2::-1], at.states[::-1], strict=False):
        before, after = view_of(earlier, at.seat), view_of(later, at.seat)
        if len(after.tricks) > len(before.tricks):
            unsorted = replace(before.round, table=after.tricks[-1])
            rounds = (*before.rounds[:-1], unsorted)
            return replace(after, rounds=rounds, awaited=(), winners=()), after
    raise PropheciesError("No trick has been finished yet. Give `setup` all the cards of one.")


def _why_higher(view: View, high: Card, low: Card) -> Words:
    suit = view.round.suit
    if high.suit is suit and low.suit is not suit:
        why = Message("{high} beats {low}: the Future suit beats every other card.")
    elif high.number == low.number:
        why = Message("{high} beats {low}: of two equal numbers, the later card is higher.")
    else:
        why = Message("{high} beats {low}: the higher number comes first.")
    return why.filled(high=high.said, low=low.said)


def ranking(text: str, at: Situation) -> Question:
    view, after = _last_trick(at)
    order = [play.card for play in ranked(view.table, view.round.suit)]

    def why(before: Picks, pick: str) -> Words:
        if pick in before:
            return Message("{card} can take only one place.", card=Card.parse(pick).said)
        return _why_higher(view, order[len(before)], Card.parse(pick))

    return TapQuestion(
        text=text,
        situation=at,
        before=view,
        after=after,
        targets={str(card): card.said for _, card in view.table},
        right=tuple(map(str, order)),
        in_order=True,
        why=why,
        parse=_card,
        hint=Message("First the Future suit, from high to low. Then all others, by number alone."),
    )


def _about_seats(
    text: str, at: Situation, right: list[int], why: Callable[[int], Words], hint: Words, one: bool
) -> Question:
    before, after = _last_trick(at)
    return TapQuestion(
        text=text,
        situation=at,
        before=before,
        after=after,
        targets={f"seat:{seat}": name for seat, name in enumerate(at.names)},
        right=tuple(f"seat:{seat}" for seat in right),
        in_order=one,
        why=lambda _, pick: why(_seat(pick)),
        parse=lambda seat: f"seat:{seat}",
        hint=hint,
    )


def leader(text: str, at: Situation) -> Question:
    view, _ = _last_trick(at)
    first, card = ranked(view.table, view.round.suit)[0]

    def why(seat: int) -> Words:
        higher = _why_higher(view, card, dict(view.table)[seat])
        return paragraph(Message("Only whoever came 1st leads."), higher)

    return _about_seats(text, at, [first], why, Message("Find the card that comes 1st."), one=True)


def cubes(text: str, at: Situation) -> Question:
    view, _ = _last_trick(at)
    places = places_in(view.table, view.round.suit)
    right = [seat for seat, place in enumerate(places) if view.round.cubes[seat][place - 1]]
    if not right:
        raise PropheciesError("Nobody moves a cube in the last trick, so there is nobody to tap.")

    def why(seat: int) -> Words:
        return Message(
            "{name} came {place}, and has no cube on the {place} Prophecy card.",
            name=at.names[seat],
            place=ordinal(places[seat]),
        )

    hint = Message(
        "Rank the trick. Then look for each player's colour on that place's Prophecy card."
    )
    return _about_seats(text, at, right, why, hint, one=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Points(TapQuestion):
    """The taps are numbers, one for each player in turn."""

    def read(self, answer: object) -> str:
        as_said = listed(rf"{re.escape(name)} (\d)" for name in self.situation.names)
        found = re.fullmatch(as_said, str(answer))
        return super().read(found.groups() if found else answer)

    def say(self, notation: str) -> Words:
        given = zip(self.situation.names, notation.split(), strict=False)
        each = Message.within("a player's points, in a list", "{name} {points}")
        return all_of(each.filled(name=name, points=points) for name, points in given)

    def value(self, notation: str) -> object:
        return tuple(map(int, notation.split()))

    def _is_repeat(self, taps: Picks, picked: str) -> bool:
        return False

    def _figure(self, taps: Picks, is_open: bool) -> Content:
        view: View = self.before
        names, seat = self.situation.names, len(taps)
        given = (*map(int, taps), *[0] * (view.players - seat))
        view = replace(view, rounds=(*view.rounds[:-1], replace(view.round, points=given)))
        awaited = (seat,) if is_open and seat < view.players else ()
        return board(replace(view, awaited=awaited), Scene(names))

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        slide, names = super().draw(work, mode, settled), self.situation.names
        if mode is Mode.SHUT or len(work.parts) == len(names):
            return slide
        buttons = (
            signal_button(n, "pick", n, ".pp-choice", data_key=n, data_focus=n == "0")
            for n in self.targets
        )
        asking = h("b", Message("How many points for {name}?", name=names[len(work.parts)]))
        row = h("div.pp-choices", buttons, data_group=True)
        return slide._replace(controls=[asking, row, slide.controls])


def points(text: str, at: Situation) -> Question:
    ended = (state for state in reversed(at.states) if state.rounds and state.between_rounds)
    if (state := next(ended, None)) is None:
        raise PropheciesError("No round has ended yet. Give `setup` all the cards of one.")
    view = view_of(state, at.seat)
    unscored = replace(view.round, points=(0,) * view.players)
    return _Points(
        text=text,
        situation=at,
        before=replace(view, rounds=(*view.rounds[:-1], unscored), winners=()),
        after=view,
        targets={str(n): str(n) for n in sorted({0, *POINTS_BY_TRICK.values()})},
        right=tuple(map(str, view.round.points or ())),
        in_order=True,
        why=lambda before, pick: paragraph(
            Message("Not {points} for {name}.", points=pick, name=at.names[len(before)]),
            why_points(view.round, len(before)),
        ),
        hint=Message("Count the tricks that were played, and the cubes that each player has left."),
    )


JUDGED = {
    "legal": legal,
    "ranking": ranking,
    "leader": leader,
    "cubes": cubes,
    "points": points,
    "round": guided_round,
}
LOOKING_BACK = ("ranking", "leader", "cubes", "points")
