"""Each side's number in a battle, and the exact odds that follow."""

from functools import lru_cache
from typing import NamedTuple

from prophecies.games.adventure.engine.cards import STRENGTH
from prophecies.games.adventure.engine.powers import powers
from prophecies.games.adventure.engine.ring import SPACES
from prophecies.games.adventure.engine.state import Battle, World

FACES = range(1, 7)


class Odds(NamedTuple):
    """Counts of equally likely rolls."""

    wins: int
    draws: int
    losses: int
    rolls: int

    @property
    def win(self) -> float:
        return self.wins / self.rolls

    @property
    def loss(self) -> float:
        return self.losses / self.rolls


@lru_cache(maxsize=512)
def odds(lead: int, lives: int = 1) -> Odds:
    """Return the odds of the side that is `lead` ahead, and must win `lives` times running."""
    wins = sum(own + lead > other for own in FACES for other in FACES)
    draws = sum(own + lead == other for own in FACES for other in FACES)
    tries = sum(wins**won * 36 ** (lives - 1 - won) for won in range(lives))
    return Odds(wins**lives, draws * tries, (36 - wins - draws) * tries, 36**lives)


def terms(world: World, battle: Battle, side: int) -> list[tuple[str, int]]:
    """List what makes up the number of the attacker (side 0) or the defender."""
    box, kind = world.box, battle.kind
    if side and battle.creature:
        return [
            ("strength" if kind == STRENGTH else "willpower", box[battle.creature].number(kind))
        ]
    hero = world.heroes[battle.rival if side else battle.seat]
    foe = box[battle.creature].breed if battle.creature else "character"
    terrain = SPACES[hero.space] if battle.plane < 0 else ""
    bonus, cards = powers(box, hero).bonus(kind, foe, terrain)
    return [
        ("health", hero.health) if kind == STRENGTH else ("magic", hero.magic),
        *([(", ".join(box[card].name for card in cards), bonus)] if bonus else []),
        *((box[card].name, box[card].active.adds(kind)) for card in battle.declared[side]),
    ]


def totals(world: World, battle: Battle) -> tuple[int, int]:
    own, other = (sum(n for _, n in terms(world, battle, side)) for side in (0, 1))
    return own, other


def lives_left(world: World, battle: Battle) -> int:
    return world.box[battle.creature].lives - battle.wins if battle.creature else 1


def battle_odds(world: World, battle: Battle, side: int = 0) -> Odds:
    own, other = totals(world, battle)
    return odds(other - own if side else own - other, lives_left(world, battle))
