"""What the player touches: the hand, the card being read, and the buttons for each move.

A pick is a move's own notation, or it opens a card or a Prophet to show the moves they offer.
"""

from prophecies.core.errors import NotationError
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, button, flags, h, pick
from prophecies.drawing.kit import Choice, Draft, Scene
from prophecies.drawing.theme import player
from prophecies.games.biblical import art, legal
from prophecies.games.biblical.cards import ANGEL_FOR, DEMON_FOR, Card
from prophecies.games.biblical.moves import Dealt, Move, Verb, parse
from prophecies.games.biblical.narration import move_label
from prophecies.games.biblical.tableau import Phase
from prophecies.games.biblical.view import View

CARD, ASK, BACK = "card:", "ask:", "back"
_ROOMY_HAND = 8


def choose(view: View, draft: Draft, picked: str) -> Choice:
    if picked == BACK or picked in draft:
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
    return (mine | {CARD + card: card for card in view.hand}).get("".join(scene.draft))


def ask_pick(view: View, move: Move) -> str:
    """With one opponent there is no need to say whom."""
    return str(move) if view.table.players == 2 else ASK + move.prophet


def dock(view: View, scene: Scene, moves: list[Move]) -> Content:
    if view.table.phase is Phase.PICK:
        return _prophets_to_pick(view, scene)
    if view.seat is not None:
        return [_lectern(view, scene, moves), _hand(view, scene, moves)]
    return [_lectern(view, scene, moves), _open_hands(view, scene)]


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
        actions = [_buttons(view, scene, offered), button("Back", "pick", BACK, data_key="Escape")]
        actions.insert(0, _why_not(view, card, offered))
    else:
        asks = {move.prophet: ask_pick(view, move) for move in moves if move.verb is Verb.ASK}
        bare = [move for move in moves if move.verb is Verb.BLOCK or move == Move(move.verb)]
        actions = [
            (button(f"Ask for {name}", "pick", picked) for name, picked in asks.items()),
            _buttons(view, scene, bare),
        ]
    return h(
        f"div.bb-lectern{flags(open=card, urgent=table.phase is Phase.BLOCK)}",
        h("div.bb-shown", art.passage(view.deck, shown) if shown else None),
        scene.active and h("div.bb-actions", actions, data_group=True),
    )


def _buttons(view: View, scene: Scene, moves: list[Move]) -> Content:
    return [
        button(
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


def _sorted(view: View, seat: int) -> list[Card]:
    """Put the seat's own Prophets' cards first, and keep partners together."""
    deck, own = view.deck, {prophet.name for prophet in view.table.held_by(seat)}

    def place(card: Card) -> tuple[int, int]:
        whose = deck.prophet_of.get(card)
        return 0 if whose in own else 2 if whose else 1, deck.cards.index(card)

    return sorted(filter(None, view.hands[seat]), key=place)


def _hand(view: View, scene: Scene, moves: list[Move]) -> Html:
    assert view.seat is not None
    deck, cards, chosen = view.deck, _sorted(view, view.seat), opened(view, scene)
    usable = {move.card for move in moves if move.verb is not Verb.DISCARD}
    first = next((card for card in cards if card in usable), cards[0] if cards else None)
    attached = {card for prophet in view.table.prophets for card in prophet.attached}
    guessed = (view.guessed or {}).get(view.seat, ())

    def drawn(index: int, card: Card) -> Html:
        pair = deck.pair_of.get(card)
        new = card == view.drawn and index == cards.index(card)
        tag = "pair" if pair and pair.partner(card) in attached else "new" * new
        face = [art.face(deck, card), tag and h(f"span.bb-tag.{tag}", tag)]
        look = art.card_look(deck, card) + flags(guessed=card in guessed)
        label = art.words(deck, card) + {"pair": ", its partner is attached"}.get(tag, "")
        more = {"data_fly": card if pair else None, "data_from": "pile" if new else None}
        if scene.active:
            small = pick(
                look + (".legal" if card in usable else ".idle"),
                CARD + card,
                face,
                aria_label=label + ", can be played" * (card in usable),
                aria_pressed=str(card == chosen).lower(),
                data_focus=card == first,
                **more,
            )
        else:
            small = h(f"span.{look}", face, role="img", aria_label=label, tabindex=0, **more)
        return art.readable(small, art.passage(deck, card))

    unknown = h("span.bb-card.back", "?", role="img", aria_label="Unknown card")
    return h(
        f"div.bb-hand{flags(full=len(view.hands[view.seat]) > _ROOMY_HAND)}",
        (drawn(index, card) for index, card in enumerate(cards)),
        [unknown] * view.hands[view.seat].count(None),
        data_group=scene.active,
    )


def _open_hands(view: View, scene: Scene) -> Content:
    def row(seat: int) -> Html:
        guessed, unknown = (view.guessed or {}).get(seat, ()), view.hands[seat].count(None)
        chips = (
            art.chip(view.deck, card, card, flags(guessed=card in guessed))
            for card in _sorted(view, seat)
        )
        rest = bool(unknown) and h("span.pp-soft", counted(unknown, "unknown card"))
        return h("div.bb-open", player(seat, scene.names), h("div", chips, rest))

    return [row(seat) for seat in view.hands]
