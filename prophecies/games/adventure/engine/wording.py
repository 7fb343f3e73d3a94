"""A card's text. It is written from the card's numbers, so the two cannot disagree."""

from functools import lru_cache

from prophecies.core.words import counted, listed
from prophecies.games.adventure.engine.cards import STRENGTH, Card, Effect, Goods
from prophecies.games.adventure.engine.ring import MONASTERY, SHOPS, TERRAINS

_ITEMS = {"common": "common item", "rare": "rare item", "damage": "damaged item"}
_FOES = {"undead": "the undead", "guardian": "Guardians"}
_DISCOUNTS = {
    "horse": "A horse costs {} gold less.",
    "boat": "A boat costs {} gold less.",
    "gate": "A gate costs {} gold less.",
    "buy": "Items cost {} gold less, but never under half, rounded up.",
    "fee": "Pay {} gold less to learn in a guild not your own.",
    "wills": "Choosing a Battle of Wills costs {} magic less.",
}


def goods(amounts: Goods) -> str:
    return listed(
        counted(n, _ITEMS[what]) if what in _ITEMS else f"{n} {what}" for what, n in amounts.items()
    )


def battle_name(battle: str) -> str:
    return "Strength" if battle == STRENGTH else "Wills"


def numbers(card: Card) -> str:
    """Say what a creature fights with."""
    both = (("strength", card.strength), ("willpower", card.willpower))
    lives = [f"{card.lives} lives"] if card.lives > 1 else []
    return ", ".join([*(f"{what} {n}" for what, n in both if n), *lives])


@lru_cache(maxsize=1024)
def text(card: Card) -> str:
    if card.effects:
        used_up = ["Used up."] if card.is_used_up else []
        return " ".join([*map(_effect, card.effects), *used_up])
    if card.kind == "opportunity":
        return _trade(card.cost, card.gain).capitalize()
    reward = [goods(card.gain)] if card.gain else []
    reward += {"lesser": ["a rare item"], "greater": ["the Artifact"]}.get(card.kind, [])
    parts = (
        card.free_wills and "Choosing Wills is free.",
        bool(reward) and f"Reward: {listed(reward)}.",
        bool(card.penalty) and f"Extra penalty: {goods(card.penalty)}.",
    )
    return " ".join(part for part in parts if part)


def _trade(cost: Goods, gain: Goods) -> str:
    return f"pay {goods(cost)} to gain {goods(gain)}." if cost else f"gain {goods(gain)}."


def _foes(foe: str) -> str:
    return _FOES.get(foe, f"{foe}s")


def _adds(effect: Effect) -> str:
    if effect.strength == effect.wills:
        return f"+{effect.strength} in Strength and Wills"
    both = (("Strength", effect.strength), ("Wills", effect.wills))
    return listed(f"+{n} in {name}" for name, n in both if n)


def _effect(effect: Effect) -> str:
    pay = f"Pay {goods(effect.cost)}: " if effect.cost else ""
    where = f" on {effect.on} spaces" if effect.on else ""
    match effect.do:
        case "bonus":
            against = f" against {_foes(effect.against)}" if effect.against else ""
            return f"{_adds(effect)}{against}{where}."
        case "boost":
            return f"{pay}{_adds(effect)} for one battle."
        case "action":
            return f"Once a turn, when using a space, {_trade(effect.cost, effect.gain)}"
        case "work":
            return f"Instead of moving, {_trade(effect.cost, effect.gain)}"
        case "travel":
            goal = f"to {'the' if effect.to in (*SHOPS, MONASTERY) else 'any'} {effect.to}"
            goal += " space" if effect.to in TERRAINS else ""
            far = f"up to {counted(effect.reach, 'space')}" if effect.reach else goal
            return f"{pay}move {far}." if pay else f"Move {far}."
        case "income":
            return f"When your round begins{where}, gain {goods(effect.gain)}."
        case "bounty":
            foes = _foes(effect.against) if effect.against else "creatures and Guardians"
            return f"Beating {foes} also gives {goods(effect.gain)}."
        case "discount":
            return _DISCOUNTS[effect.what].format(effect.amount)
    return "Ignore the extra penalty of creatures and Guardians."
