"""The standings after each round, as rows for charts, tables and results."""

from collections.abc import Callable, Iterable
from functools import partial

from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.state import Standing, World
from prophecies.games.adventure.engine.victory import PAGE
from prophecies.games.adventure.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.parts import Rows

_OWN = ("strength", "willpower", "health", "magic", "gold", "experience")
_HELD = ("items", "abilities", "artifacts")
COLUMNS = ("round", "seat", "player", "character", *_OWN, *_HELD, "in_strength", "in_wills")
_MOST_POINTS = 60  # a longer game is thinned out, so that a late step is drawn as fast as any


def _noted(world: World) -> int:
    return sum(map(len, world.history[-1:])) + PAGE * len(world.history[:-1])


def _standings(world: World, rounds: Iterable[int]) -> Iterable[tuple[int, int, Standing]]:
    for number in rounds:
        for seat, standing in enumerate(world.history[number // PAGE][number % PAGE]):
            yield number, seat, standing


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
        for number, seat, (hero, in_strength, in_wills) in _standings(
            view.world, range(_noted(view.world))
        )
    ]


def _series(measure: Callable[[Standing], int], view: View, names: Names) -> dict[str, Rows]:
    """Give one measure by round."""
    world, noted = view.world, _noted(view.world)
    step = noted // _MOST_POINTS + 1
    rounds = [*range(0, noted - 1, step), max(noted - 1, 0)]
    values = (
        [(number, seat, measure(one)) for number, seat, one in _standings(world, rounds)]
        if noted
        else [(0, seat, 0) for seat in range(world.players)]  # Vega cannot lay out no rows
    )
    return {
        "rows": [
            {"round": number, "seat": seat, "player": names[seat], "value": value}
            for number, seat, value in values
        ],
        "spans": [{"jump": number, "width": step} for number in rounds],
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
