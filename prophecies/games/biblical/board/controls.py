"""What the player touches: the card being read, and the buttons for each move.

A pick is a move's own notation, or it opens a card or a Prophet to show the moves they offer.
"""

from prophecies.core.errors import NotationError
from prophecies.drawing.html import Content, Html, flags, h, pick, signal_button
from prophecies.games.biblical.board import art
from prophecies.games.biblical.board.hand import CARD, open_hand, own_hand
from prophecies.games.biblical.board.narration import last_turn, move_label
from prophecies.games.biblical.engine import legal
from prophecies.games.biblical.engine.cards import ANGEL_FOR, DEMON_FOR, Card
from prophecies.games.biblical.engine.moves import Dealt, Move, Verb, parse
from prophecies.games.biblical.engine.tableau import Phase
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Choice, Picks, Scene

ASK, BACK = "ask:", "back"


def choose(view: View, picks: Picks, picked: str) -> Choice[Move]:
    if picked == BACK or picked in picks:
        return Choice()
    if picked.startswith((CARD, ASK)):
        return Choice((picked,))
    move = parse(view.deck, picked)
    if isinstance(move, Dealt):
        raise NotationError("Only chance deals and draws cards.")
    return Choice(move=move)


def opened(view: View, scene: Scene) -> Card | None:
    """Return the card of the hand, or the Prophet to ask for, that the player has opened."""
    if not scene.active:
        return None
    mine = {ASK + prophet.name: prophet.name for prophet in view.table.held_by(view.seat)}
    return (mine | {CARD + card: card for card in view.hand}).get("".join(scene.picks))


def _ask_pick(view: View, move: Move) -> str:
    """With one opponent there is no need to say whom."""
    return str(move) if view.table.players == 2 else ASK + move.prophet


def dock(view: View, scene: Scene, moves: list[Move]) -> Content:
    if view.table.phase is Phase.PICK:
        return _prophets_to_pick(view, scene)
    if view.seat is not None:
        return [_lectern(view, scene, moves), own_hand(view, view.seat, scene, moves)]
    return [_lectern(view, scene, moves), (open_hand(view, seat, scene) for seat in view.hands)]


def _prophets_to_pick(view: View, scene: Scene) -> Html:
    deck = view.deck

    def card(name: str) -> Html:
        look, face = art.card_look(deck, name), art.face(deck, name)
        if not scene.active:
            return h(f"span.{look}", face, role="img", aria_label=name, tabindex=0)
        move = str(Move(Verb.PICK, prophet=name))
        first = name == free[0]
        return pick(f"{look}.legal", move, face, aria_label=f"Pick {name}", data_focus=first)

    free = [name for name in deck.prophets if not view.table.find(name)]
    cards = (art.readable(card(name), art.passage(deck, name)) for name in free)
    return h("div.bb-hand.picking", cards, data_group=scene.active)


def _lectern(view: View, scene: Scene, moves: list[Move]) -> Html:
    """Show one card in full, beside the buttons that go with it."""
    table, card = view.table, opened(view, scene)
    last = table.log[-1].move
    shown = card or view.drawn or (table.turn and (last.card or last.prophet))
    if card:
        offered = [m for m in moves if card == (m.prophet if m.verb is Verb.ASK else m.card)]
        back = signal_button("Back", "pick", BACK, data_key="Escape", data_focus=not offered)
        actions = [_why_not(view, card, offered), _buttons(view, scene, offered), back]
    else:
        asks = {move.prophet: _ask_pick(view, move) for move in moves if move.verb is Verb.ASK}
        bare = [move for move in moves if move.verb is Verb.BLOCK or move == Move(move.verb)]
        actions = [
            h("p", last_turn(view, scene.names)),
            (signal_button(f"Ask for {name}", "pick", picked) for name, picked in asks.items()),
            _buttons(view, scene, bare),
        ]
    return h(
        f"div.bb-lectern{flags(open=card, urgent=table.phase is Phase.BLOCK)}",
        h("div.bb-shown", art.passage(view.deck, shown) if shown else None),
        h("div.bb-actions", actions, data_group=True),
    )


def _buttons(view: View, scene: Scene, moves: list[Move]) -> Content:
    return [
        signal_button(
            move_label(view, move, scene.names),
            "pick",
            move,
            flags(main=move.verb not in (Verb.PASS, Verb.DISCARD, Verb.ALLOW)),
            data_focus=move == moves[0] and move.verb is not Verb.PASS,
        )
        for move in moves
    ]


def _why_not(view: View, card: Card, offered: list[Move]) -> Content:
    deck, table = view.deck, view.table
    if view.seat is None or any(move.verb is not Verb.DISCARD for move in offered):
        return None
    if table.phase is Phase.ACT and card in DEMON_FOR:
        return h("p", f"Keep it for when {DEMON_FOR[card]} is played on your Prophet.")
    if table.phase is Phase.ACT and card in ANGEL_FOR:
        return h("p", f"No other player has a Prophet that {card} can reach.")
    verb = {Phase.GIVE: Verb.GIVE, Phase.BLOCK: Verb.BLOCK}.get(table.phase)
    tries = [Move(verb, card)] if verb else legal.uses(deck, table, card)
    own = {prophet.name for prophet in table.held_by(view.seat)}
    move = max(tries, key=lambda move: move.prophet in own)
    return h("p", legal.refusal(deck, table, view.seat, view.hand, move))
