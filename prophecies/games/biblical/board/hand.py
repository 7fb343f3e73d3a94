"""Hands: the viewer's own as cards, and open ones as a line of chips each."""

from collections import Counter

from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, flags, h, pick
from prophecies.drawing.theme import player
from prophecies.games.biblical.board import art
from prophecies.games.biblical.engine.cards import Card
from prophecies.games.biblical.engine.moves import Move, Verb
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Scene

CARD = "card:"
_ONE_ROW = 8


def _is_foreign(view: View, seat: Seat, card: Card) -> bool:
    """Whether a card is a passage of a Prophet who is not in front of the seat."""
    own = (prophet.name for prophet in view.table.held_by(seat))
    return card in view.deck.pair_of and view.deck.prophet_of[card] not in own


def _sorted(view: View, seat: Seat) -> list[Card]:
    """Put the seat's own Prophets' cards first, and keep partners together."""
    deck = view.deck
    return sorted(
        filter(None, view.hands[seat]),
        key=lambda c: (_is_foreign(view, seat, c), c not in deck.pair_of, deck.cards.index(c)),
    )


def _tag(view: View, seat: Seat, card: Card, copies: int) -> tuple[str, str]:
    """Return the look and the words of a card's tag."""
    pair = view.deck.pair_of.get(card)
    prophet = pair and view.table.find(pair.prophet)
    if pair and prophet and pair.partner(card) in prophet.attached:
        return (".pair", "pair") if prophet.holder == seat else (".theirs", "their pair")
    new = "new" if card == view.drawn else ""
    return "", f"{new} ×{copies}".strip() if copies > 1 else new


def own_hand(view: View, seat: Seat, scene: Scene, moves: list[Move]) -> Content:
    """A hand has no limit, so in a large one the passages that cannot be used shrink to chips."""
    deck, held = view.deck, Counter(_sorted(view, seat))
    usable = {move.card for move in moves if move.verb is not Verb.DISCARD}
    first = next((card for card in held if card in usable), next(iter(held), None))
    foreign = [card for card in held if _is_foreign(view, seat, card) and card not in usable]
    spare = foreign if len(held) > _ONE_ROW else []

    def drawn(card: Card) -> Html:
        style, tag = _tag(view, seat, card, held[card])
        if card in spare:
            look, face = f"bb-chip{art.look(deck, card)}", art.chip_face(deck, card, card)
        else:
            look = art.card_look(deck, card)
            face = [art.face(deck, card), tag and h(f"span.bb-tag{style}", tag)]
        look += flags(guessed=card in (view.filled_in or {}).get(seat, ()))
        label = ", ".join(filter(None, (art.words(deck, card), tag)))
        more = {"data_fly": card, "data_from": "pile" if card == view.drawn else None}
        if scene.active:
            small = pick(
                look + (".legal" if card in usable else ".idle"),
                CARD + card,
                face,
                aria_label=f"{label}, can be played" if card in usable else label,
                aria_pressed=CARD + card in scene.picks,
                data_focus=card == first,
                **more,
            )
        else:
            small = h(f"span.{look}", face, role="img", aria_label=label, tabindex=0, **more)
        return art.readable(small, art.passage(deck, card))

    return h(
        "div.bb-held",
        h(
            f"div.bb-hand{flags(full=len(held) > _ONE_ROW)}",
            (drawn(card) for card in held if card not in spare),
        ),
        h("div.bb-spare", map(drawn, spare), _unknown(view, seat)),
        data_group=scene.active,
    )


def _unknown(view: View, seat: Seat) -> Content:
    unknown = view.hands[seat].count(None)
    return bool(unknown) and h("span.pp-soft", counted(unknown, "unknown card"))


def open_hand(view: View, seat: Seat, scene: Scene) -> Html:
    filled_in = (view.filled_in or {}).get(seat, ())
    chips = (
        art.chip(view.deck, card, card, flags(guessed=card in filled_in))
        for card in _sorted(view, seat)
    )
    return h("div.bb-open", player(seat, scene.names), h("div", chips, _unknown(view, seat)))
