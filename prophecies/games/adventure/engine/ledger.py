"""Gaining, paying and losing, and cards changing hands."""

from prophecies.core.frozen import without
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine.cards import Goods
from prophecies.games.adventure.engine.ring import CHARACTERS, MAX_STRENGTH, MAX_WILLPOWER, SPACES
from prophecies.games.adventure.engine.state import Hero, Task, World

CUBES = {"strength": "health", "willpower": "magic"}  # what each is, while it is not spent
_HELD_AS = {"ability": "abilities", "artifact": "artifacts"}


def new_hero(character: str) -> Hero:
    _, strength, willpower, guilds = CHARACTERS[character]
    return Hero(character, SPACES.index(guilds[0]), strength, willpower, strength, willpower, 3, 3)


def room_for(hero: Hero, what: str) -> int | None:
    """Return how much more of something a hero can have, if that is limited during a round."""
    match what:
        case "health":
            return hero.strength - hero.health
        case "magic":
            return hero.willpower - hero.magic
        case "strength":
            return MAX_STRENGTH - hero.strength
        case "willpower":
            return MAX_WILLPOWER - hero.willpower
    return None


def gain(world: World, seat: Seat, goods: Goods) -> Goods:
    """Give what there is room for, and return it. A new cube of strength or willpower is fresh."""
    gained = {}
    for what, offered in goods.items():
        hero = world.heroes[seat]
        room = room_for(hero, what)
        amount = offered if room is None else min(offered, room)
        if not amount:
            continue
        gained[what] = amount
        if what in ("common", "rare"):
            world.first(*[Task("loot", seat, what)] * amount)
        else:
            raised = (what, CUBES.get(what, what))
            world.change(seat, **{key: getattr(hero, key) + amount for key in raised})
    return gained


def pay(world: World, seat: Seat, goods: Goods) -> Goods:
    """Take as much as the hero has, and return it."""
    hero = world.heroes[seat]
    paid = {what: n for what, due in goods.items() if (n := min(due, getattr(hero, what)))}
    if paid:
        world.change(seat, **{what: getattr(hero, what) - n for what, n in paid.items()})
    return paid


def receive(world: World, seat: Seat, card: str, damaged: bool = False) -> None:
    hero, held = world.heroes[seat], _HELD_AS.get(world.box[card].kind, "items")
    world.change(seat, **{held: (*getattr(hero, held), card)})
    if damaged:
        world.change(seat, damaged=(*hero.damaged, card))


def release(world: World, seat: Seat, card: str) -> bool:
    """Take a card from a hero, and return whether it was damaged."""
    hero, held = world.heroes[seat], _HELD_AS.get(world.box[card].kind, "items")
    damaged = tuple(item for item in hero.damaged if item != card)
    world.change(seat, **{held: without(getattr(hero, held), card)}, damaged=damaged)
    return card in hero.damaged


def discard(world: World, card: str) -> None:
    deck = world.box[card].deck
    pile = world.piles[deck]
    world.stack(deck, pile._replace(discards=(*pile.discards, card)))


def activate(world: World, seat: Seat, card: str) -> Goods:
    """Pay for using a card, and return the payment. A potion or a scroll is used up."""
    if world.box[card].is_used_up:
        release(world, seat, card)
        discard(world, card)
    return pay(world, seat, world.box[card].active.cost)


def lift(world: World, space: int, card: str) -> None:
    world.lay(space, cards=without(world.spots[space].cards, card))
