"""What each of a player's moves does. `options` has already found the move legal."""

from collections.abc import Callable

from prophecies.core.frozen import without
from prophecies.games.adventure.engine import battle, chance, ledger, ring
from prophecies.games.adventure.engine.cards import Goods
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import fare, powers, price, sale_price
from prophecies.games.adventure.engine.state import Hero, Task, World
from prophecies.games.adventure.engine.victory import after_artifact

JOURNEYS = (*ring.FARES, "travel")  # the moves whose last word is a space


def destination(hero: Hero, move: Move) -> int:
    return int(move.words[-1]) if move.verb in JOURNEYS else hero.space


def trade(world: World, hero: Hero, move: Move) -> tuple[Goods, Goods]:
    """Return what a move costs and what it gives, apart from cards and battles."""
    here = ring.SPACES[hero.space]
    match move.verb:
        case "horse" | "boat" | "gate":
            due = fare(powers(world.box, hero), move.verb)
            return {"gold": due} if due else {}, {}
        case "travel" | "practise" | "use":
            return world.box[move.what].active.cost, world.box[move.what].active.gain
        case "work":
            return ring.WORK[here]
        case "take" | "buy" | "learn":
            card = world.box[move.what]
            return price(powers(world.box, hero), hero, card), card.gain
        case "sell":
            return {}, {"gold": sale_price(world.box[move.what])}
        case "repair":
            return {"gold": 1}, {}
        case "lodge":
            return {"gold": 1}, {"health": 1, "magic": 1}
        case "heal":
            amount = int(move.what)
            return {"gold": amount} if here == ring.CAMP else {}, {"health": amount}
        case "recharge":
            amount = int(move.what)
            return {"gold": (amount + 1) // 2} if here == ring.TOWER else {}, {"magic": amount}
    return {}, {}


def _settle(world: World, task: Task, move: Move, *cards: str) -> None:
    hero = world.heroes[task.seat]
    cost, gain = trade(world, hero, move)
    if move.verb in ("travel", "practise", "use"):
        cards, paid = (move.what,), ledger.activate(world, task.seat, move.what)
    else:
        paid = ledger.pay(world, task.seat, cost)
    gained = ledger.gain(world, task.seat, gain)
    world.note(
        move.verb, task.seat, *cards, space=destination(hero, move), paid=paid, gained=gained
    )


def _travel(world: World, task: Task, move: Move) -> None:
    end = destination(world.heroes[task.seat], move)
    turn_up = [Task("turn-up", task.seat, where=end)] * len(world.spots[end].hidden)
    world.first(*turn_up, Task("fight", task.seat), Task("use", task.seat, "fresh"))
    _settle(world, task, move)
    world.change(task.seat, space=end)


def _plane(world: World, task: Task, move: Move) -> None:
    plane = ring.GUILD_WORDS.index(move.what)
    if move.verb == "dream":
        deck = chance.PLANE_DECKS[len(world.planes[plane].cards)]
        world.first(Task("unveil", task.seat, deck, plane))
    else:
        world.first(Task("assault", task.seat, where=plane))
    world.note(move.verb, task.seat, plane=plane)


def _train(world: World, task: Task, move: Move) -> None:
    space = ring.PLANES[ring.GUILD_WORDS.index(move.what)]
    world.note("train", task.seat, space=space)
    chance.show_ability(world, task.seat, ring.SPACES[space])


def _acquire(world: World, task: Task, move: Move) -> None:
    card, space = world.box[move.what], world.heroes[task.seat].space
    world.first(Task("use", task.seat))
    _settle(world, task, move, card.id)
    if card.kind == "artifact":
        world.lay(space, artifacts=without(world.spots[space].artifacts, card.id))
        ledger.receive(world, task.seat, card.id)
        after_artifact(world, task.seat)
        return
    ledger.lift(world, space, card.id)
    if card.kind == "opportunity":
        ledger.discard(world, card.id)
    else:
        ledger.receive(world, task.seat, card.id)


def _part_with(world: World, task: Task, move: Move) -> None:
    world.first(task._replace(what=""))
    _settle(world, task, move, move.what)
    ledger.release(world, task.seat, move.what)
    ledger.discard(world, move.what)


def _repair(world: World, task: Task, move: Move) -> None:
    world.first(Task("use", task.seat))
    _settle(world, task, move, move.what)
    world.change(task.seat, damaged=without(world.heroes[task.seat].damaged, move.what))


def _rest(world: World, task: Task, move: Move) -> None:
    world.first(Task("use", task.seat))
    world.used += (ring.SPACES[world.heroes[task.seat].space],)
    _settle(world, task, move)
    if move.verb == "lodge":
        world.change(task.seat, lodged=True)


def _use(world: World, task: Task, move: Move) -> None:
    if task.kind == "declare":
        battle.boost(world, task, move)
        return
    world.first(Task("use", task.seat))
    world.used += (move.what,)
    _settle(world, task, move)


ACTIONS: dict[str, Callable[[World, Task, Move], None]] = {
    **dict.fromkeys((*JOURNEYS, "stay", "work", "practise"), _travel),
    **dict.fromkeys(("plane", "dream"), _plane),
    **dict.fromkeys(("take", "buy", "learn"), _acquire),
    **dict.fromkeys(("sell", "discard"), _part_with),
    **dict.fromkeys(("heal", "recharge", "lodge"), _rest),
    **dict.fromkeys(("done", "roll", "accept"), lambda world, task, move: None),
    "train": _train,
    "repair": _repair,
    "use": _use,
    "fight": battle.fight,
    "attack": battle.attack,
    "resist": battle.resist,
    "suffer": battle.suffer,
    "give": battle.give,
    "damage": battle.damage,
}
