"""A move in words: for its button, and for a hint."""

from typing import NamedTuple

from prophecies.core.frozen import FrozenDict
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.actions import destination, trade
from prophecies.games.adventure.engine.cards import WILLS, Goods
from prophecies.games.adventure.engine.flow import preview
from prophecies.games.adventure.engine.legal import is_safe
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.odds import Odds, battle_odds, totals
from prophecies.games.adventure.engine.powers import battles_with, powers
from prophecies.games.adventure.engine.state import World
from prophecies.games.adventure.engine.wording import battle_name, goods, text
from prophecies.kit.board import Names

_WAYS = {"walk": "Walk", "horse": "Ride", "boat": "Sail", "gate": "Gate"}


class Label(NamedTuple):
    title: str
    detail: str = ""
    cost: Goods = FrozenDict()
    odds: Odds | None = None


def label(world: World, move: Move, names: Names) -> Label:
    """Describe one of the moves that are open now."""
    task = world.agenda[0]
    hero = world.heroes[task.seat]
    if move.verb in ("fight", "attack") or task.kind in ("defend", "declare"):
        return _battle_label(world, move, names)
    cost, gain = trade(world, hero, move)
    gives = f"Gain {goods(gain)}." if gain else ""
    end = ring.place(destination(hero, move))
    match move.verb:
        case "walk" | "horse" | "boat" | "gate":
            return Label(f"{_WAYS[move.verb]} to {end}", "", cost)
        case "stay" | "work":
            return Label(f"{move.verb.title()} at {end}", gives, cost)
        case "heal" | "recharge":
            return Label(f"Regain {goods(gain)}", "", cost)
        case "lodge":
            safe = " Safe until your next turn." if is_safe(hero._replace(lodged=True)) else ""
            return Label("Take lodging", gives + safe, cost)
        case "plane" | "dream":
            plane = ring.plane_name(ring.GUILD_WORDS.index(move.what))
            return Label(f"Attack {plane}" if move.verb == "plane" else f"Dream of {plane}")
        case "train":
            return Label(f"The {ring.GUILDS[ring.GUILD_WORDS.index(move.what)]}")
        case "suffer":
            warning = "It is your last: you would die." if hero.health == 1 else ""
            return Label("Lose 1 health", warning)
        case "done":
            return Label("End the turn")
    card = world.box[move.what]
    if move.verb == "travel":
        return Label(f"{card.name} to {end}", "Used up." if card.is_used_up else "", cost)
    verb = "Use" if move.verb == "practise" else move.verb.title()
    detail = f"{card.slot.capitalize()}. {text(card)}" if card.slot else text(card)
    if move.verb == "sell":
        return Label(f"Sell {card.name} for {goods(gain)}", detail)
    if card.kind == "opportunity":
        detail = gives
    return Label(f"{verb} {card.name}", detail, cost)


def _battle_label(world: World, move: Move, names: Names) -> Label:
    seat, after = world.agenda[0].seat, preview(world, move)
    battle = after.battle
    assert battle
    side = battle.side_of(seat)
    numbers, kind = totals(after, battle), battle_name(battle.kind)
    paid = dict(after.facts[0].paid) if after.facts else {}
    detail = f"{numbers[side]} against {numbers[1 - side]}."
    match move.verb:
        case "fight":
            title = f"Battle of {kind}"
        case "attack":
            title, rival = f"Attack {names[battle.rival]}: {kind}", world.heroes[battle.rival]
            if battle.kind != WILLS and WILLS in battles_with(powers(world.box, rival), rival):
                detail += " They may turn it into Wills."
        case "use":
            card = world.box[move.what]
            title, detail = f"Use {card.name}", f"{detail} Used up." if card.is_used_up else detail
        case _:
            title = {"accept": "Accept Strength", "resist": "Turn it into Wills"}.get(
                move.verb, "Roll the dice"
            )
    return Label(title, detail, paid, battle_odds(after, battle, side))
