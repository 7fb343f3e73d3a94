"""Checking a learner's answers with the engine's own rules, and explaining the wrong ones."""

from collections.abc import Callable
from typing import TypeAlias

from prophecies.core.errors import IllegalMove
from prophecies.core.words import counted, listed, ordinal
from prophecies.games.seven.engine.cards import CUBES, Card, deck
from prophecies.games.seven.engine.checks import check_follows
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.scoring import TARGET
from prophecies.games.seven.engine.tricks import Play, places_in, ranked
from prophecies.games.seven.engine.view import View
from prophecies.games.seven.tutorial.steps import NAMES, YOU
from prophecies.kit.board import Picks

Judge: TypeAlias = Callable[[Picks, str], None]


def _number(pick: str) -> int:
    return int(pick.partition(":")[2])


def future_of(trick: int) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        if _number(pick) != trick:
            raise IllegalMove(f"That one is for trick {_number(pick)}. Count from the left.")

    return judge


def legal_card(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        assert view.round.suit
        check_follows(Card.parse(pick), view.hand, view.round.suit)

    return judge


def earns_cube(view: View) -> Judge:
    """For the last card of a trick."""

    def judge(picks: Picks, pick: str) -> None:
        legal_card(view)(picks, pick)
        card = Card.parse(pick)
        place = places_in((*view.table, Play(YOU, card)), view.round.suit)[YOU]
        if not view.round.cubes[YOU][place - 1]:
            raise IllegalMove(
                f"{card.words} is allowed, but it would come {ordinal(place)}, and you have no "
                f"cube on {ordinal(place)}. Try another."
            )

    return judge


def _why_higher(view: View, high: Card, low: Card) -> str:
    suit = view.round.suit
    if high.suit is suit and low.suit is not suit:
        return f"{high.words} beats {low.words}: the Future suit beats every other card."
    if high.number == low.number:
        return f"{high.words} beats {low.words}: of two equal numbers, the later card is higher."
    return f"{high.words} beats {low.words}: the higher number comes first."


def ranking(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        due = ranked(view.table, view.round.suit)[len(picks)].card
        if Card.parse(pick) != due:
            raise IllegalMove(_why_higher(view, due, Card.parse(pick)))

    return judge


def next_leader(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        first, card = ranked(view.table, view.round.suit)[0]
        if _number(pick) != first:
            why = _why_higher(view, card, dict(view.table)[_number(pick)])
            raise IllegalMove(f"Only the player who came 1st leads. {why}")

    return judge


def moves_cube(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        seat = _number(pick)
        place = places_in(view.table, view.round.suit)[seat]
        if not view.round.cubes[seat][place - 1]:
            raise IllegalMove(
                f"{NAMES[seat]} came {ordinal(place)}, and the {ordinal(place)} Prophecy card "
                "holds no cube of that colour."
            )

    return judge


def next_starter(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        starter = view.round.starter or 0
        if _number(pick) != (starter + 1) % view.players:
            raise IllegalMove(
                f"{NAMES[starter]} started this round, so the next player clockwise starts the "
                "next: on this screen, one to the right. Points and places do not matter."
            )

    return judge


def winner(view: View) -> Judge:
    def judge(picks: Picks, pick: str) -> None:
        total = view.totals[_number(pick)]
        if _number(pick) not in view.winners:
            ended = f"Reaching {TARGET} ends the game, but " if total >= TARGET else "No: "
            raise IllegalMove(f"{ended}a total of {total} is not the highest.")

    return judge


def room_for_sure_cards(view: View) -> Callable[[Bid], None]:
    """For a hand that must play all its cards of the first seven Future suits in those tricks."""
    early = [card for card in view.hand if card.suit in view.future[:CUBES]]
    unseen = set(deck(view.players)) - set(view.hand)

    def worst_place(card: Card) -> int:
        return 1 + sum(other.suit is card.suit and other.number > card.number for other in unseen)

    def judge(bid: Bid) -> None:
        for place in range(1, view.players):
            sure = [card.words for card in early if worst_place(card) <= place]
            if sum(bid[:place]) < len(sure):
                places = listed(map(ordinal, range(1, place + 1)), "or")
                raise IllegalMove(
                    f"{listed(sure)} must come {places}, since the other players hold too few "
                    f"higher cards. That takes {counted(len(sure), 'cube')} on {places}, and you "
                    f"have {sum(bid[:place])}. Move a cube with the − buttons."
                )

    return judge
