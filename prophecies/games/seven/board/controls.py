"""Placing cubes and choosing cards: the controls, and what each pick means."""

from prophecies.core.errors import IllegalMove
from prophecies.core.messages import ordinal
from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, flags, h, joined, pick, signal_button
from prophecies.drawing.theme import cube, initials, player
from prophecies.games.seven.board.art import card_face, card_look, card_words, drawn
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
            spare = CUBES - len(picks)
            raise IllegalMove(f"A bid is exactly {CUBES} cubes. Place {spare} more.")
        return Choice(move=cubes_in(picks, view.players))
    if picked == "undo":
        return Choice(picks[:-1])
    if picked in (f"cube:{place}" for place in range(1, view.players + 1)):
        if len(picks) == CUBES:
            raise IllegalMove(f"All {CUBES} cubes are placed. Take one back to move it.")
        return Choice((*picks, picked))
    if picked.startswith("un"):
        cubes = list(picks)
        if picked[2:] in cubes:
            cubes.remove(picked[2:])
        return Choice(tuple(cubes))
    raise IllegalMove(f"Cards come later. First place your {CUBES} cubes on the places above.")


def lanes(view: View, scene: Scene, labelled: bool = False) -> Html:
    """Draw a lane beside each Prophecy card, where the tricks will go, to drop cubes into."""
    seat = view.seat or 0
    mark = initials(scene.names)[seat]

    def lane(place: int, cubes: int) -> Html:
        name = ordinal(place)
        words = "+ cube" if labelled else f"+ cube on {name}"  # labelled lanes stand two abreast
        return h(
            "div.sv-lane",
            labelled and h("div.sv-prophecy", h("b", name), aria_hidden=True),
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
                aria_label=f"Put a cube on {name} place, which has {cubes}",
                data_key=place,
                data_focus=place == 1,
            ),
            pick(
                f"sv-lift{flags(idle=not cubes)}",
                f"uncube:{place}",
                "−",
                aria_label=f"Take a cube off {name} place",
            ),
        )

    bid = cubes_in(scene.picks, view.players)
    return h("div.sv-lanes", (lane(*item) for item in enumerate(bid, 1)), data_group=True)


def dock(view: View, scene: Scene) -> Html:
    """Draw the hands that the viewer may see."""
    others = [_open_hand(view, scene, seat) for seat in view.hands if seat != view.seat]
    face_up = others and h("div.sv-open", others)
    if view.seat is None:
        hidden = "Hands are hidden from spectators." if view.rounds else ""
        return joined(face_up or h("p.sv-hidden", hidden))
    cubes = scene.active and view.bidding and supply(view.seat, scene)
    return joined(cubes, own_hand(view, scene), face_up)


def own_hand(view: View, scene: Scene) -> Html:
    cards = (_held(view, scene, card) for card in view.own_cards)
    return h("div.sv-hand", cards, role="group", aria_label="Hand", data_group=True, data_hand=True)


def supply(seat: Seat, scene: Scene) -> Html:
    spare, mark = CUBES - len(scene.picks), initials(scene.names)[seat]
    return h(
        "div.sv-supply",
        h("span", (cube(seat, mark) for _ in range(spare)), data_fly="supply"),
        h("b", f"{counted(spare, 'cube')} to place" if spare else "All placed"),
        signal_button("Seal bid", "pick", "seal", ".idle" if spare else ".main", data_key="s"),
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
    cards = (
        drawn(card, look=_doubt(view, card), label=_words(view, card), data_fly=card)
        for card in view.hands[seat]
    )
    label = f"Hand of {scene.names[seat]}"
    return h("div", player(seat, scene.names), h("div", cards), role="group", aria_label=label)


def _doubt(view: View, card: Card | None) -> str:
    return flags(guessed=card in (view.filled_in or ()))


def _words(view: View, card: Card | None) -> str:
    return card_words(card) + (", guessed" if _doubt(view, card) else "")


def _held(view: View, scene: Scene, card: Card | None) -> Html:
    look, words, name = f".large{_doubt(view, card)}", _words(view, card), str(card)
    if card is None or not (scene.active or name in scene.marks):
        return drawn(
            card, look=look + flags(lifted=name in scene.picks), label=words, data_fly=card
        )
    badge: Content = None
    more: dict[str, object] = {}
    if scene.active and view.legal:
        legal = card in view.legal
        look += ".legal" if legal else ".barred"
        words += "" if legal else ", not allowed now"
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
        aria_label=words,
        data_fly=name,
        **more,
    )
