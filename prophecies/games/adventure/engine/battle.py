"""Battles against creatures, Guardians and characters, and death."""

from prophecies.core.frozen import swapped
from prophecies.core.rules import Seat
from prophecies.games.adventure.engine import ledger
from prophecies.games.adventure.engine.cards import STRENGTH, WILLS, Card
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.odds import lives_left, totals
from prophecies.games.adventure.engine.powers import powers, wills_price
from prophecies.games.adventure.engine.state import KEY_MOMENT, TURN, Battle, Clash, Task, World
from prophecies.games.adventure.engine.victory import after_artifact


def _open(world: World, seat: Seat, move: Move, battle: Battle) -> None:
    """Begin a battle, or change its kind. Whoever chooses Wills pays for it."""
    own, creature = powers(world.box, world.heroes[seat]), world.box.get(battle.creature)
    due = wills_price(own, creature) if battle.kind == WILLS else 0
    world.battle = battle
    world.note(move.verb, seat, battle=battle, paid=ledger.pay(world, seat, {"magic": due}))


def fight(world: World, task: Task, move: Move) -> None:
    seat, (card, kind) = task.seat, move.words
    _open(world, seat, move, Battle(seat, kind, card, plane=task.where))
    world.first(Task("declare", seat), Task("dice", seat))


def attack(world: World, task: Task, move: Move) -> None:
    seat, rival, kind = task.seat, int(move.what), move.words[1]
    _open(world, seat, move, Battle(seat, kind, rival=rival))
    before = [Task("defend", rival)] if kind == STRENGTH else []
    after = [] if world.final else [Task("use", seat)]
    world.first(*before, Task("declare", seat), Task("declare", rival), Task("dice", seat), *after)


def resist(world: World, task: Task, move: Move) -> None:
    assert world.battle
    _open(world, task.seat, move, world.battle._replace(kind=WILLS))


def boost(world: World, task: Task, move: Move) -> None:
    battle, card = world.battle, world.box[move.what]
    assert battle
    side, declared = battle.side_of(task.seat), battle.declared
    world.battle = battle._replace(declared=swapped(declared, side, (*declared[side], card.id)))
    paid = ledger.activate(world, task.seat, card.id)
    world.note("boost", task.seat, card.id, battle=battle, paid=paid)
    world.first(task)


def roll(world: World, dice: tuple[int, int]) -> None:
    battle = world.battle
    assert battle
    clash = world.clash = Clash(battle, totals(world, battle), dice)
    outcome = clash.outcome
    if outcome == "won" and lives_left(world, battle) > 1:
        world.note("life", battle.seat, battle=battle, clash=clash)
        world.battle = battle._replace(wins=battle.wins + 1)
        world.first(Task("dice", battle.seat))
        return
    world.note(outcome, battle.seat, battle=battle, clash=clash)
    world.battle = None
    world.stride = KEY_MOMENT if outcome == "won" and battle.plane >= 0 else TURN
    if not battle.creature:
        if outcome == "won":
            world.first(Task("forfeit", battle.rival, where=battle.seat))
        elif outcome == "lost":
            world.first(Task("forfeit", battle.seat, where=battle.rival))
    elif outcome == "won":
        _win(world, battle)
    else:
        _skip_to(world, "begin", "limits")
        if outcome == "lost":
            _lose(world, battle.seat, world.box[battle.creature])


def _skip_to(world: World, *kinds: str) -> None:
    while world.agenda[0].kind not in kinds:
        world.agenda = world.agenda[1:]


def _win(world: World, battle: Battle) -> None:
    seat, card = battle.seat, world.box[battle.creature]
    reward = dict(card.gain)
    if battle.plane < 0:
        ledger.lift(world, world.heroes[seat].space, card.id)
        ledger.discard(world, card.id)
        world.first(Task("fight", seat))
    else:
        plane = world.planes[battle.plane]
        world.planes = swapped(world.planes, battle.plane, plane._replace(beaten=plane.beaten + 1))
        world.first(Task("assault", seat, where=battle.plane))
        if card.kind == "lesser":
            reward["rare"] = reward.get("rare", 0) + 1
    for _, effect in powers(world.box, world.heroes[seat]).of("bounty"):
        if effect.fits(card.breed):
            reward |= {what: reward.get(what, 0) + n for what, n in effect.gain.items()}
    if gained := ledger.gain(world, seat, reward):
        world.note("gain", seat, gained=gained)


def _lose(world: World, seat: Seat, card: Card) -> None:
    penalty = {} if powers(world.box, world.heroes[seat]).of("ward") else dict(card.penalty)
    damage = penalty.pop("damage", 0)
    lost = ledger.pay(world, seat, {**penalty, "health": penalty.get("health", 0) + 1})
    world.note("loss", seat, paid=lost)
    if world.heroes[seat].health:
        world.first(*[Task("damage", seat)] * damage)
    else:
        _die(world, seat, None)


def damage(world: World, task: Task, move: Move) -> None:
    world.change(task.seat, damaged=(*world.heroes[task.seat].damaged, move.what))
    world.note("damage", task.seat, move.what)


def suffer(world: World, task: Task, move: Move) -> None:
    world.note("loss", task.seat, paid=ledger.pay(world, task.seat, {"health": 1}))
    if not world.heroes[task.seat].health:
        _die(world, task.seat, task.where)


def give(world: World, task: Task, move: Move) -> None:
    loser, winner, card = task.seat, task.where, world.box[move.what]
    ledger.receive(world, winner, card.id, ledger.release(world, loser, card.id))
    world.note("give", loser, card.id, rival=winner)
    if world.is_out(loser):
        world.note("out", loser)
    if card.kind == "artifact":
        after_artifact(world, winner)


def _die(world: World, seat: Seat, killer: Seat | None) -> None:
    hero = world.heroes[seat]
    world.stride = KEY_MOMENT
    world.note("death", seat, character=hero.character)
    world.change(seat, items=(), abilities=(), artifacts=(), damaged=(), gold=0, experience=0)
    if seat == world.seat:
        _skip_to(world, "limits")
    world.first(Task("character", seat))
    if killer is None:
        for card in hero.items + hero.abilities:
            ledger.discard(world, card)
        if hero.artifacts:
            world.lay(hero.space, artifacts=world.spots[hero.space].artifacts + hero.artifacts)
            world.note("dropped", seat, *hero.artifacts, space=hero.space)
        return
    world.note("spoils", killer)
    ledger.gain(world, killer, {"gold": hero.gold, "experience": hero.experience})
    for card in hero.items + hero.abilities + hero.artifacts:
        ledger.receive(world, killer, card, card in hero.damaged)
    if hero.artifacts:
        after_artifact(world, killer)
