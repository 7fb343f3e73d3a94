"""A position made to order, in place of the draft. docs/adventure.md gives its notation."""

from collections.abc import Mapping, Sequence

from prophecies.core.errors import IllegalMove, quoted
from prophecies.core.frozen import without
from prophecies.core.rules import Seat
from prophecies.core.words import listed, parse_count
from prophecies.games.adventure.engine import flow, ring
from prophecies.games.adventure.engine.ledger import CUBES, new_hero
from prophecies.games.adventure.engine.state import Hero, Ids, Plane, Task, World
from prophecies.games.adventure.engine.victory import note_standings

_REST = {  # of the round, from each point at which a position can start
    "round": ("round",),
    "move": ("begin", "limits", "end"),
    "fight": ("fight", "use", "limits", "end"),
    "use": ("use", "limits", "end"),
    "duel": ("duel", "end"),
}
_NUMBERS = {
    "space": range(ring.SIZE),
    "strength": range(1, ring.MAX_STRENGTH + 1),
    "willpower": range(1, ring.MAX_WILLPOWER + 1),
    "health": range(1, ring.MAX_STRENGTH + 1),
    "magic": range(ring.MAX_WILLPOWER + 1),
    "gold": range(ring.MAX_GOLD + 1),
    "experience": range(ring.MAX_EXPERIENCE + 1),
}
_HELD = {"items": ("common", "rare"), "abilities": ring.GUILDS, "artifacts": ("artifact",)}
_SHOWN = {ring.CITY: "common", ring.VILLAGE: "rare", **dict.fromkeys(ring.TERRAINS, "adventure")}


def read(world: World, words: Sequence[str]) -> World:
    """Each character begins the next seat, and the settings after it are that seat's."""
    heroes: list[Hero] = []
    lying, seat, due = {}, 0, "move"
    for word in words:
        key, _, value = word.partition("=")
        if word in ring.CHARACTERS:
            heroes.append(new_hero(word))
        elif (space := parse_count(key, -1)) in range(ring.SIZE):
            name = ring.SPACES[space]
            lying[space] = _cards(world, word, [_SHOWN.get(name, name)])
            if len(lying[space]) > ring.MAX_LYING + (name == ring.CITY):
                raise IllegalMove(f"{quoted(word)} lays more cards than that space has room for.")
        elif heroes and key == "next" and value in _REST:
            seat, due = len(heroes) - 1, value
        elif heroes and key in _HELD:
            heroes[-1] = heroes[-1]._replace(**{key: _cards(world, word, _HELD[key])})  # type: ignore[arg-type]
        elif heroes and (number := parse_count(value, -1)) in _NUMBERS.get(key, ()):
            heroes[-1] = heroes[-1]._replace(**{key: number, CUBES.get(key, key): number})  # type: ignore[arg-type]
        else:
            raise IllegalMove(
                f"{quoted(word)} does not fit a position. Name a character, and then give "
                f"{listed([*_NUMBERS, *_HELD])} within the game's limits, as in gold=5, "
                f"or next={listed(_REST, 'or')}. Cards on a space look like 3=ash-wolf."
            )
    _check(world, heroes, seat, due)
    return arranged(world, heroes, lying, seat, due)


def _cards(world: World, word: str, decks: Sequence[str]) -> Ids:
    cards = tuple(word.partition("=")[2].split(","))
    for card in cards:
        if card not in world.box or world.box[card].deck not in decks:
            raise IllegalMove(f"In {quoted(word)}, {quoted(card)} is no card that can lie there.")
    return cards


def _check(world: World, heroes: Sequence[Hero], seat: Seat, due: str) -> None:
    if not len({hero.character for hero in heroes}) == len(heroes) == world.players:
        raise IllegalMove(f"This needs {world.players} different characters.")
    if any(hero.health > hero.strength or hero.magic > hero.willpower for hero in heroes):
        raise IllegalMove("Health is never above strength, and magic never above willpower.")
    held = [len(hero.artifacts) for hero in heroes]
    if max(held) >= world.target or sum(held) > ring.ARTIFACTS:
        raise IllegalMove("With so many Artifacts, the game would be over.")
    are_met = {hero.space for hero in heroes if hero.artifacts} == {heroes[seat].space}
    is_final = sum(held) == ring.ARTIFACTS
    if is_final != (due == "duel") or (is_final and not (are_met and held[seat])):
        raise IllegalMove(
            "In the final battle, and only then, all five Artifacts are held on one space, and "
            "one of their holders has next=duel."
        )


def arranged(
    start: World, heroes: Sequence[Hero], lying: Mapping[int, Ids], seat: Seat, due: str
) -> World:
    """The cards that are named leave their decks, and the first Planes are those that are won."""
    world = start.copy()
    flow.set_up(world, [hero.character for hero in heroes])
    world.heroes = tuple(heroes)
    for space, cards in lying.items():
        world.lay(space, cards=cards)
    won = sum(len(hero.artifacts) for hero in heroes)
    world.planes = (Plane(beaten=2),) * won + world.planes[won:]
    for cards in (
        *(hero.items + hero.abilities + hero.artifacts for hero in heroes),
        *lying.values(),
    ):
        for card in cards:
            if card in world.shuffles[0]:
                world.shuffles = (without(world.shuffles[0], card),)
            elif card in (pile := world.piles[world.box[card].deck]).unseen:
                world.stack(world.box[card].deck, pile.less(card))
            else:
                raise IllegalMove(f"The card {quoted(card)} is named twice.")
    note_standings(world)
    world.round, world.seat, world.final = 1, seat, due == "duel"
    world.agenda = tuple(Task(kind, seat, "fresh" if kind == "use" else "") for kind in _REST[due])
    return flow.advance(world)
