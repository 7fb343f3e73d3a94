"""What chance can draw, and what each draw does."""

from collections.abc import Callable

from prophecies.core.frozen import swapped, without
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine import ledger, ring
from prophecies.games.adventure.engine.ring import CHANCE, CHARACTERS, SPACES
from prophecies.games.adventure.engine.state import Ids, Pile, Task, World
from prophecies.games.adventure.engine.victory import after_artifact

PLANE_DECKS = ("lesser", "greater", "artifact")
_STOCK = {"city-merchant": (ring.CITY, "common", 3), "tradesman": (ring.VILLAGE, "rare", 2)}
VERBS = {"omen": "chance", "chance": "chance", "character": "character", "dice": "dice"}


def verb_for(task: Task) -> str:
    return VERBS.get(task.kind, "draw")


def outcomes(world: World, task: Task) -> Ids:
    """List what can be drawn for a task, each as likely as the next."""
    if task.kind == "character":
        taken = [hero.character for hero in world.heroes]
        return tuple(character for character in CHARACTERS if character not in taken)
    if task.kind == "turn-up":
        return world.shuffles[world.spots[task.where].hidden[0]]
    return world.piles[task.what].drawable


def resolve(world: World, task: Task, card: str) -> None:
    if task.kind not in ("character", "turn-up"):
        world.stack(task.what, world.piles[task.what].less(card))
    DRAWS[task.kind](world, task, card)


def show_ability(world: World, seat: Seat, guild: str) -> None:
    space = SPACES.index(guild)
    if len(world.spots[space].cards) == ring.MAX_LYING:
        older, pile = world.spots[space].cards[0], world.piles[guild]
        ledger.lift(world, space, older)
        world.stack(guild, pile._replace(under=(*pile.under, older)))
    world.first(Task("show", seat, guild, space))


def _spread(world: World, terrain: str, start: int) -> list[int]:
    """Deal a face-down card to each space of a terrain that has room, and list those spaces."""
    dealt = []
    for space in sorted(ring.REGIONS[terrain], key=lambda space: (space - start) % ring.SIZE):
        spot = world.spots[space]
        if len(spot.cards) + len(spot.hidden) >= ring.MAX_LYING:
            continue
        latest = len(world.shuffles) - 1
        if len(world.shuffles[-1]) == sum(other.hidden.count(latest) for other in world.spots):
            if not world.piles["adventure"].discards:
                break
            world.shuffles += (world.piles["adventure"].discards,)
            world.stack("adventure", Pile(()))
        world.lay(space, hidden=(*spot.hidden, len(world.shuffles) - 1))
        dealt.append(space)
    return dealt


def _omen(world: World, task: Task, card: str) -> None:
    """Set-up: Chance cards are turned up until one shows a terrain."""
    name = CHANCE[card].name
    if name not in ring.TERRAINS:
        world.note("no-omen", chance=card)
        world.first(task)
        return
    world.note("omen", chance=card)
    world.stack("chance", Pile(without(ring.chance_deck(world.players), card), discards=(card,)))
    world.first(*(Task("turn-up", task.seat, where=space) for space in _spread(world, name, 0)))


def _chance(world: World, task: Task, card: str) -> None:
    seat, name, pile = task.seat, CHANCE[card].name, world.piles["chance"]
    world.stack("chance", pile._replace(discards=(*pile.discards, card)))
    world.chance, world.clash = card, None
    world.note("chance", seat, chance=card)
    heroes = list(enumerate(world.heroes))
    if name in ring.TERRAINS:
        _spread(world, name, world.heroes[seat].space)
    elif name in ring.GUILDS:
        show_ability(world, seat, name)
    elif card in _STOCK:
        shop, deck, count = _STOCK[card]
        space = SPACES.index(shop)
        for old in world.spots[space].cards:
            ledger.discard(world, old)
        world.lay(space, cards=())
        world.first(*[Task("show", seat, deck, space)] * count)
    elif card in ring.BOONS:
        what, own, others = ring.BOONS[card]
        for other, _ in heroes:
            ledger.gain(world, other, {what: own if other == seat else others})
    elif card == "charity":
        least = {what: min(getattr(hero, what) for _, hero in heroes) for what in ring.CHARITY}
        for other, hero in heroes:
            due = {
                what: n for what, n in ring.CHARITY.items() if getattr(hero, what) == least[what]
            }
            if gained := ledger.gain(world, other, due):
                world.note("gain", other, gained=gained)
    elif card == "economic-crisis":
        for other, hero in heroes:
            ledger.pay(world, other, {"gold": hero.gold // 2})
    else:
        kind = {"open-training": "train", "prophetic-dream": "dream", "peaceful-times": "begin"}
        world.first(Task(kind[card], seat))


def _show(world: World, task: Task, card: str) -> None:
    world.lay(task.where, cards=(*world.spots[task.where].cards, card))
    world.note("show", None, card, space=task.where)


def _turn_up(world: World, task: Task, card: str) -> None:
    spot = world.spots[task.where]
    shuffle = spot.hidden[0]
    world.shuffles = swapped(world.shuffles, shuffle, without(world.shuffles[shuffle], card))
    world.lay(task.where, cards=(*spot.cards, card), hidden=spot.hidden[1:])
    world.note(world.box[card].kind, None, card, space=task.where)


def _loot(world: World, task: Task, card: str) -> None:
    ledger.receive(world, task.seat, card)
    world.note("loot", task.seat, card)


def _unveil(world: World, task: Task, card: str) -> None:
    plane = world.planes[task.where]
    world.planes = swapped(world.planes, task.where, plane._replace(cards=(*plane.cards, card)))
    world.note(task.what, task.seat, card, plane=task.where)
    if task.what == "artifact":
        ledger.receive(world, task.seat, card)
        after_artifact(world, task.seat)


def _character(world: World, task: Task, card: str) -> None:
    world.heroes = swapped(world.heroes, task.seat, ledger.new_hero(card))
    ledger.pay(world, task.seat, {"health": 1, "experience": 2})
    world.note("new-character", task.seat, character=card)


DRAWS: dict[str, Callable[[World, Task, str], None]] = {
    "omen": _omen,
    "chance": _chance,
    "show": _show,
    "turn-up": _turn_up,
    "loot": _loot,
    "unveil": _unveil,
    "character": _character,
}
