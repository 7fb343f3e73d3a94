"""The standings after each round, as rows for charts, tables and results."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.state import Standing
from prophecies.games.adventure.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.parts import Rows

_OWN = ("strength", "willpower", "health", "magic", "gold", "experience")
_HELD = ("items", "abilities", "artifacts")
COLUMNS = ("round", "seat", "player", "character", *_OWN, *_HELD, "in_strength", "in_wills")
_MOST_POINTS = 60  # a longer game is thinned out, so that a late step is drawn as fast as any


def _rounds(view: View) -> list[tuple[Standing, ...]]:
    return list(chain.from_iterable(view.world.history))


def rows(view: View, names: Names) -> Rows:
    """Return a row for each player after each round. Round 0 is the set-up."""
    return [
        {
            "round": number,
            "seat": seat,
            "player": names[seat],
            "character": CHARACTERS[hero.character].name,
            **{field: getattr(hero, field) for field in _OWN},
            **{field: len(getattr(hero, field)) for field in _HELD},
            "in_strength": in_strength,
            "in_wills": in_wills,
        }
        for number, standings in enumerate(_rounds(view))
        for seat, (hero, in_strength, in_wills) in enumerate(standings)
    ]


def _series(measure: Callable[[Standing], int], view: View, names: Names) -> dict[str, Rows]:
    """Give one measure by round."""
    noted = _rounds(view)
    step = len(noted) // _MOST_POINTS + 1
    rounds = [*range(0, len(noted) - 1, step), max(len(noted) - 1, 0)]
    return {
        "rows": [  # before the set-up they are 0, since Vega cannot lay out no rows
            {
                "round": n,
                "seat": seat,
                "player": name,
                "value": measure(noted[n][seat]) if noted else 0,
            }
            for n in rounds
            for seat, name in enumerate(names)
        ],
        "spans": [
            {"jump": number, "width": step, "target": view.world.target} for number in rounds
        ],
    }


growth = partial(_series, lambda standing: max(standing.in_strength, standing.in_wills))
artifacts = partial(_series, lambda standing: len(standing.hero.artifacts))
cubes = partial(_series, lambda standing: standing.hero.strength + standing.hero.willpower)


def result(view: View) -> dict[str, object]:
    heroes = view.world.heroes
    return {
        "rounds_played": view.world.round,
        "characters": [CHARACTERS[hero.character].name for hero in heroes],
        "artifacts": [len(hero.artifacts) for hero in heroes],
    }
