"""The cubes and the hand, each by itself, for the widgets BidControl and CardChooser."""

from prophecies.core.errors import IllegalMove, NotationError
from prophecies.core.messages import Message, Words, any_of, paragraph, place_label
from prophecies.drawing.html import Html, h
from prophecies.drawing.theme import cube, initials
from prophecies.games.seven.board import picture
from prophecies.games.seven.board.controls import cubes_in, lanes, own_hand, supply
from prophecies.games.seven.board.narration import prompt
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.checks import check_bid, check_follows, read_cubes
from prophecies.games.seven.engine.moves import Bid, PlayerMove
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import ControlKit, Picks, Scene


def _cubes(view: View, picks: Picks) -> tuple[int, ...]:
    """Once the bid is sealed, it is the value for the rest of the round."""
    sealed = list(view.sealed.values())
    return tuple(sealed[0] if sealed else cubes_in(picks, view.players))


def _cube_picks(view: View, value: object) -> Picks:
    cubes = read_cubes(value, view.players)
    if len(cubes) != view.players or min(cubes) < 0 or sum(cubes) > CUBES:
        _check(cubes, view)
    return tuple(f"cube:{place}" for place, count in enumerate(cubes, 1) for _ in range(count))


def _check(cubes: Bid, view: View) -> None:
    try:
        check_bid(cubes, view.players)
    except IllegalMove as refusal:
        raise IllegalMove(
            paragraph(Message("{bid} is not allowed.", bid=str(cubes)), refusal.words)
        ) from None


def _bid(view: View, picks: Picks) -> PlayerMove:
    _check(bid := cubes_in(picks, view.players), view)
    return bid


def _draw_cubes(view: View, scene: Scene) -> Html:
    if view.seat is not None and scene.active:
        return h(
            "div.sv", h("div.sv-bid", lanes(view, scene, labelled=True)), supply(view.seat, scene)
        )
    seat = view.seat or 0
    places = (
        h(
            "div.sv-prophecy",
            h("b", place_label(place)),
            h("div", (cube(seat, initials(scene.names)[seat]) for _ in range(count))),
        )
        for place, count in enumerate(_cubes(view, ()), 1)
    )
    return h("div.sv-sealed", places, role="img", aria_label=_cubes_status(view, scene))


def _cubes_status(view: View, scene: Scene) -> Words:
    if view.seat is None or not (scene.active or view.sealed):
        return Message("No bid is due.")
    name = scene.names[view.seat]
    if scene.active:
        return Message("{name}: foretell your places with {cubes} cubes.", name=name, cubes=CUBES)
    return Message("{name} bid {bid}.", name=name, bid=Bid(_cubes(view, ())).said)


def _card_picks(view: View, value: object) -> Picks:
    if value is None:
        return ()
    try:
        card = Card.parse(str(value))
    except NotationError as refusal:
        raise IllegalMove(refusal.words) from None
    if card not in view.hand:
        raise IllegalMove(Message("{card} is not in this hand.", card=card.said))
    assert view.round.suit
    check_follows(card, view.hand, view.round.suit)
    return (str(card),)


def _card(view: View, picks: Picks) -> PlayerMove:
    if not picks:
        legal = any_of(card.said for card in view.legal)
        raise IllegalMove(Message("Choose a card first: {cards}.", cards=legal))
    return Card.parse(picks[0])


def _hand_status(view: View, scene: Scene) -> Words:
    name = None if view.seat is None else scene.names[view.seat]
    whose = Message("Hand of {name}.", name=name) if name else Message("No hand.")
    later = Message("Cards are played once all have bid.")
    return paragraph(whose, later if view.bidding else prompt(view, scene))


CONTROLS: dict[str, ControlKit[View, PlayerMove]] = {
    "bid": ControlKit(
        is_due=lambda view: view.bidding,
        draw=_draw_cubes,
        picture=lambda view, scene: picture.cubes(
            view, scene, _cubes_status(view, scene), _cubes(view, scene.picks)
        ),
        status=_cubes_status,
        value=_cubes,
        picks=_cube_picks,
        move=_bid,
    ),
    "card": ControlKit(
        is_due=lambda view: bool(view.legal),
        draw=lambda view, scene: h("div.sv", own_hand(view, scene)),
        picture=lambda view, scene: picture.hand(view, scene, _hand_status(view, scene)),
        status=_hand_status,
        value=lambda view, picks: _card(view, picks) if picks else None,
        picks=_card_picks,
        move=_card,
    ),
}
