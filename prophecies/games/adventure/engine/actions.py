"""What each of a player's moves does. `options` has already found the move legal."""

from collections.abc import Callable

from prophecies.games.adventure.engine import battle, chance, ledger, ring
from prophecies.games.adventure.engine.cards import Goods
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import fare, powers, price, sale_price
from prophecies.games.adventure.engine.state import Hero, Task, World, without
from prophecies.games.adventure.engine.victory import after_artifact
from prophecies.games.adventure.engine.wording import goods

WAYS = {"walk": "walks", "horse": "rides", "boat": "sails", "gate": "takes the gate"}


def destination(hero: Hero, move: Move) -> int:
    return int(move.words[-1]) if move.verb in WAYS or move.verb == "travel" else hero.space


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


def _settle(world: World, task: Task, move: Move, deed: str) -> None:
    cost, gain = trade(world, world.heroes[task.seat], move)
    if move.verb in ("travel", "practise", "use"):
        ledger.activate(world, task.seat, move.what)
    else:
        ledger.pay(world, task.seat, cost)
    gained = ledger.gain(world, task.seat, gain)
    paid = f" for {goods(cost)}" if cost else ""
    got = f", gaining {goods(gained)}" if gained else ""
    world.say(task.seat, f" {deed}{paid}{got}.")


def _travel(world: World, task: Task, move: Move) -> None:
    end = destination(world.heroes[task.seat], move)
    if move.verb in WAYS:
        deed = f"{WAYS[move.verb]} to {ring.place(end)}"
    elif move.words:
        deed = f"uses {world.box[move.what].name}"
        deed += f" to reach {ring.place(end)}" if move.verb == "travel" else ""
    else:
        deed = f"{move.verb}s at {ring.place(end)}"
    turn_up = [Task("turn-up", task.seat, where=end)] * len(world.spots[end].hidden)
    world.first(*turn_up, Task("fight", task.seat), Task("use", task.seat, "fresh"))
    _settle(world, task, move, deed)
    world.change(task.seat, space=end)


def _plane(world: World, task: Task, move: Move) -> None:
    plane = ring.GUILDS.index(ring.GUILD_NAMED[move.what])
    if move.verb == "dream":
        deck = chance.PLANE_DECKS[len(world.planes[plane].cards)]
        world.first(Task("unveil", task.seat, deck, plane))
    else:
        world.first(Task("assault", task.seat, where=plane))
    verb = "dreams of" if move.verb == "dream" else "attacks"
    world.say(task.seat, f" {verb} {ring.plane_name(plane)}.")


def _train(world: World, task: Task, move: Move) -> None:
    world.say(task.seat, f" chooses the {ring.GUILD_NAMED[move.what]}.")
    chance.show_ability(world, task.seat, ring.GUILD_NAMED[move.what])


def _acquire(world: World, task: Task, move: Move) -> None:
    card, space = world.box[move.what], world.heroes[task.seat].space
    world.first(Task("use", task.seat))
    _settle(world, task, move, f"{move.verb}s {card.name}")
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
    _settle(world, task, move, f"{move.verb}s {world.box[move.what].name}")
    ledger.release(world, task.seat, move.what)
    ledger.discard(world, move.what)


def _repair(world: World, task: Task, move: Move) -> None:
    world.first(Task("use", task.seat))
    _settle(world, task, move, f"repairs {world.box[move.what].name}")
    world.change(task.seat, damaged=without(world.heroes[task.seat].damaged, move.what))


def _rest(world: World, task: Task, move: Move) -> None:
    world.first(Task("use", task.seat))
    world.used += (ring.SPACES[world.heroes[task.seat].space],)
    _settle(world, task, move, "takes lodging" if move.verb == "lodge" else f"{move.verb}s")
    if move.verb == "lodge":
        world.change(task.seat, lodged=True)


def _use(world: World, task: Task, move: Move) -> None:
    if task.kind == "declare":
        battle.boost(world, task, move)
        return
    world.first(Task("use", task.seat))
    world.used += (move.what,)
    _settle(world, task, move, f"uses {world.box[move.what].name}")


ACTIONS: dict[str, Callable[[World, Task, Move], None]] = {
    **dict.fromkeys((*WAYS, "travel", "stay", "work", "practise"), _travel),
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
