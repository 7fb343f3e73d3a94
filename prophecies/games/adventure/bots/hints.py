"""The expert's choices, each with facts that the player can check on the table."""

from prophecies.core.messages import Words, paragraph
from prophecies.core.words import counted, listed
from prophecies.games.adventure.board.faces import odds_words, percent
from prophecies.games.adventure.board.labels import label
from prophecies.games.adventure.bots.expert import journeys, scores
from prophecies.games.adventure.bots.worth import best_try, plane_odds
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.actions import destination
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import battles_with, powers
from prophecies.games.adventure.engine.state import Hero, World
from prophecies.games.adventure.engine.view import View
from prophecies.games.adventure.engine.wording import goods
from prophecies.kit.board import Names
from prophecies.kit.rated import RatedMove

_NEAR = 0.5  # in the expert's own measure, which is about a gold


def hints(view: View, names: Names) -> list[RatedMove[Move]]:
    moves = view.moves
    if not moves or view.seat is None:
        return []
    if view.drafting:
        return [_keeping(view, move) for move in moves]
    world = view.world
    outlooks: dict[Move, Words] = dict.fromkeys(moves, "")
    if world.agenda[0].kind == "move":
        for move, (_, goal) in zip(moves, journeys(world, view.seat, moves), strict=True):
            outlooks[move] = _outlook(world, world.heroes[view.seat], move, goal)
    ranked = sorted(zip(scores(view, moves), moves, strict=True), key=lambda found: -found[0])
    return [
        _hint(view, move, names, outlooks[move], score >= ranked[0][0] - _NEAR)
        for score, move in ranked
    ]


def say(view: View, move: Move, names: Names) -> str:
    """Name a move as its button does."""
    if view.drafting:
        return f"Keep the {_kept(view, move).name}"
    title = label(view.world, move, names).title
    return f"{title} with {view.world.box[move.what].name}" if move.verb == "fight" else title


def _kept(view: View, move: Move) -> ring.Character:
    return ring.CHARACTERS[next(other.what for other in view.moves if other != move)]


def _keeping(view: View, move: Move) -> RatedMove[Move]:
    name, strength, willpower, guilds = _kept(view, move)
    rest = f"{strength}, willpower {willpower}, {listed(guilds)}."
    return RatedMove(move, f"Keep the {name}: strength {rest}", beside=f"Strength {rest}")


def _hint(view: View, move: Move, names: Names, outlook: Words, right: bool) -> RatedMove[Move]:
    name, (_, detail, cost, odds) = say(view, move, names), label(view.world, move, names)
    named = f"{name}, for {goods(cost)}." if cost else f"{name}."
    more = detail, f"You {odds_words(odds)}." if odds else "", outlook
    beside = paragraph(f"For {goods(cost)}." if cost else "", *more)
    return RatedMove(move, str(paragraph(named, *more)), right=right, beside=str(beside))


def _found(world: World, hero: Hero, space: int) -> str:
    own, spot = powers(world.box, hero), world.spots[space]
    things = []
    for card in map(world.box.__getitem__, spot.artifacts + spot.cards):
        if card.kind == "creature":
            kinds = battles_with(own, hero, card)
            tries = (best_try(own, hero, card, k, ring.SPACES[space], False)[0] for k in kinds)
            best = max(tries)
            things.append(f"{card.name} (you win {percent(best.wins, best.rolls)} as you are now)")
        else:
            things.append(card.name)
    if spot.hidden:
        things.append(counted(len(spot.hidden), "face-down card"))
    name = ring.SPACES[space]
    if name in (ring.MONASTERY, ring.CAMP, ring.VILLAGE) and hero.health < hero.strength:
        things.append(f"healing (you have {hero.health} of {hero.strength} health)")
    if name in (ring.WILDERNESS, ring.TOWER, ring.VILLAGE) and hero.magic < hero.willpower:
        things.append(f"magic (you have {hero.magic} of {hero.willpower})")
    return listed(things)


def _outlook(world: World, hero: Hero, move: Move, goal: int) -> Words:
    if move.verb == "plane":
        plane = ring.PLANE_FROM[hero.space]
        past, win, _ = plane_odds(world, powers(world.box, hero), hero, plane)
        lesser = "" if world.planes[plane].beaten else f" and {past:.0%} for the Lesser Guardian"
        return f"About {win:.0%} for the Artifact{lesser}, over the Guardians that it may hold."
    end = destination(hero, move)
    said = f"There: {found}." if (found := _found(world, hero, end)) else ""
    if goal in ring.PLANE_FROM and world.planes[plane := ring.PLANE_FROM[goal]].beaten < 2:
        win = plane_odds(world, powers(world.box, hero), hero, plane)[1]
        if win >= 0.1:
            return paragraph(
                said, f"Then {ring.plane_name(plane)}: about {win:.0%} for its Artifact."
            )
    if goal != end and (found := _found(world, hero, goal)):
        return paragraph(said, f"Then on to {ring.place(goal)}: {found}.")
    return said
