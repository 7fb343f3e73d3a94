"""Checks the cards that a record carries. docs/adventure.md describes the format."""

from collections.abc import Mapping, Sequence
from typing import Any

from voluptuous import All, Length, Optional, Schema

from prophecies.core.errors import RecordError, quoted
from prophecies.core.words import listed
from prophecies.games.adventure.engine import cards
from prophecies.games.adventure.engine.cards import ACTIVE, BATTLES, Card
from prophecies.games.adventure.engine.chance import PLANE_DECKS
from prophecies.games.adventure.engine.content import VERSION, card_of
from prophecies.games.adventure.engine.ring import ARTIFACTS, GUILDS, REGIONS, SIZE, TERRAINS
from prophecies.records.shapes import between, one_of, only, shape, shaped, version_of, whole

MAX_CARDS, MAX_EFFECTS, MAX_NUMBER, MAX_NAME = 1_000, 4, 30, 40

_NUMBER = between(whole, 1, MAX_NUMBER)


def _goods(known: Sequence[str]) -> object:
    amounts = only({Optional(what): _NUMBER for what in known})
    return All(amounts, Length(min=1, msg="must be filled in or left out"))


_VALUES = {
    **dict.fromkeys((*BATTLES, "willpower", "price", "amount"), _NUMBER),
    "lives": between(whole, 1, 3),
    "reach": between(whole, 1, SIZE // 2),
    "free_wills": bool,
    "gain": _goods(cards.GAINS),
    "cost": _goods(cards.PURSE),
    "penalty": _goods(cards.PENALTIES),
    "breed": one_of(cards.BREEDS),
    "slot": one_of(cards.SLOTS),
    "guild": one_of(GUILDS),
    "do": str,
    "against": one_of(cards.FOES),
    "on": one_of(TERRAINS),
    "to": one_of(REGIONS),
    "what": one_of(cards.DISCOUNTS),
}


def _fields(*needed: str, optional: Sequence[str] = ()) -> Schema:
    return only(
        {key if key in needed else Optional(key): _VALUES[key] for key in (*needed, *optional)}
    )


_EFFECTS = {
    "bonus": _fields("do", optional=(*BATTLES, "against", "on")),
    "boost": _fields("do", optional=(*BATTLES, "cost")),
    "action": _fields("do", "gain", optional=("cost",)),
    "work": _fields("do", "gain", optional=("cost",)),
    "travel": _fields("do", optional=("cost", "reach", "to")),
    "income": _fields("do", "gain", optional=("on",)),
    "bounty": _fields("do", "gain", optional=("against",)),
    "discount": _fields("do", "what", "amount"),
    "ward": _fields("do"),
}
_DO = shape({"do": one_of(_EFFECTS)})
_VALUES["effects"] = All(
    [lambda effect: _EFFECTS[_DO(effect)["do"]](effect)],
    Length(1, MAX_EFFECTS, msg=f"must be a list of 1 to {MAX_EFFECTS} effects"),
)
_FOE = ("strength", "willpower", "lives", "free_wills", "gain", "penalty")
_CARDS = {
    "creature": _fields("breed", optional=_FOE),
    "opportunity": _fields("gain", optional=("cost",)),
    "lesser": _fields(optional=_FOE),
    "greater": _fields(optional=_FOE),
    "common": _fields("price", "slot", "effects"),
    "rare": _fields("price", "slot", "effects"),
    "ability": _fields("price", "guild", "effects"),
    "artifact": _fields("effects"),
}
_CONTENT = only({"version": object, **dict.fromkeys(_CARDS, dict)})


def checked(content: Mapping[str, object]) -> dict[str, Any]:
    """Return the content, or raise a RecordError that names the first faulty card."""
    version_of(content, 'The record\'s "content"', VERSION)
    found: dict[str, Any] = shaped(content, _CONTENT, 'The record\'s "content"')
    if sum(len(found[kind]) for kind in _CARDS) > MAX_CARDS:
        raise RecordError(f"The content has more than the limit of {MAX_CARDS:,} cards.")
    ids: set[str] = set()
    for kind, fields in _CARDS.items():
        given, found[kind] = found[kind], {}
        for name, data in given.items():
            found[kind][name] = shaped(data, fields, f"The card {quoted(name)}")
            card = card_of(kind, name, found[kind][name])
            if fault := _fault(card):
                raise RecordError(f"The card {quoted(name)} {fault}.")
            if card.id in ids:
                raise RecordError(f"Two cards have a name like {quoted(name)}. Rename one.")
            ids.add(card.id)
        if kind in PLANE_DECKS and len(given) < ARTIFACTS:
            raise RecordError(f'The content needs {ARTIFACTS} "{kind}" cards, one for each Plane.')
    return found


def _fault(card: Card) -> str:
    """Give the rule that a card's fields break together, if any."""
    if len(card.name) > MAX_NAME or not card.id or not card.name.isprintable():
        return f"needs a name of 1 to {MAX_NAME} letters"
    if card.kind in ("creature", "lesser", "greater") and not (card.strength or card.willpower):
        return 'needs "strength", "willpower" or both'
    active = sum(effect.do in ACTIVE for effect in card.effects)
    if active > 1:
        return f"can have only one of {listed(ACTIVE)}"
    if card.is_used_up and (active, len(card.effects)) != (1, 1):
        return f"is used up, so its one effect is {listed(ACTIVE, 'or')}"
    for effect in card.effects:
        if card.slot in ("weapon", "two-handed", "shield", "headgear") and effect.do != "bonus":
            return "is worn or held in battle, so it can only give a bonus"
        if effect.do in ("bonus", "boost") and not (effect.strength or effect.wills):
            return f'needs "strength" or "wills" for its {effect.do}'
        if effect.do == "travel" and bool(effect.reach) == bool(effect.to):
            return 'needs "reach" or "to" for its travel, but not both'
    return ""
