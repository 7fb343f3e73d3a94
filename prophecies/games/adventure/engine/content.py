"""Reads and checks the cards: the built-in ones, or those that a record carries."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from prophecies.core.errors import RecordError, quoted
from prophecies.core.frozen import FrozenDict
from prophecies.core.words import listed
from prophecies.games.adventure.engine import cards
from prophecies.games.adventure.engine.cards import Box, Card, Effect
from prophecies.games.adventure.engine.ring import ARTIFACTS, GUILDS, REGIONS, SIZE, TERRAINS, slug

VERSION = 1
MAX_CARDS, MAX_EFFECTS, MAX_NUMBER, MAX_NAME = 1_000, 4, 30, 40

_FOE = ("strength", "willpower", "lives", "free_wills", "gain", "penalty")
# For each kind of card: the fields that it needs, and those that it may have.
_FIELDS = {
    "creature": (("breed",), _FOE),
    "opportunity": (("gain",), ("cost",)),
    "lesser": ((), _FOE),
    "greater": ((), _FOE),
    "common": (("price", "slot", "effects"), ()),
    "rare": (("price", "slot", "effects"), ()),
    "ability": (("price", "guild", "effects"), ()),
    "artifact": (("effects",), ()),
}
_WORDS: dict[str, Sequence[str]] = {
    "breed": cards.BREEDS,
    "slot": cards.SLOTS,
    "guild": GUILDS,
    "against": cards.FOES,
    "on": TERRAINS,
    "to": tuple(REGIONS),
    "what": cards.DISCOUNTS,
}
_GOODS = {"gain": cards.GAINS, "cost": cards.PURSE, "penalty": cards.PENALTIES}
_NEEDS = {  # an effect must have one field of each group
    "bonus": (cards.BATTLES,),
    "boost": (cards.BATTLES,),
    "travel": (("reach", "to"),),
    "discount": (("what",), ("amount",)),
    "ward": (),
}


def built_in() -> dict[str, object]:
    """Return today's cards, as a new record stores them."""
    content: dict[str, object] = {"version": VERSION}
    for path in sorted(Path(__file__).with_name("decks").glob("*.toml")):
        content |= tomllib.loads(path.read_text("utf-8"))
    return content


def read_box(content: Mapping[str, object]) -> Box:
    """Return the cards, or raise a RecordError that names the first faulty one."""
    version = content.get("version")
    if type(version) is not int or version != VERSION:
        raise RecordError(
            f'The record\'s "content" must hold the cards with "version": {VERSION}. '
            "If its version is newer, upgrade prophecies."
        )
    _check_keys(content, tuple(_FIELDS), ("version",), 'The record\'s "content"')
    found: dict[str, Card] = {}
    for kind in _FIELDS:
        for name, fields in _object(content[kind], f'"{kind}" in the content').items():
            if len(found) == MAX_CARDS:
                raise RecordError(f"The content has more than the limit of {MAX_CARDS:,} cards.")
            card = _card(kind, name, fields)
            if found.setdefault(card.id, card) is not card:
                raise RecordError(f"Two cards have a name like {quoted(name)}. Rename one.")
    box = Box(found)
    for kind in ("lesser", "greater", "artifact"):
        if len(box.deck(kind)) < ARTIFACTS:
            raise RecordError(f'The content needs {ARTIFACTS} "{kind}" cards, one for each Plane.')
    return box


def _card(kind: str, name: str, data: object) -> Card:
    where = f"The card {quoted(name)}"
    if len(name) > MAX_NAME or not slug(name) or not name.isprintable():
        raise RecordError(f"{where} needs a name of 1 to {MAX_NAME} letters.")
    fields = _object(data, where)
    _check_keys(fields, *_FIELDS[kind], where)
    card = Card(slug(name), name, kind, **{k: _value(k, v, where) for k, v in fields.items()})
    if kind in ("creature", "lesser", "greater") and not (card.strength or card.willpower):
        raise RecordError(f'{where} needs "strength", "willpower" or both.')
    if card.lives > 3:
        raise RecordError(f"{where} can have at most 3 lives.")
    active = sum(effect.do in cards.ACTIVE for effect in card.effects)
    if active > 1:
        raise RecordError(f"{where} can have only one of {listed(cards.ACTIVE)}.")
    if card.is_used_up and (active, len(card.effects)) != (1, 1):
        raise RecordError(f"{where} is used up, so its one effect is {listed(cards.ACTIVE, 'or')}.")
    held = card.slot in ("weapon", "two-handed", "shield", "headgear")
    if held and any(effect.do != "bonus" for effect in card.effects):
        raise RecordError(f"{where} is worn or held in battle, so it can only give a bonus.")
    return card


def _effect(data: object, where: str) -> Effect:
    fields = dict(_object(data, f"{where}: an effect"))
    do = _word(fields.pop("do", None), tuple(cards.EFFECTS), f'{where}: "do"')
    _check_keys(fields, (), cards.EFFECTS[do], f"{where}: the effect {do}")
    for group in _NEEDS.get(do, (("gain",),)):
        if not any(key in fields for key in group):
            raise RecordError(f"{where}: the effect {do} needs {listed(map(quoted, group), 'or')}.")
    effect = Effect(do, **{key: _value(key, value, where) for key, value in fields.items()})
    if effect.reach > SIZE // 2 or (effect.reach and effect.to):
        raise RecordError(f'{where}: travel has either "to", or a "reach" up to {SIZE // 2}.')
    return effect


def _value(key: str, value: object, card: str) -> Any:
    where = f'{card}: "{key}"'
    if key in _WORDS:
        return _word(value, _WORDS[key], where)
    if key in _GOODS:
        value = _object(value, where)
        _check_keys(value, (), _GOODS[key], where)
        if not value:
            raise RecordError(f"{where} is empty. Leave it out, or fill it in.")
        return FrozenDict({what: _number(n, f"{where}, {what}") for what, n in value.items()})
    if key == "effects":
        if not isinstance(value, list) or not 1 <= len(value) <= MAX_EFFECTS:
            raise RecordError(f"{where} must be a list of 1 to {MAX_EFFECTS} effects.")
        return tuple(_effect(item, card) for item in value)
    if key == "free_wills":
        if not isinstance(value, bool):
            raise RecordError(f"{where} must be true or false, not {quoted(value)}.")
        return value
    return _number(value, where)


def _number(value: object, where: str) -> int:
    if type(value) is not int or not 1 <= value <= MAX_NUMBER:
        raise RecordError(f"{where} must be a number from 1 to {MAX_NUMBER}, not {quoted(value)}.")
    return value


def _word(value: object, known: Sequence[str], where: str) -> str:
    if value not in known:
        raise RecordError(f"{where} can be {listed(known, 'or')}, not {quoted(value)}.")
    return str(value)


def _object(value: object, where: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise RecordError(f"{where} must be an object, not {quoted(value)}.")
    return value


def _check_keys(
    data: Mapping[str, object], needed: Sequence[str], optional: Sequence[str], where: str
) -> None:
    for key in needed:
        if key not in data:
            raise RecordError(f'{where} has no "{key}".')
    for key in data:
        if key not in needed and key not in optional:
            known = listed((*needed, *optional)) or "nothing more"
            raise RecordError(f"{where} cannot have {quoted(key)}. It can have {known}.")
