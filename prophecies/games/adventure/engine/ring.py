"""What the published game fixes: the ring of spaces, the characters and the Chance cards."""

import re
from functools import cache
from typing import NamedTuple

PLAYER_COUNTS = (2, 3, 4, 5)
MAX_STRENGTH, MAX_WILLPOWER = 8, 10
MAX_GOLD = MAX_EXPERIENCE = 15
MAX_ITEMS = MAX_ABILITIES = 7
MAX_LYING = 2  # Adventure cards on a space, and abilities that a guild shows
WILLS_PRICE = 2
ARTIFACTS, TARGET = 5, 4

FOREST, MOUNTAINS, PLAINS = TERRAINS = ("Forest", "Mountains", "Plains")
CAMP, THIEVES, TOWER, MONASTERY, FORTRESS = GUILDS = (
    "Forest Camp",
    "Thieves' Guild",
    "Magic Tower",
    "Monastery",
    "Fortress",
)
CITY, VILLAGE = SHOPS = ("City", "Village")
WILDERNESS = "Magic Wilderness"

SPACES = (
    *(WILDERNESS, FOREST, CAMP, MOUNTAINS, PLAINS),
    *(FOREST, THIEVES, PLAINS, VILLAGE, MOUNTAINS),
    *(TOWER, FOREST, PLAINS, FOREST, MONASTERY),
    *(CITY, PLAINS, MOUNTAINS, FORTRESS, PLAINS),
)
SIZE = len(SPACES)
PORTS = (3, 8, 12, 15, 19)
GATES = (0, 5, 9, 15)
FARES = {"walk": 0, "horse": 1, "boat": 1, "gate": 2}
PLANES = tuple(map(SPACES.index, GUILDS))  # each lies beyond the guild on this space
PLANE_FROM = {space + way: plane for plane, space in enumerate(PLANES) for way in (-1, 1)}
WORK = {  # what is paid, and what is earned
    CITY: ({"magic": 1}, {"gold": 2}),
    THIEVES: ({"magic": 1}, {"gold": 3}),
    FORTRESS: ({"health": 1}, {"experience": 2}),
}
REGIONS = {  # where a card can take its owner
    **{name: tuple(n for n in range(SIZE) if SPACES[n] == name) for name in (*TERRAINS, *SHOPS)},
    MONASTERY: (SPACES.index(MONASTERY),),
    "guild": PLANES,
    "port": PORTS,
    "gate": GATES,
    "space": tuple(range(SIZE)),
}


def slug(name: str) -> str:
    """Spell a name as one word, for the notation."""
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.casefold())).strip("-")


GUILD_WORDS = tuple(map(slug, GUILDS))  # each also names the Plane beyond that guild


def distance(start: int, end: int) -> int:
    return min((start - end) % SIZE, (end - start) % SIZE)


def space_name(space: int) -> str:
    """A terrain needs its number, since there are several of each."""
    return f"{SPACES[space]} {space}" if SPACES[space] in TERRAINS else SPACES[space]


def place(space: int) -> str:
    """Name a space within a sentence."""
    return space_name(space) if SPACES[space] in TERRAINS else f"the {SPACES[space]}"


def plane_name(plane: int) -> str:
    return f"the {GUILDS[plane]} Plane"


@cache
def routes(space: int) -> tuple[tuple[str, int], ...]:
    """List the ways to leave a space that need no card."""
    ways = [
        (verb, (space + n) % SIZE) for verb, far in (("walk", 1), ("horse", 2)) for n in (-far, far)
    ]
    if space in PORTS:
        ways += [("boat", PORTS[(PORTS.index(space) + way) % len(PORTS)]) for way in (-1, 1)]
    if space in GATES:
        ways += [("gate", gate) for gate in GATES if gate != space]
    return tuple(ways)


class Character(NamedTuple):
    name: str
    strength: int
    willpower: int
    guilds: tuple[str, str]  # a character starts in the first


CHARACTERS = {
    slug(character.name): character
    for character in (
        Character("Ranger", 5, 2, (CAMP, FORTRESS)),
        Character("Mercenary", 5, 2, (THIEVES, FORTRESS)),
        Character("Scout", 5, 2, (THIEVES, CAMP)),
        Character("Spellblade", 4, 4, (FORTRESS, TOWER)),
        Character("Paladin", 4, 4, (FORTRESS, MONASTERY)),
        Character("Illusionist", 4, 4, (TOWER, THIEVES)),
        Character("Wandering Monk", 4, 4, (MONASTERY, THIEVES)),
        Character("Druid", 3, 6, (CAMP, MONASTERY)),
        Character("Mystic", 3, 6, (MONASTERY, TOWER)),
        Character("Seeress", 3, 6, (TOWER, CAMP)),
    )
}


class ChanceCard(NamedTuple):
    name: str
    text: str
    few: int = 1  # copies with two or three players
    many: int = 1


BOONS = {  # what is gained: by the player, and by each of the others
    "refreshing-wind": ("health", 2, 1),
    "magical-breeze": ("magic", 4, 2),
    "good-times": ("gold", 4, 2),
    "kindly-wind": ("experience", 2, 1),
}
CHARITY = {"gold": 3, "health": 1, "magic": 2}
_ALMS = ", ".join(f"{amount} {what}" for what, amount in CHARITY.items())


def _boon(name: str) -> ChanceCard:
    what, own, others = BOONS[slug(name)]
    return ChanceCard(name, f"+{own} {what} for the player, +{others} for the others.")


CHANCE = {
    slug(card.name): card
    for card in (
        ChanceCard(FOREST, "An Adventure card falls on every Forest.", 2, 2),
        ChanceCard(MOUNTAINS, "An Adventure card falls on all Mountains.", 1, 2),
        ChanceCard(PLAINS, "An Adventure card falls on all Plains.", 2, 3),
        *(ChanceCard(guild, "The guild shows one more ability.") for guild in GUILDS),
        ChanceCard("Open Training", "Any one guild shows one more ability.", 0, 1),
        ChanceCard("City Merchant", "Three new common items in the City."),
        ChanceCard("Tradesman", "Two new rare items in the Village."),
        ChanceCard("Peaceful Times", "The player takes two turns.", 1, 2),
        ChanceCard("Prophetic Dream", "The player reveals a Guardian."),
        *map(_boon, ("Refreshing Wind", "Magical Breeze", "Good Times", "Kindly Wind")),
        ChanceCard("Charity", f"Whoever has least gains: {_ALMS}."),
        ChanceCard("Economic Crisis", "Everyone loses half their gold."),
    )
}


def chance_deck(players: int) -> tuple[str, ...]:
    return tuple(
        key for key, card in CHANCE.items() for _ in range(card.few if players < 4 else card.many)
    )
