"""The order of play: the agenda is worked through until a player or chance is needed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from prophecies.core.frozen import FrozenDict, swapped
from prophecies.games.adventure.engine import chance, ledger, ring
from prophecies.games.adventure.engine.actions import ACTIONS
from prophecies.games.adventure.engine.cards import Box
from prophecies.games.adventure.engine.legal import DECISIONS
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import powers
from prophecies.games.adventure.engine.state import TURN, Pile, Task, World
from prophecies.games.adventure.engine.victory import note_standings


def empty_world(box: Box, players: int, target: int) -> World:
    decks = ("common", "rare", *ring.GUILDS, *chance.PLANE_DECKS)
    piles = {deck: Pile(box.deck(deck)) for deck in decks}
    piles |= {"chance": Pile(ring.chance_deck(players)), "adventure": Pile(())}
    shuffles, diaries = (box.deck("adventure"),), ((),) * players
    return World(box, players, target, FrozenDict(piles), shuffles, diaries=diaries).freeze()


def set_up(world: World, characters: Sequence[str]) -> None:
    world.heroes = tuple(map(ledger.new_hero, characters))
    for seat, character in enumerate(characters):
        world.note("character", seat, character=character)
    guilds = (Task("show", 0, ring.SPACES[space], space) for space in ring.PLANES)
    world.agenda = (Task("omen", 0, "chance"), *guilds, Task("end", world.players - 1))


def next_event(world: World) -> tuple[World, Task]:
    """Return a copy to be changed by the next event, and the task that the event answers."""
    after = world.copy()
    after.agenda, after.facts, after.stride = world.agenda[1:], (), 0
    after.facts_in = world.round, world.seat
    return after, world.agenda[0]


def preview(world: World, move: Move) -> World:
    """Return the table straight after a legal move, before anything follows from it."""
    after, task = next_event(world)
    after.clash = None
    ACTIONS[move.verb](after, task, move)
    return after


@lru_cache(maxsize=4096)
def _shared(options: tuple[Move, ...]) -> tuple[Move, ...]:
    """A replay keeps every position, and most have the same options as an earlier one."""
    return options


def advance(world: World) -> World:
    world.options = ()
    while world.agenda:
        task = world.agenda[0]
        if task.kind in DECISIONS:
            world.options = _shared(tuple(DECISIONS[task.kind](world, task)))
            if world.options:
                break
        elif task.kind == "dice" or (task.kind in chance.DRAWS and chance.outcomes(world, task)):
            break
        world.agenda = world.agenda[1:]
        if task.kind in _STEPS:
            _STEPS[task.kind](world, task)
    return world.freeze()


def _round(world: World, task: Task) -> None:
    seat = task.seat
    world.seat, world.diaries = seat, swapped(world.diaries, seat, ())
    if world.final:
        world.first(Task("duel", seat), Task("end", seat))
        return
    world.first(
        Task("chance", seat, "chance"), *(Task(k, seat) for k in ("begin", "limits", "end"))
    )
    hero = world.heroes[seat]
    for card, effect in powers(world.box, hero).of("income"):
        fits = effect.on in ("", ring.SPACES[hero.space])
        if fits and (gained := ledger.gain(world, seat, effect.gain)):
            world.note("income", seat, card.id, gained=gained)


def _begin(world: World, task: Task) -> None:
    world.used = ()
    if world.heroes[task.seat].lodged:
        world.change(task.seat, lodged=False)
    world.first(Task("move", task.seat))


def _assault(world: World, task: Task) -> None:
    plane = world.planes[task.where]
    if len(plane.cards) > plane.beaten:
        world.first(Task("fight", task.seat, plane.cards[plane.beaten], task.where))
    else:
        unveil = Task("unveil", task.seat, chance.PLANE_DECKS[plane.beaten], task.where)
        if plane.beaten < 2:  # a Guardian, who must then be fought
            world.first(task)
        world.first(unveil)


def _end(world: World, task: Task) -> None:
    hero = world.heroes[task.seat]
    over = {"gold": hero.gold - ring.MAX_GOLD, "experience": hero.experience - ring.MAX_EXPERIENCE}
    if not world.final and (excess := {what: n for what, n in over.items() if n > 0}):
        world.note("limit", task.seat, paid=ledger.pay(world, task.seat, excess))
    seat = (task.seat + 1) % world.players
    while world.is_out(seat):
        seat = (seat + 1) % world.players
    if seat <= task.seat:
        note_standings(world)
        world.round += 1
    world.stride = max(world.stride, TURN)
    world.first(Task("round", seat))


_STEPS: dict[str, Callable[[World, Task], None]] = {
    "round": _round,
    "begin": _begin,
    "assault": _assault,
    "end": _end,
}
