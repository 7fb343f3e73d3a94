"""The choices beside the map, and what each pick means."""

from itertools import groupby

from prophecies.core.errors import IllegalMove, quoted
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h, pick, signal_button
from prophecies.drawing.theme import player
from prophecies.games.adventure.board.art import scene as picture
from prophecies.games.adventure.board.faces import amounts, character_face, face, odds_bar
from prophecies.games.adventure.board.labels import label
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.actions import JOURNEYS, destination, trade
from prophecies.games.adventure.engine.cards import Goods
from prophecies.games.adventure.engine.moves import DONE, Move, parse
from prophecies.games.adventure.engine.state import World
from prophecies.games.adventure.engine.view import View
from prophecies.kit.board import Choice, Picks, Scene

_BATTLE_TASKS = ("fight", "duel", "defend", "declare")
OFFERS = {
    ring.MONASTERY: "Heal 1, free, once a turn. Safe.",
    ring.CAMP: "Heal for 1 gold each. Safe.",
    ring.WILDERNESS: "Regain 3 magic, free, once a turn.",
    ring.TOWER: "Regain magic, 2 for 1 gold.",
    ring.VILLAGE: "Lodging for 1 gold. Buy and sell.",
    ring.CITY: "Buy and sell. Work: 1 magic for 2 gold.",
    ring.THIEVES: "Work: 1 magic for 3 gold.",
    ring.FORTRESS: "Work: 1 health for 2 experience.",
}


def ways(view: View) -> dict[int, list[tuple[Move, Goods]]]:
    """Return the ways to each space that the viewer can reach, cheapest first, with their cost."""
    world = view.world
    found: dict[int, list[tuple[Move, Goods]]] = {}
    for move in view.moves:
        if move.verb in (*JOURNEYS, "stay"):
            hero = world.heroes[world.seat]
            cost = dict(trade(world, hero, move)[0])
            if move.verb == "travel" and (card := world.box[move.what]).is_used_up:
                cost[card.slot] = 1
            found.setdefault(destination(hero, move), []).append((move, cost))
    for options in found.values():
        options.sort(key=lambda way: (not way[1].keys() <= {"gold"}, sum(way[1].values())))
    return found


def choose(view: View, picks: Picks, picked: str) -> Choice[Move]:
    """A space that can be paid for in different ways asks which. Any other pick spells a move."""
    if picked == "back":
        return Choice()
    if not picked.startswith("space:"):
        return Choice(move=parse(picked))
    options = {f"space:{space}": found for space, found in ways(view).items()}.get(picked)
    if not options:
        raise IllegalMove(f"You cannot reach {quoted(picked)} now. Choose a space that is lit.")
    move, cost = options[0]
    if not cost or all(other.keys() == cost.keys() for _, other in options):
        return Choice(move=move)
    return Choice((picked,))


def _option(world: World, move: Move, scene: Scene, first: bool = False) -> Html:
    title, detail, cost, odds = label(world, move, scene.names)
    content = (
        h("b", title),
        h("span", amounts(cost)),
        detail and h("small", detail),
        odds and odds_bar(odds),
    )
    look = f"av-option{flags(astral=move.verb == 'plane')}"
    if not scene.active:
        return h(f"div.{look}", content)
    return pick(look, str(move), content, data_focus=first, data_key="e" if move == DONE else None)


def _drafting(view: View, scene: Scene) -> Content:
    if not view.hands:
        return h("p.pp-soft", "Characters are drafted in secret.")
    if view.moves and scene.active:
        return [
            pick("av-character", str(move), character_face(kept), data_focus=not n)
            for n, (move, kept) in enumerate(
                zip(view.moves[::-1], view.hands[view.seat or 0], strict=True)
            )
        ]

    def held(seat: Seat, card: str) -> Html:
        look = flags(
            passed=card == view.passed[seat], brief=view.seat is None, guessed=view.filled_in
        )
        return h(f"div.av-character{look}", character_face(card))

    return [
        [view.seat is None and player(seat, scene.names), [held(seat, card) for card in hand]]
        for seat, hand in view.hands.items()
    ]


def _here(world: World) -> Content:
    """Show the space of the player whose round it is, and what lies face up there."""
    space = world.heroes[world.seat].space
    name, spot = ring.SPACES[space], world.spots[space]
    cards = (face(world.box[card], priced=True) for card in spot.face_up)
    return [place_heading(space), name in OFFERS and h("small.pp-soft", OFFERS[name]), cards]


def place_heading(space: int) -> Html:
    name = ring.SPACES[space]
    return h("div.av-place", picture(name), h("b", name), h("span", space))


def choices(view: View, scene: Scene) -> Content:
    world = view.world
    if view.drafting:
        return _drafting(view, scene)
    kind = world.agenda[0].kind if world.options else ""
    if not kind or (not scene.active and kind not in _BATTLE_TASKS):
        return not (world.battle or world.clash or world.final) and _here(world)
    if kind == "fight":
        return [
            [face(world.box[card]), [_option(world, move, scene, not n) for move in moves]]
            for n, (card, moves) in enumerate(groupby(world.options, lambda move: move.what))
        ]
    if kind == "move":
        return _moving(view, scene)
    harmless = DONE if kind == "use" else world.options[0]  # where the keyboard lands
    options = [_option(world, move, scene, move == harmless) for move in world.options]
    if kind != "use":
        return options
    hero = world.heroes[world.seat]
    offered = {move.what for move in world.options if move.words}
    dear = [face(world.box[c], True) for c in world.spots[hero.space].cards if c not in offered]
    return [
        place_heading(hero.space),
        options,
        bool(dear) and [h("small.pp-soft", "You cannot pay for:"), dear],
    ]


def _moving(view: View, scene: Scene) -> Content:
    world, reach = view.world, ways(view)
    for space, options in reach.items():
        if scene.picks == (f"space:{space}",):
            return [
                (_option(world, move, scene, not n) for n, (move, _) in enumerate(options)),
                signal_button("Another space", "pick", "back", data_key="Escape"),
            ]
    instead = (move for move in world.options if move.verb in ("stay", "work", "practise", "plane"))
    known = [
        [place_heading(space), (face(world.box[card], True) for card in cards)]
        for space in sorted(reach)
        if (cards := world.spots[space].face_up)
    ]
    return [
        (_option(world, move, scene) for move in instead),
        bool(known) and [h("small.pp-soft", "Within reach:"), known],
    ]
