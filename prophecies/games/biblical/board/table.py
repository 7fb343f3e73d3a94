"""The table as HTML: the piles, and a row of Prophets for each player."""

from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, flags, h, pick
from prophecies.drawing.theme import player
from prophecies.games.biblical.board import art, controls
from prophecies.games.biblical.board.narration import CONDITIONS, move_label
from prophecies.games.biblical.engine import legal
from prophecies.games.biblical.engine.cards import ATTACK, GUARDIAN, PICKS, WANDERLUST, WEAKEN, Card
from prophecies.games.biblical.engine.moves import Move, Verb
from prophecies.games.biblical.engine.tableau import Phase, Prophet
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Names, Scene

_TOPICS_THAT_FIT = 4
_KEY = h(
    "p.bb-key",
    (h("span", art.letter(side), side) for side in art.LETTERS),
    h("span", "Tap to read"),
)


def board(view: View, scene: Scene) -> Html:
    """Draw everything that the view shows. The viewer's own row lies next to their hand."""
    players = view.table.players
    moves = legal.moves(view) if scene.active else []
    first = 0 if view.seat is None else view.seat + 1
    # With three or four players, a phone has room for the topics of one, and a few more.
    attached = sum(len(prophet.attached) for prophet in view.table.prophets)
    is_crowded = players > 2 and attached > _TOPICS_THAT_FIT
    rows = (_row(view, scene, moves, (first + n) % players, is_crowded) for n in range(players))
    return h(
        f"div.bb.for{players}",
        h("div.bb-table", _piles(view), h("div.bb-rows", is_crowded and _KEY, rows)),
        h("div.bb-dock", controls.dock(view, scene, moves) if scene.dock is None else scene.dock),
    )


def _piles(view: View) -> Html:
    deck, discards = view.deck, view.table.discards
    top = h("span.bb-pile.empty", aria_hidden="true")
    if discards:
        card = h(
            f"span.bb-pile{art.look(deck, discards[-1])}",
            art.emblem(),
            tabindex=0,
            role="img",
            aria_label=f"Top discard: {discards[-1]}",
        )
        listing = h("p.bb-listing", h("b", "Discards, newest first: "), ", ".join(discards[::-1]))
        top = art.readable(card, listing)
    pile = h(
        f"span.bb-pile.bb-scroll.{'back' if view.table.pile else 'empty'}",
        art.emblem(),
        aria_hidden="true",
        data_fly="pile",
    )
    return h(
        "div.bb-piles",
        h("div", pile, h("span", h("b", view.table.pile), " to draw")),
        h("div", top, h("span", h("b", len(discards)), " discarded")),
    )


def _row(view: View, scene: Scene, moves: list[Move], seat: Seat, is_crowded: bool) -> Html:
    table = view.table
    own = table.held_by(seat)
    status = counted(len(table.backs[seat]), "card")
    if seat == table.seat and table.extra:
        status += f" · +{counted(table.extra, 'turn')}"
    tag = h("em", "you") if seat == view.seat else seat in scene.bots and h("em.pp-bot", "bot")
    plate = h(
        "div.bb-plate",
        player(seat, scene.names),
        _lamps(view, seat),
        h("span.bb-count", status, tag),
    )
    gaps = PICKS - len(own) if table.phase is Phase.PICK else 0
    tiles = [_prophet(view, scene, moves, prophet) for prophet in own]
    brief = is_crowded and seat != (table.seat if view.seat is None else view.seat)
    return h(
        f"div.bb-row.s{seat}{flags(turn=table.is_due(seat), brief=brief)}",
        plate,
        h("div.bb-prophets", tiles, [h("div.bb-prophet.gap")] * gaps),
        role="group",
        aria_label=scene.names[seat],
    )


def _lamps(view: View, seat: Seat) -> Html:
    """Light a lamp for each fulfilled prophecy. A lit one opens to show its pair."""
    pairs = [done.pair for done in view.table.fulfilled if done.seat == seat]
    target = view.table.target
    lit = (
        art.readable(
            h(
                f"span.bb-lamp.lit{art.look(view.deck, pair.prophet)}",
                art.emblem(),
                tabindex=0,
                role="img",
                aria_label=f"Fulfilled: {pair.topic}",
            ),
            [h("p.bb-listing", h("b", pair.topic)), art.spread(view.deck, pair)],
        )
        for pair in pairs
    )
    unlit = [h("span.bb-lamp")] * (target - len(pairs))
    label = f"{len(pairs)} of {target} prophecies fulfilled"
    return h("div.bb-lamps", lit, unlit, role="group", aria_label=label)


def conditions_of(prophet: Prophet, names: Names) -> list[tuple[Card, str]]:
    """List the demons and the angel on a Prophet, each with its words."""
    words = {**CONDITIONS, WANDERLUST: f"From {names[prophet.owner]}"}
    guard = [(GUARDIAN, "Guarded")] if prophet.guarded else []
    return [*((demon, words[demon]) for demon in prophet.demons), *guard]


def _prophet(view: View, scene: Scene, moves: list[Move], prophet: Prophet) -> Html:
    deck, table, name = view.deck, view.table, prophet.name
    head: Content = [art.medal(), h("b", name)]
    if move := _aimed_at(view, scene, moves, name):
        asking = move.verb is Verb.ASK
        picked = controls.ASK + name if asking else str(move)
        label = f"Ask for {name}" if asking else move_label(view, move, scene.names)
        head = pick("bb-name", picked, head, aria_label=label, title=label)
    else:
        head = h("span.bb-name", head)
    conditions = conditions_of(prophet, scene.names)
    look = flags(
        target=move and move.verb is not Verb.ASK,
        down=WEAKEN in prophet.demons,
        threatened=table.phase in (Phase.BLOCK, Phase.GIVE) and table.pending.prophet == name,
    )
    captive = flags(captive=ATTACK in prophet.demons)
    chips = (art.chip(deck, card, deck.pair_of[card].topic, captive) for card in prophet.attached)
    return h(
        f"div.bb-prophet{art.look(deck, name)}{look}",
        h("div.bb-head", head, (art.chip(deck, card, label) for card, label in conditions)),
        h("div.bb-attached", chips),
        role="group",
        aria_label=", ".join([name, *(label for _, label in conditions)]),
        data_fly=name,
    )


def _aimed_at(view: View, scene: Scene, moves: list[Move], name: str) -> Move | None:
    """Return the move that tapping a Prophet leads to: the opened card's, or else a request."""
    card = controls.opened(view, scene)
    for move in moves:
        aimed = name == (move.prophet or view.deck.prophet_of.get(move.card))
        if aimed and move.card == (card or "") and move.verb in (Verb.ASK, Verb.PLAY, Verb.ATTACH):
            return move
    return None
