"""The expert: it scores every move by `worth`, and looks along the ring for where to head."""

from collections.abc import Sequence
from random import Random

from prophecies.core.rules import Seat
from prophecies.games.adventure.bots import worth as w
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.actions import destination, trade
from prophecies.games.adventure.engine.cards import STRENGTH, WILLS
from prophecies.games.adventure.engine.flow import preview
from prophecies.games.adventure.engine.moves import ACCEPT, RESIST, Move
from prophecies.games.adventure.engine.odds import battle_odds
from prophecies.games.adventure.engine.powers import Powers, battles_with, powers, sale_price
from prophecies.games.adventure.engine.state import Hero, World
from prophecies.games.adventure.engine.view import View

_PATIENCE = 0.62  # what is a turn away is worth this share


def _pulls(start: int) -> list[float]:
    """Return how much each space counts from here, by the turns and fares on the way."""
    pull = [1.0 if space == start else 0.0 for space in range(ring.SIZE)]
    for _ in range(6):
        for space in range(ring.SIZE):
            for way, end in ring.routes(space):
                pull[end] = max(pull[end], pull[space] * _PATIENCE * 0.85 ** ring.FARES[way])
    return pull


_PULL = [_pulls(start) for start in range(ring.SIZE)]


def _rest(hero: Hero, name: str) -> float:
    """Return the profit in a space's own offers."""
    if name == ring.MONASTERY:
        return w.worth(hero, {"health": 1})
    if name == ring.WILDERNESS:
        return w.worth(hero, {"magic": 3})
    if name == ring.CAMP:
        healed = min(hero.strength - hero.health, hero.gold)
        return w.worth(hero, {"health": healed}) - 0.7 * healed
    if name == ring.TOWER:
        regained = min(hero.willpower - hero.magic, 2 * hero.gold)
        return w.worth(hero, {"magic": regained}) - 0.35 * regained
    if name == ring.VILLAGE and hero.gold:
        return max(w.worth(hero, {"health": 1, "magic": 1}) - 0.8, 0)
    return 0


def _appeal(world: World, own: Powers, hero: Hero, space: int) -> float:
    """Return the expected profit of a turn that ends on a space."""
    box, spot, name = world.box, world.spots[space], ring.SPACES[space]
    if name not in ring.TERRAINS:
        offers = sorted(max(w.offer_worth(box, hero, box[card]), 0) for card in spot.cards)
        repairs = 0 if name == ring.WILDERNESS else 4 * min(len(hero.damaged), hero.gold)
        bought = offers[-1] + 0.2 * sum(offers[:-1]) if offers else 0
        return bought + repairs + _rest(hero, name) + w.ARTIFACT * len(spot.artifacts)
    total, through, after = 0.0, 1.0, w.ARTIFACT * len(spot.artifacts)
    for card in map(box.__getitem__, spot.cards):
        if card.kind == "creature":
            kinds = battles_with(own, hero, card)
            profit, chance = max(w.fight_worth(own, hero, card, kind, name) for kind in kinds)
            total, through = total + through * profit, through * chance
        else:
            after += max(w.offer_worth(box, hero, card), 0)
    if spot.hidden:
        might = max(hero.health + own.bonus(STRENGTH)[0], hero.magic + own.bonus(WILLS)[0] - 1)
        risk = {1: 0.3 * w.life_worth(hero), 2: 2.0}.get(hero.health, 0)
        total += len(spot.hidden) * (min(0.8 * might - 1.2, 4.5) - risk)
    return total + through * after


def journeys(world: World, seat: Seat, moves: Sequence[Move]) -> list[tuple[float, int]]:
    """Score each way to move, and name the space that it heads for next."""
    hero = world.heroes[seat]
    own = powers(world.box, hero)
    appeal = [_appeal(world, own, hero, space) for space in range(ring.SIZE)]
    planes = [w.plane_worth(world, own, hero, plane) for plane in range(ring.ARTIFACTS)]
    goals = [(value, space) for space, value in enumerate(appeal) if value > 0.5]
    fronts = [
        (planes[p] * _PATIENCE, space) for space, p in ring.PLANE_FROM.items() if planes[p] > 0
    ]
    goals = sorted(goals, reverse=True)[:6]
    scores = []
    for move in moves:
        if move.verb == "plane":
            scores.append((planes[ring.PLANE_FROM[hero.space]] + 1, hero.space))
            continue
        end = destination(hero, move)
        cost, gain = trade(world, hero, move)
        now = appeal[end] + w.worth(hero, cost, -1) + w.worth(hero, gain)
        if move.verb in ("travel", "practise") and world.box[move.what].is_used_up:
            now -= 2
        pull = _PULL[end]
        onward = [(value * pull[space], space) for value, space in goals if space != end]
        onward += [(value * pull[space], space) for value, space in fronts]
        later, goal = max(onward, default=(0, end))
        scores.append((now + later - (0.3 if move.verb == "stay" else 0), goal))
    return scores


def _life_at_stake(hero: Hero) -> float:
    return w.life_worth(hero) if hero.health == 1 else 0


def _stakes(world: World, seat: Seat) -> tuple[float, float]:
    """Return what winning and losing the battle under way would be worth."""
    battle, hero = world.battle, world.heroes[seat]
    assert battle
    if battle.creature:
        card = world.box[battle.creature]
        return w.prize(hero, card), w.loss_worth(hero, card)
    if world.final:
        return w.ARTIFACT, -w.ARTIFACT
    rival = world.heroes[battle.rival if seat == battle.seat else battle.seat]
    won = 1.0 if rival.health > 2 else 3.0 if rival.items else 3 + 0.3 * w.life_worth(rival)
    return won, w.worth(hero, {"health": 1}, -1) - _life_at_stake(hero) / 2


def _battle_worth(world: World, after: World, seat: Seat) -> float:
    """Return the expected profit of the battle in `after`, less what the hero has just paid."""
    assert after.battle
    hero, left = world.heroes[seat], after.heroes[seat]
    chances = battle_odds(after, after.battle, after.battle.side_of(seat))
    won, lost = _stakes(after, seat)
    paid = {what: getattr(hero, what) - getattr(left, what) for what in ("gold", "health", "magic")}
    used_up = 3 * (len(hero.items) - len(left.items))
    return chances.win * won + chances.loss * lost + w.worth(hero, paid, -1) - used_up


def _attack_worth(world: World, seat: Seat, move: Move) -> float:
    """Expect the defender to answer as suits them best."""
    after = preview(world, move)
    rival = after.heroes[int(move.what)]
    answers = [after]
    if move.words[1] == STRENGTH and WILLS in battles_with(powers(world.box, rival), rival):
        answers.append(preview(after, RESIST))
    return min(_battle_worth(world, answer, seat) for answer in answers) - 0.3


def _score(world: World, seat: Seat, move: Move) -> float:
    box, hero = world.box, world.heroes[seat]
    if world.agenda[0].kind in ("declare", "defend"):
        return _battle_worth(world, preview(world, move), seat) + (0.01 if move == ACCEPT else 0)
    match move.verb:
        case "done":
            return 0
        case "attack":
            profit = _attack_worth(world, seat, move)
            return profit + 100 if profit > 0 else profit  # now or never: the space can wait
        case "fight":
            terrain = ring.SPACES[hero.space] if world.agenda[0].where < 0 else ""
            return w.fight_worth(powers(box, hero), hero, box[move.what], move.words[1], terrain)[0]
        case "take" | "buy" | "learn":
            card = box[move.what]
            return w.ARTIFACT if card.kind == "artifact" else w.offer_worth(box, hero, card) - 0.2
        case "sell":
            gold = w.worth(hero, {"gold": sale_price(box[move.what])})
            return 0.8 * gold - w.card_worth(box, hero, move.what) - 0.1
        case "repair":
            return w.card_worth(box, hero, move.what) - 1
        case "give" | "discard" | "damage":
            return -w.card_worth(box, hero, move.what) - 0.3 * box[move.what].price
        case "suffer":
            return w.worth(hero, {"health": 1}, -1) - 2 * _life_at_stake(hero)
        case "dream" | "train":
            guild = ring.GUILDS[ring.GUILD_WORDS.index(move.what)]
            member = move.verb == "train" and guild in ring.CHARACTERS[hero.character].guilds
            return (10 if member else 0) - ring.distance(hero.space, ring.SPACES.index(guild))
    cost, gain = trade(world, hero, move)
    kept = 0.0
    if move.verb == "use" and box[move.what].is_used_up:
        kept = 0.5 * box[move.what].price
    return w.worth(hero, gain) + 0.8 * w.worth(hero, cost, -1) - kept


def scores(view: View, moves: Sequence[Move]) -> list[float]:
    world = view.world
    assert view.seat is not None
    if view.drafting:  # the characters are evenly matched
        return [0.0] * len(moves)
    if world.agenda[0].kind == "move":
        return [score for score, _ in journeys(world, view.seat, moves)]
    return [_score(world, view.seat, move) for move in moves]


def expert(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) == 1:
        return moves[0]
    scored = scores(view, moves)
    best = max(scored)
    return rng.choice([move for move, n in zip(moves, scored, strict=True) if n > best - 1e-9])
