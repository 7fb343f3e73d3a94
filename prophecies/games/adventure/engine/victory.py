"""Winning, the final battle, and the standings that the charts show."""

from prophecies.core.rules import Seat
from prophecies.games.adventure.engine.cards import STRENGTH, WILLS
from prophecies.games.adventure.engine.powers import powers
from prophecies.games.adventure.engine.ring import ARTIFACTS
from prophecies.games.adventure.engine.state import KEY_MOMENT, Hero, Standing, Task, World

_PAGE = 64


def note_standings(world: World) -> None:
    def standing(hero: Hero) -> Standing:
        own = powers(world.box, hero)
        return Standing(
            hero, hero.strength + own.bonus(STRENGTH)[0], hero.willpower + own.bonus(WILLS)[0]
        )

    pages = world.history
    if not pages or len(pages[-1]) == _PAGE:
        pages += ((),)
    world.history = (*pages[:-1], (*pages[-1], tuple(map(standing, world.heroes))))


def after_artifact(world: World, seat: Seat) -> None:
    """See whether the Artifact that a hero has just got ends the game or starts its last act."""
    world.stride = KEY_MOMENT
    hero = world.heroes[seat]
    if len(hero.artifacts) >= world.target:
        world.winner, world.agenda = seat, ()
        world.note("victory", seat, *hero.artifacts)
        note_standings(world)
    elif not world.final and sum(len(other.artifacts) for other in world.heroes) == ARTIFACTS:
        world.note("final", space=hero.space)
        for contender, other in enumerate(world.heroes):
            if other.artifacts:
                healed = {"health": other.strength, "magic": other.willpower}
                world.change(contender, space=hero.space, lodged=False, **healed)
        world.final, world.chance, world.seat = True, "", seat
        world.agenda = (Task("duel", seat), Task("end", seat))
