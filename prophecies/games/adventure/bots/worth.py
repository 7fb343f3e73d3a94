"""The expert's sense of what things are worth, counted in gold. It reads only the open table."""

from functools import lru_cache

from prophecies.core.frozen import without
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.cards import STRENGTH, WILLS, Box, Card, Goods
from prophecies.games.adventure.engine.odds import Odds, odds
from prophecies.games.adventure.engine.powers import (
    Powers,
    affords,
    battles_with,
    powers,
    price,
    wills_price,
)
from prophecies.games.adventure.engine.state import Hero, Ids, World

POINT = 9.0  # one more on the number that a hero mostly fights with
ARTIFACT = 60.0
_PLAIN = {
    "gold": 0.8,
    "experience": 0.8,
    "health": 1.5,
    "magic": 0.6,
    "strength": 7,
    "willpower": 5,
}
_USES = {"income": 5, "bounty": 2.5, "action": 1.3, "work": 0.5}  # times that it will pay off


@lru_cache(maxsize=8192)
def _rating(box: Box, cards: Ids, strength: int, willpower: int) -> float:
    own, numbers, extra = Powers(box, cards), [], 0.0
    for kind, base in ((STRENGTH, strength), (WILLS, willpower)):
        number = base + 0.6 * own.bonus(kind, "guardian")[0] + 0.4 * own.bonus(kind)[0]
        for card, effect in own.of("boost"):
            net = effect.adds(kind) - effect.cost.get("health" if kind == STRENGTH else "magic", 0)
            if net > 0 and effect.cost.get("magic", 0) <= willpower:
                number += net * (0.2 if card.is_used_up else 0.5)
        numbers.append(number + (0.7 * own.discount("wills") if kind == WILLS else 0))
    for _, effect in own.of("bonus"):
        if effect.on or effect.against not in ("", "guardian"):
            often = 3 if effect.against == "creature" else 0
            extra += 1.3 * max(effect.strength, effect.wills) + often
    for do, uses in _USES.items():
        for card, effect in own.of(do):
            gain = sum(_PLAIN.get(what, 4) * n for what, n in effect.gain.items())
            gain -= 0.5 * sum(_PLAIN[what] * n for what, n in effect.cost.items())
            extra += gain * (0.7 if card.is_used_up else uses) * (0.3 if effect.on else 1)
    travel = (1 if card.is_used_up else 3 if e.cost else 5 for card, e in own.of("travel"))
    extra += max(travel, default=0) + 2.5 * len(own.of("discount")) + (1.5 if own.of("ward") else 0)
    return POINT * (0.8 * max(numbers) + 0.3 * min(numbers)) + extra


def card_worth(box: Box, hero: Hero, card: str) -> float:
    """Return what a card adds to a hero, who may hold it already."""
    if box[card].kind == "artifact":
        return ARTIFACT
    cards = hero.items + hero.abilities
    rest = without(cards, card) if card in cards else cards
    cubes = hero.strength, hero.willpower
    return _rating(box, (*rest, card), *cubes) - _rating(box, rest, *cubes)


def _stock(amount: int) -> float:
    """Gold and experience are worth less the more there is, and nothing above the limit."""
    amount = min(max(amount, 0), ring.MAX_GOLD)
    return amount - amount * amount / 40


def _vigour(health: int) -> float:
    return 1.8 * health - (14, 7, 2.5, 0.7, 0)[min(max(health, 0), 4)]


def worth(hero: Hero, goods: Goods, sign: int = 1) -> float:
    """Return the change from gaining goods, or with a sign of -1 from losing them."""
    total = 0.0
    for what, amount in goods.items():
        change = sign * amount
        if what in ("gold", "experience"):
            total += _stock(getattr(hero, what) + change) - _stock(getattr(hero, what))
        elif what == "health":
            total += _vigour(min(hero.health + change, hero.strength)) - _vigour(hero.health)
        elif what == "magic":
            change = max(min(change, hero.willpower - hero.magic), -hero.magic)
            total += change * (1.0 if hero.willpower > hero.strength else 0.55)
        elif what == "strength":
            total += 8 * min(change, ring.MAX_STRENGTH - hero.strength)
        elif what == "willpower":
            each = 7 if hero.willpower >= hero.strength else 4
            total += each * min(change, ring.MAX_WILLPOWER - hero.willpower)
        else:
            total += change * {"common": 3, "rare": 7, "damage": 2}[what]
    return total


def offer_worth(box: Box, hero: Hero, card: Card) -> float:
    """Return the profit in taking, buying or learning a card, or 0 if it cannot be paid for."""
    cost = price(powers(box, hero), hero, card)
    if not affords(hero, cost):
        return 0
    if not card.effects:
        return worth(hero, card.gain) + worth(hero, cost, -1)
    held = hero.abilities if card.guild else hero.items
    crowded = min(card_worth(box, hero, old) for old in held) if len(held) >= ring.MAX_ITEMS else 0
    return card_worth(box, hero, card.id) - crowded + 0.8 * worth(hero, cost, -1)


def life_worth(hero: Hero) -> float:
    cards = len(hero.items) + len(hero.abilities)
    return 12 + 5 * (cards + hero.strength + hero.willpower - 8) + ARTIFACT * len(hero.artifacts)


def loss_worth(hero: Hero, card: Card) -> float:
    wounds = 1 + card.penalty.get("health", 0)
    if hero.health <= wounds:
        return -life_worth(hero) - 14
    return worth(hero, {**card.penalty, "health": wounds}, -1)


def best_try(
    own: Powers, hero: Hero, card: Card, kind: str, terrain: str, all_out: bool
) -> tuple[Odds, int]:
    """Return the odds against a creature, and the magic spent, with boosts used as needed."""
    spent = wills_price(own, card) if kind == WILLS else 0
    base = hero.health if kind == STRENGTH else hero.magic - spent
    lead = base + own.bonus(kind, card.breed, terrain)[0] - card.number(kind)
    for boost, effect in own.of("boost"):
        magic = effect.cost.get("magic", 0)
        net = effect.adds(kind) - (effect.cost.get("health", 0) if kind == STRENGTH else magic)
        wanted = net > 0 and lead < (4 if all_out else 2) and (all_out or not boost.is_used_up)
        if wanted and spent + magic <= hero.magic and affords(hero, effect.cost):
            lead, spent = lead + net, spent + magic
    return odds(lead, card.lives), spent


def fight_worth(
    own: Powers, hero: Hero, card: Card, kind: str, terrain: str
) -> tuple[float, float]:
    """Return the expected profit of a battle, and the chance of winning it."""
    chances, spent = best_try(own, hero, card, kind, terrain, card.kind == "greater")
    profit = chances.win * prize(hero, card) + chances.loss * loss_worth(hero, card)
    return profit - spent * (1.5 if card.kind == "lesser" else 0.7), chances.win


def prize(hero: Hero, card: Card) -> float:
    return worth(hero, card.gain) + {"lesser": 25, "greater": ARTIFACT}.get(card.kind, 0.5)


@lru_cache(maxsize=4096)
def _guardian_odds(
    box: Box, own: Powers, health: int, magic: int, gold: int, cards: Ids
) -> tuple[float, float, int]:
    hero = Hero("", 0, health, magic, health, magic, gold, 0)
    win = loss = spent = 0.0
    for card in map(box.__getitem__, cards):
        tries = (
            best_try(own, hero, card, kind, "", card.kind == "greater")
            for kind in battles_with(own, hero, card)
        )
        chances, used = max(tries, key=lambda found: found[0].win - 0.03 * found[1])
        win, loss, spent = win + chances.win, loss + chances.loss, spent + used
    return win / len(cards), loss / len(cards), round(spent / len(cards))


def plane_odds(world: World, own: Powers, hero: Hero, plane: int) -> tuple[float, float, float]:
    """Estimate the chances of passing the Lesser Guardian, of the Artifact, and of a wound."""
    cards, gold = world.planes[plane].cards, min(hero.gold, 3)
    # A Guardian who is face down may be any that is left.
    lesser = cards[:1] or world.piles["lesser"].unseen
    greater = cards[1:2] or world.piles["greater"].unseen
    past, lost, spent = 1.0, 0.0, 0
    if not world.planes[plane].beaten:
        past, lost, spent = _guardian_odds(world.box, own, hero.health, hero.magic, gold, lesser)
    win, loss, _ = _guardian_odds(world.box, own, hero.health, hero.magic - spent, gold, greater)
    return past, past * win, lost + past * loss


def plane_worth(world: World, own: Powers, hero: Hero, plane: int) -> float:
    if world.planes[plane].beaten == 2:
        return 0
    past, win, loss = plane_odds(world, own, hero, plane)
    hurt = life_worth(hero) if hero.health <= 2 else 6 - worth(hero, {"health": 1}, -1)
    return (0 if world.planes[plane].beaten else 7 * past) + ARTIFACT * win - hurt * loss - 3
