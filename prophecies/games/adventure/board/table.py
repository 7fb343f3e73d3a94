"""The whole table as HTML: the map, the choices, the character sheets and the cards in play."""

from functools import lru_cache

from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.theme import player
from prophecies.games.adventure.board.art import sign
from prophecies.games.adventure.board.controls import choices, place_heading
from prophecies.games.adventure.board.faces import amounts, cubes, face, odds_bar
from prophecies.games.adventure.board.facts import sides, told
from prophecies.games.adventure.board.map import face_up, ring_map
from prophecies.games.adventure.board.narration import highlighted
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.cards import Box
from prophecies.games.adventure.engine.odds import battle_odds, lives_left, odds, terms
from prophecies.games.adventure.engine.state import Fact, Hero, Ids, World
from prophecies.games.adventure.engine.view import View
from prophecies.games.adventure.engine.wording import battle_name
from prophecies.kit.board import Names, Scene

# In one column the sheets would push all else far down. A repaint would shut a <details>.
_FOLD = h("label.pp-btn.av-fold", h("input", type="checkbox"), "Show the sheets and the cards")


def board(view: View, scene: Scene) -> Html:
    world, names = view.world, tuple(scene.names)
    heroes, due = list(enumerate(world.heroes)), highlighted(world, scene)
    roster = (
        _line(seat, hero, names, seat == due, world.is_out(seat), seat in scene.bots)
        for seat, hero in heroes
    )
    outcome = _won(world) or _battle(world, names)
    dock = [outcome, choices(view, scene) if scene.dock is None else None]
    return h(
        "div.av",
        h(
            "div.av-top",
            ring_map(view, scene),
            h(
                "div.av-beside",
                h("div.av-roster", roster),
                h(
                    "div.av-dock",
                    scene.dock,
                    dock,
                    role="group",
                    aria_label="Choices",
                    data_group=True,
                ),
            ),
        ),
        bool(heroes) and _FOLD,
        h("div.av-sheets", (_sheet(world, seat, names, seat == due) for seat, _ in heroes)),
        h("div.av-lying", _in_play(world)),
    )


@lru_cache(maxsize=256)
def _line(seat: Seat, hero: Hero, names: tuple[str, ...], turn: bool, out: bool, bot: bool) -> Html:
    purse = {"health": hero.health, "magic": hero.magic, "gold": hero.gold}
    purse |= {"experience": hero.experience, "artifact": len(hero.artifacts)}
    who = h("span.av-who", player(seat, names), bot and h("em.pp-bot", "bot"))
    return h(f"div.s{seat}{flags(turn=turn, out=out)}", who, amounts(purse))


def _won(world: World) -> Content:
    """Show the item or Artifact that was just drawn. Its name alone does not say what it does."""
    won = (fact for fact in world.facts if fact.kind in ("loot", "artifact"))
    return [face(world.box[card]) for fact in won for card in fact.cards if not world.options]


def _battle(world: World, names: Names) -> Content:
    """Show how each side's number is made up, and the odds; after the roll, what they were."""
    box, battle, clash = world.box, world.battle, world.clash
    if battle:
        numbers = (
            h(
                "p",
                h("bdi", who),
                h("b", sum(n for _, n in parts)),
                h("small", " + ".join(f"{n} {what}" for what, n in parts)),
            )
            for side, who in enumerate(sides(battle, box, names))
            for parts in [terms(world, battle, side)]
        )
        lives = lives_left(world, battle)
        return [
            battle.creature and face(box[battle.creature]),
            h(
                "div.av-battle",
                h(
                    "b",
                    f"Battle of {battle_name(battle.kind)}",
                    lives > 1 and f": {lives} wins needed",
                ),
                numbers,
                not world.options and odds_bar(battle_odds(world, battle)),
            ),
        ]
    if clash and not world.options:
        return [
            clash.battle.creature and face(box[clash.battle.creature]),
            h(
                "div.av-battle.over",
                h("small.pp-soft", "The odds of that roll:"),
                odds_bar(odds(clash.totals[0] - clash.totals[1])),
            ),
        ]
    return None


def _sheet(world: World, seat: Seat, names: tuple[str, ...], turn: bool) -> Html:
    hero, diary = world.heroes[seat], world.diaries[seat]
    return h(
        f"div.av-sheet.s{seat}{flags(turn=turn)}",
        _vitals(seat, hero, names, world.is_out(seat)),
        _held(world.box, hero.artifacts + hero.items + hero.abilities, hero.damaged),
        bool(diary)
        and h(
            "div.av-diary",
            h("b", "This round: " if turn else "Last round: "),
            " ".join(_entry(fact, world.box, names) for fact in diary),
        ),
        role="group",
        aria_label=f"Character sheet of {names[seat]}",
    )


@lru_cache(maxsize=256)
def _entry(fact: Fact, box: Box, names: tuple[str, ...]) -> str:
    return str(told(fact, box, names))


@lru_cache(maxsize=256)
def _vitals(seat: Seat, hero: Hero, names: tuple[str, ...], out: bool) -> Html:
    character = ring.CHARACTERS[hero.character]
    lodging = ", lodging" if hero.lodged else ""
    status = "out of the game" if out else f"at {ring.place(hero.space)}{lodging}"
    return h(
        "div.av-vitals",
        h("p", player(seat, names), h("b", character.name)),
        h("small", f"{' and '.join(character.guilds)}; {status}"),
        h(
            "p",
            h("span", sign("health"), cubes("health", hero.health, hero.strength)),
            h("span", f"{hero.gold} gold ", sign("gold")),
        ),
        h(
            "p",
            h("span", sign("magic"), cubes("magic", hero.magic, hero.willpower)),
            h("span", f"{hero.experience} experience ", sign("experience")),
        ),
    )


@lru_cache(maxsize=256)
def _held(box: Box, cards: Ids, damaged: Ids) -> Html:
    return h("div.av-held", (face(box[card], damaged=card in damaged) for card in cards))


def _in_play(world: World) -> Content:
    """List every face-up card with its text, since a finger cannot hover over the map."""
    groups = [_group(world.box, *group) for group in face_up(world)]
    return bool(groups) and [h("h3", "Face up on the map"), groups]


@lru_cache(maxsize=512)
def _group(box: Box, name: str, space: int | None, cards: Ids) -> Html:
    plane = h("div.av-place", sign("artifact"), h("b", name))
    heading = plane if space is None else place_heading(space)
    return h("div", heading, (face(box[card], priced=True) for card in cards))
