"""The legal moves for each decision. A decision with none is passed over."""

from collections.abc import Callable, Iterator
from functools import cache

from prophecies.core.rules import Seat
from prophecies.games.adventure.engine import moves, ring
from prophecies.games.adventure.engine.cards import Goods
from prophecies.games.adventure.engine.ledger import room_for
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import (
    affords,
    battles_with,
    fare,
    powers,
    price,
    wills_price,
)
from prophecies.games.adventure.engine.state import Hero, Task, World


@cache
def _routes(space: int) -> tuple[Move, ...]:
    return tuple(Move(way, (str(end),)) for way, end in ring.routes(space))


def is_safe(hero: Hero) -> bool:
    sheltered = hero.lodged or ring.SPACES[hero.space] in (ring.MONASTERY, ring.CAMP)
    return sheltered and not hero.artifacts


def helps(hero: Hero, gain: Goods) -> bool:
    return any(room_for(hero, what) != 0 for what in gain)


def _move(world: World, task: Task) -> Iterator[Move]:
    hero = world.heroes[task.seat]
    own, here = powers(world.box, hero), hero.space
    yield moves.STAY
    yield from (way for way in _routes(here) if hero.gold > 1 or hero.gold >= fare(own, way.verb))
    for card, effect in own.of("travel"):
        if affords(hero, effect.cost):
            for end in ring.REGIONS[effect.to or "space"]:
                if end != here and (effect.to or ring.distance(here, end) <= effect.reach):
                    yield Move("travel", (card.id, str(end)))
    if ring.SPACES[here] in ring.WORK and affords(hero, ring.WORK[ring.SPACES[here]][0]):
        yield moves.WORK
    for card, effect in own.of("work"):
        if affords(hero, effect.cost):
            yield Move("practise", (card.id,))
    if here in ring.PLANE_FROM and world.planes[ring.PLANE_FROM[here]].beaten < 2:
        yield Move("plane", (ring.GUILD_WORDS[ring.PLANE_FROM[here]],))


def _fight(world: World, task: Task) -> Iterator[Move]:
    hero = world.heroes[task.seat]
    for card in [task.what] if task.what else world.creatures(hero.space):
        for kind in battles_with(powers(world.box, hero), hero, world.box[card]):
            yield Move("fight", (card, kind))


def _attacks(world: World, seat: Seat) -> Iterator[Move]:
    hero = world.heroes[seat]
    for rival, other in enumerate(world.heroes):
        open_to_attack = bool(other.artifacts) if world.final else not is_safe(other)
        if other.space == hero.space and rival != seat and open_to_attack:
            for kind in battles_with(powers(world.box, hero), hero):
                yield Move("attack", (str(rival), kind))


def _defend(world: World, task: Task) -> list[Move]:
    hero = world.heroes[task.seat]
    able = hero.magic >= wills_price(powers(world.box, hero))
    return [moves.ACCEPT, moves.RESIST] if able else []


def _declare(world: World, task: Task) -> list[Move]:
    battle, hero = world.battle, world.heroes[task.seat]
    assert battle
    boosts = [
        Move("use", (card.id,))
        for card, effect in powers(world.box, hero).of("boost")
        if effect.adds(battle.kind)
        and affords(hero, effect.cost)
        and card.id not in battle.declared[battle.side_of(task.seat)]
    ]
    return [moves.ROLL, *boosts] if boosts else []


def _forfeit(world: World, task: Task) -> list[Move]:
    hero = world.heroes[task.seat]
    if world.final:
        return [Move("give", (card,)) for card in hero.artifacts]
    return [moves.SUFFER, *(Move("give", (card,)) for card in hero.items + hero.artifacts)]


def _damage(world: World, task: Task) -> list[Move]:
    hero = world.heroes[task.seat]
    return [Move("damage", (item,)) for item in hero.items if item not in hero.damaged]


def _services(world: World, hero: Hero) -> Iterator[Move]:
    name = ring.SPACES[hero.space]
    wounds, spent = hero.strength - hero.health, hero.willpower - hero.magic
    if name == ring.MONASTERY and wounds and name not in world.used:
        yield Move("heal", ("1",))
    elif name == ring.CAMP:
        yield from (Move("heal", (str(n),)) for n in range(1, min(wounds, hero.gold) + 1))
    elif name == ring.WILDERNESS and spent and name not in world.used:
        yield Move("recharge", (str(min(spent, 3)),))
    elif name == ring.TOWER:
        yield from (Move("recharge", (str(n),)) for n in range(1, min(spent, 2 * hero.gold) + 1))
    elif name == ring.VILLAGE and hero.gold and not hero.lodged:
        yield moves.LODGE
    if name in ring.SHOPS:
        yield from (Move("sell", (item,)) for item in hero.items)
    if hero.gold and (name in ring.SHOPS or name in ring.GUILDS):
        yield from (Move("repair", (item,)) for item in hero.damaged)


def _use(world: World, task: Task) -> list[Move]:
    hero = world.heroes[task.seat]
    own, spot = powers(world.box, hero), world.spots[hero.space]
    found = [*_attacks(world, task.seat)] if task.what == "fresh" else []
    found += [Move("take", (card,)) for card in spot.artifacts]
    for card in map(world.box.__getitem__, spot.cards):
        if affords(hero, price(own, hero, card)):
            found.append(
                Move("learn" if card.guild else "buy" if card.slot else "take", (card.id,))
            )
    found += _services(world, hero)
    for card, effect in own.of("action"):
        if card.id not in world.used and affords(hero, effect.cost) and helps(hero, effect.gain):
            found.append(Move("use", (card.id,)))
    return [*found, moves.DONE] if found else []


def _limits(world: World, task: Task) -> list[Move]:
    hero = world.heroes[task.seat]
    cards = hero.items if len(hero.items) > ring.MAX_ITEMS else ()
    cards += hero.abilities if len(hero.abilities) > ring.MAX_ABILITIES else ()
    return [Move("discard", (card,)) for card in cards]


def _dream(world: World, task: Task) -> list[Move]:
    planes = zip(ring.GUILD_WORDS, world.planes, strict=True)
    return [Move("dream", (word,)) for word, p in planes if len(p.cards) < 2 and p.beaten < 2]


DECISIONS: dict[str, Callable[[World, Task], Iterator[Move] | list[Move]]] = {
    "move": _move,
    "fight": _fight,
    "duel": lambda world, task: _attacks(world, task.seat),
    "defend": _defend,
    "declare": _declare,
    "forfeit": _forfeit,
    "damage": _damage,
    "use": _use,
    "limits": _limits,
    "dream": _dream,
    "train": lambda world, task: [Move("train", (word,)) for word in ring.GUILD_WORDS],
}
