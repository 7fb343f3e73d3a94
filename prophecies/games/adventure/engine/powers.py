"""What a hero's cards add up to, and what things cost that hero."""

from functools import lru_cache

from prophecies.games.adventure.engine.cards import (
    BATTLES,
    STRENGTH,
    WILLS,
    Box,
    Card,
    Effect,
    Goods,
)
from prophecies.games.adventure.engine.ring import CHARACTERS, FARES, WILLS_PRICE
from prophecies.games.adventure.engine.state import Hero, Ids


class Powers:
    """The effects of a set of cards, sorted once."""

    def __init__(self, box: Box, cards: Ids) -> None:
        self._effects: dict[str, list[tuple[Card, Effect]]] = {}
        self._bonuses: dict[tuple[str, str, str], tuple[int, Ids]] = {}
        for card in cards:
            for effect in box[card].effects:
                self._effects.setdefault(effect.do, []).append((box[card], effect))

    def of(self, do: str) -> list[tuple[Card, Effect]]:
        return self._effects.get(do, [])

    def discount(self, what: str) -> int:
        found = self._effects.get("discount")
        return sum(effect.amount for _, effect in found if effect.what == what) if found else 0

    def bonus(self, battle: str, foe: str = "", terrain: str = "") -> tuple[int, Ids]:
        """Return the most that can be added, and the cards that give it.

        Two hands hold a weapon and a shield, or a two-handed weapon. A head holds one headgear.
        """
        key = battle, foe, terrain
        if key not in self._bonuses:
            adds: dict[Card, int] = {}
            for card, effect in self.of("bonus"):
                if effect.adds(battle) and effect.fits(foe) and effect.on in ("", terrain):
                    adds[card] = adds.get(card, 0) + effect.adds(battle)
            best = {card.slot: [card] for card in sorted(adds, key=adds.__getitem__)}
            hands = max(
                best.get("weapon", []) + best.get("shield", []),
                best.get("two-handed", []),
                key=lambda held: sum(adds[card] for card in held),
            )
            used = hands + best.get("headgear", []) + [c for c in adds if c.slot in ("", "gear")]
            self._bonuses[key] = sum(adds[card] for card in used), tuple(card.id for card in used)
        return self._bonuses[key]


_powers = lru_cache(maxsize=2048)(Powers)


def powers(box: Box, hero: Hero) -> Powers:
    items = hero.items
    if hero.damaged:
        items = tuple(item for item in items if item not in hero.damaged)
    return _powers(box, items + hero.abilities + hero.artifacts)


def affords(hero: Hero, cost: Goods) -> bool:
    """Nobody can pay with their last health."""
    return all(getattr(hero, k) >= (n + 1 if k == "health" else n) for k, n in cost.items())


def fare(own: Powers, way: str) -> int:
    return max(FARES[way] - own.discount(way), 0)


def sale_price(card: Card) -> int:
    return (card.price + 1) // 2


def price(own: Powers, hero: Hero, card: Card) -> Goods:
    """Return the cost of an item, an ability or an opportunity."""
    if card.kind == "ability":
        member = card.guild in CHARACTERS[hero.character].guilds
        fee = 0 if member else card.price - own.discount("fee")
        return {"experience": card.price, **({"gold": fee} if fee > 0 else {})}
    if card.slot:
        return {"gold": max(card.price - own.discount("buy"), sale_price(card))}
    return card.cost


def wills_price(own: Powers, creature: Card | None = None) -> int:
    """Return the magic that it takes to have a Battle of Wills."""
    if creature and (creature.free_wills or not creature.strength):
        return 0
    return max(WILLS_PRICE - own.discount("wills"), 0)


def battles_with(own: Powers, hero: Hero, creature: Card | None = None) -> tuple[str, ...]:
    """List the kinds of battle that a hero can start against a creature, or else a character."""
    if creature and not creature.strength:
        return (WILLS,)
    if (creature and not creature.willpower) or hero.magic < wills_price(own, creature):
        return (STRENGTH,)
    return BATTLES
