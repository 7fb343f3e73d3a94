"""Placing cubes and choosing cards: the controls, and what each pick means."""

from prophecies.core.errors import IllegalMove
from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message, ordinal, place_label, series
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h, joined, pick, signal_button
from prophecies.drawing.theme import cube, initials, player
from prophecies.games.seven.board.art import GUESSED, card_face, card_look, card_words, drawn
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.moves import Bid, PlayerMove
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Choice, Picks, Scene


def cubes_in(picks: Picks, players: int) -> Bid:
    return Bid(picks.count(f"cube:{place}") for place in range(1, players + 1))


def choose(view: View, picks: Picks, picked: str) -> Choice[PlayerMove]:
    """Turn a pick into new picks or a move. Whether the move is legal is for the rules to say."""
    if not view.bidding:
        return Choice(move=Card.parse(picked))
    if picked == "seal":
        if len(picks) < CUBES:
            raise IllegalMove(
                Message.counted(
                    "A bid is exactly {cubes} cubes. Place {count} more.",
                    "A bid is exactly {cubes} cubes. Place {count} more.",
                    count=CUBES - len(picks),
                    cubes=CUBES,
                )
            )
        return Choice(move=cubes_in(picks, view.players))
    if picked == "undo":
        return Choice(picks[:-1])
    if picked in (f"cube:{place}" for place in range(1, view.players + 1)):
        if len(picks) == CUBES:
            raise IllegalMove(
                Message("All {cubes} cubes are placed. Take one back to move it.", cubes=CUBES)
            )
        return Choice((*picks, picked))
    if picked.startswith("un"):
        cubes = list(picks)
        if picked[2:] in cubes:
            cubes.remove(picked[2:])
        return Choice(tuple(cubes))
    raise IllegalMove(
        Message(
            "Cards come later. First place your {cubes} cubes on the places above.", cubes=CUBES
        )
    )


def lanes(view: View, scene: Scene, labelled: bool = False) -> Html:
    """Draw a lane beside each Prophecy card, where the tricks will go, to drop cubes into."""
    seat = view.seat or 0
    mark = initials(scene.names)[seat]

    def lane(place: int, cubes: int) -> Html:
        name = ordinal(place)
        # Labelled lanes stand two abreast.
        words = Message("+ cube") if labelled else Message("+ cube on {place}", place=name)
        return h(
            "div.sv-lane",
            labelled and h("div.sv-prophecy", h("b", place_label(place)), aria_hidden=True),
            pick(
                "sv-drop",
                f"cube:{place}",
                h(
                    "span",
                    (
                        cube(seat, mark, data_fly=f"b{place}{n}", data_from="supply")
                        for n in range(cubes)
                    ),
                ),
                h("em", words if cubes < 4 else "+"),
                aria_label=Message(
                    "Put a cube on {place} place, which has {cubes}", place=name, cubes=cubes
                ),
                data_key=place,
                data_focus=place == 1,
            ),
            pick(
                f"sv-lift{flags(idle=not cubes)}",
                f"uncube:{place}",
                "−",
                aria_label=Message("Take a cube off {place} place", place=name),
            ),
        )

    bid = cubes_in(scene.picks, view.players)
    return h("div.sv-lanes", (lane(*item) for item in enumerate(bid, 1)), data_group=True)


def dock(view: View, scene: Scene) -> Html:
    """Draw the hands that the viewer may see."""
    others = [_open_hand(view, scene, seat) for seat in view.hands if seat != view.seat]
    face_up = others and h("div.sv-open", others)
    if view.seat is None:
        hidden = Message("Hands are hidden from spectators.") if view.rounds else ""
        return joined(face_up or h("p.sv-hidden", hidden))
    cubes = scene.active and view.bidding and supply(view.seat, scene)
    return joined(cubes, own_hand(view, scene), face_up)


def own_hand(view: View, scene: Scene) -> Html:
    cards = (_held(view, scene, card) for card in view.own_cards)
    label = Message("Hand")
    return h("div.sv-hand", cards, role="group", aria_label=label, data_group=True, data_hand=True)


def to_place(cubes: int) -> Message:
    return Message.counted("{count} cube to place", "{count} cubes to place", count=cubes)


def supply(seat: Seat, scene: Scene) -> Html:
    spare, mark = CUBES - len(scene.picks), initials(scene.names)[seat]
    return h(
        "div.sv-supply",
        h("span", (cube(seat, mark) for _ in range(spare)), data_fly="supply"),
        h("b", to_place(spare) if spare else Message("All placed")),
        signal_button(
            Message("Seal bid"), "pick", "seal", ".idle" if spare else ".main", data_key="s"
        ),
        h(
            "button",
            type="button",
            hidden=True,
            data_act="pick",
            data_arg="undo",
            data_key="Backspace",
        ),
    )


def _open_hand(view: View, scene: Scene, seat: Seat) -> Html:
    cards = (_lying(card, "", card in (view.filled_in or ())) for card in view.hands[seat])
    label = Message("Hand of {name}", name=scene.names[seat])
    return h("div", player(seat, scene.names), h("div", cards), role="group", aria_label=label)


@cache_by_language
def _words(card: Card | None, guessed: bool, barred: bool = False) -> str:
    refused = Message.within("a card", "not allowed now")
    return str(series([card_words(card), *[GUESSED] * guessed, *[refused] * barred]))


@cache_by_language
def _lying(card: Card | None, look: str, guessed: bool) -> Html:
    return drawn(
        card, look=look + flags(guessed=guessed), label=_words(card, guessed), data_fly=card
    )


def _held(view: View, scene: Scene, card: Card | None) -> Html:
    guessed, name = card in (view.filled_in or ()), str(card)
    if card is None or not (scene.active or name in scene.marks):
        return _lying(card, f".large{flags(lifted=name in scene.picks)}", guessed)
    look, legal = f".large{flags(guessed=guessed)}", True
    badge: Content = None
    more: dict[str, object] = {}
    if scene.active and view.legal:
        legal = card in view.legal
        look += ".legal" if legal else ".barred"
        more["data_focus"] = card == view.legal[0]
        if name in scene.picks:
            more["aria_pressed"] = True
        if legal:
            more |= {
                "data_goes": f"slot{view.seat}",
                "data_becomes": card_look(card).replace(".", " "),
            }
    elif not scene.active:
        more["aria_pressed"] = bool(scene.marks[name])
    if scene.marks.get(name):
        badge = h("span.sv-badge.chosen", scene.marks[name])
    return pick(
        card_look(card) + look,
        name,
        card_face(card),
        badge,
        aria_label=_words(card, guessed, not legal),
        data_fly=name,
        **more,
    )
