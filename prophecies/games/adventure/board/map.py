"""The ring as a map: spaces, the cards and figures on them, the Planes, and the dice."""

from collections.abc import Iterator
from functools import lru_cache

from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, flags, h, pick
from prophecies.drawing.theme import cube, initials
from prophecies.games.adventure.board.art import ASTRAL, CARDS, ROAD, at, sign
from prophecies.games.adventure.board.controls import OFFERS, ways
from prophecies.games.adventure.board.faces import amounts, die, in_words, might, sign_of
from prophecies.games.adventure.board.facts import sides
from prophecies.games.adventure.board.narration import highlighted
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.cards import Box, Goods
from prophecies.games.adventure.engine.state import Clash, Ids, Plane, Spot, World
from prophecies.games.adventure.engine.view import View
from prophecies.games.adventure.engine.wording import battle_name, goods
from prophecies.kit.board import Names, Scene

_SHORT = {
    ring.WILDERNESS: "Wilderness",
    ring.THIEVES: "Thieves",
    ring.CAMP: "Camp",
    ring.TOWER: "Tower",
}
_OUTCOMES = {"won": "Won", "lost": "Lost", "drawn": "Drawn"}
_WAYS_OUT = [h("span", sign(way), way) for way in ("port", "gate")]
_COLOURS = [h("span", h("b.av-strength"), "strength"), h("span", h("b.av-will"), "willpower")]


def ring_map(view: View, scene: Scene) -> Html:
    world = view.world
    reach = ways(view) if scene.active else {}
    offered = {move.what: str(move) for move in view.moves if move.verb in ("plane", "dream")}
    spaces = (
        _lit(world, space, reach[space][0][1], scene)
        if space in reach
        else _space(world.box, space, spot)
        for space, spot in enumerate(world.spots)
    )
    planes = (
        _plane(world.box, n, plane, offered.get(ring.GUILD_WORDS[n], "") if scene.active else "")
        for n, plane in enumerate(world.planes)
    )
    return h(
        f"div.av-map{flags(choosing=reach)}",
        h("div.av-legend", _WAYS_OUT, aria_hidden="true"),
        h("div.av-legend.right", _COLOURS, aria_hidden="true"),
        h("div", spaces, data_group=True),
        h("div", (_lying(world.box, *item) for item in enumerate(world.spots)), aria_hidden="true"),
        h("div", planes),
        h("div", _figures(world, scene)),
        h("div.av-centre", _centre(view, scene.names)),
        role="group",
        aria_label="Map",
    )


def _about(box: Box, space: int, spot: Spot) -> str:
    name = ring.SPACES[space]
    marks = (", port" if space in ring.PORTS else "") + (", gate" if space in ring.GATES else "")
    lines = [f"{name} {space}{marks}. {OFFERS.get(name, '')}".strip()]
    lines += (in_words(box[card]) for card in spot.face_up)
    if spot.hidden:
        lines.append(f"{counted(len(spot.hidden), 'card')} face down.")
    return "\n".join(lines)


def short_name(space: int) -> str:
    name = ring.SPACES[space]
    return str(space) if name in ring.TERRAINS else _SHORT.get(name, name)


def _medallion(space: int, spot: Spot) -> Content:
    return [
        h("b", short_name(space)),
        space in ring.PORTS and h("span.av-port", sign("port")),
        space in ring.GATES and h("span.av-gate", sign("gate")),
        bool(spot.artifacts) and h("span.av-dropped", sign("artifact")),
    ]


def _look(space: int) -> str:
    name = ring.SPACES[space]
    return f"av-space.av-{ring.slug(name)}{flags(guild=name in ring.GUILDS)}"


@lru_cache(maxsize=1024)
def _space(box: Box, space: int, spot: Spot) -> Html:
    about = _about(box, space, spot)
    content, style = _medallion(space, spot), at(space, ROAD)
    return h(f"div.{_look(space)}", content, style=style, role="img", title=about)


def _lit(world: World, space: int, cost: Goods, scene: Scene) -> Html:
    spot, here = world.spots[space], space == world.heroes[world.seat].space
    about, name = _about(world.box, space, spot), f"space:{space}"
    occupied = cost and any(hero.space == space for hero in world.heroes)
    return pick(
        f"{_look(space)}.lit{flags(chosen=name in scene.picks, occupied=occupied)}",
        name,
        _medallion(space, spot),
        h(
            f"span.av-fare{flags(free=not cost)}",
            amounts(cost) if cost else "stay" if here else "free",
        ),
        style=at(space, ROAD),
        title=about,
        aria_label=f"{'Stay' if here else 'Go'}, {goods(cost) or 'free'}: {about}",
        data_focus=here and not scene.picks,
    )


@lru_cache(maxsize=1024)
def _lying(box: Box, space: int, spot: Spot) -> Html:
    cards, about = [box[card] for card in spot.cards], _about(box, space, spot)
    chips: list[tuple[str, Content]] = [
        (card.kind, [sign(sign_of(card)), h("span", might(card))]) for card in cards
    ]
    if cards and ring.SPACES[space] not in ring.TERRAINS:
        mark = sign("ability" if cards[0].guild else "gear")
        chips = [(cards[0].kind, [mark, h("b", len(cards))])]
    chips += [("back", "?")] * len(spot.hidden)
    return h(
        "div",
        (
            h(f"span.av-chip.{look}", content, style=at(space, radius), title=about)
            for (look, content), radius in zip(chips, CARDS, strict=False)
        ),
    )


@lru_cache(maxsize=256)
def _plane(box: Box, number: int, plane: Plane, move: str) -> Html:
    def guardian(rank: int) -> Html:
        if rank < plane.beaten:
            return h("span.beaten", "✓")
        return h("span", might(box[plane.cards[rank]]) if rank < len(plane.cards) else "?")

    left = [in_words(box[card]) for card in plane.face_up]
    state = f"{counted(2 - plane.beaten, 'Guardian')} left" if plane.beaten < 2 else "Artifact won"
    about = "\n".join([f"The {ring.GUILDS[number]} Plane: {state}.", *left])
    content = plane.beaten < 2 and [sign("artifact"), guardian(0), guardian(1)]
    style = at(ring.PLANES[number], ASTRAL)
    if move:
        return pick("av-plane.lit", move, content, style=style, title=about, aria_label=about)
    look = f"div.av-plane{flags(won=plane.beaten == 2)}"
    return h(look, content, style=style, role="img", title=about)


def face_up(world: World) -> list[tuple[str, int | None, Ids]]:
    """List what lies open, by Plane and then by space, with the place's name and its number."""
    planes = [(f"{ring.GUILDS[n]} Plane", None, p.face_up) for n, p in enumerate(world.planes)]
    spaces = [(ring.space_name(n), n, spot.face_up) for n, spot in enumerate(world.spots)]
    return [group for group in (*planes, *spaces) if group[2]]


def figures(world: World) -> Iterator[tuple[Seat, int, list[Seat]]]:
    """Give each figure that is still in the game its space, and all who stand there."""
    spaces = {seat: hero.space for seat, hero in enumerate(world.heroes) if not world.is_out(seat)}
    for seat, space in spaces.items():
        yield seat, space, [other for other in spaces if spaces[other] == space]


def _figures(world: World, scene: Scene) -> Iterator[Html]:
    marks, due = initials(scene.names), highlighted(world, scene)
    for seat, space, company in figures(world):
        shift = company.index(seat) - (len(company) - 1) / 2
        # A small map has room for two on a space, so there a crowd is one figure and a count.
        is_crowd, front = len(company) > 2, due if due in company else company[0]
        yield h(
            f"div.av-figure.s{seat}{flags(turn=seat == due, crowd=is_crowd, front=seat == front)}",
            marks[seat],
            style=f"{at(space, ROAD)};--shift:{shift}",
            data_fly=f"figure{seat}",
            role="img",
            aria_label=f"{scene.names[seat]} at {ring.place(space)}",
        )
        if is_crowd and seat == front:
            yield h("div.av-figure.more", f"+{len(company) - 1}", style=at(space, ROAD))


def _centre(view: View, names: Names) -> Content:
    world = view.world
    if world.winner is not None:
        won = (sign("artifact") for _ in world.heroes[world.winner].artifacts)
        return [h("span.av-won", won), h("b", h("bdi", names[world.winner])), "wins"]
    if world.clash:
        return _dice(world, world.clash, names)
    title, words = caption(world)
    above = h("em", "Chance") if world.chance else not world.final and sign("artifact")
    return [above, h("b", title), h("small", words)]


def caption(world: World) -> tuple[str, str]:
    """Give the words in the middle of the ring, where no battle or winner takes their place."""
    if world.final:
        return "The final battle", "Each battle’s loser gives up an Artifact."
    if world.chance:
        return ring.CHANCE[world.chance][:2]
    return "Prophecy", f"Win {counted(world.target, 'Artifact')}"


def _dice(world: World, clash: Clash, names: Names) -> Html:
    battle = clash.battle
    both = sides(battle, world.box, names)

    marks = [cube(seat, initials(names)[seat]) for seat in (battle.seat, battle.rival)]
    if battle.creature:
        marks[1] = sign(sign_of(world.box[battle.creature]))
    rolls = (
        [
            h("span", badge, role="img", title=who),
            die(face),
            h("span", f"{total}+{face}=", h("b", total + face)),
        ]
        for who, badge, total, face in zip(both, marks, clash.totals, clash.dice, strict=True)
    )
    return h(
        f"div.av-clash.{clash.outcome}",
        h("em", battle_name(battle.kind)),
        h("span", rolls),
        h("b", "A life taken" if world.battle else _OUTCOMES[clash.outcome]),
        data_id=f"{both[1]}{battle.wins}{clash.totals}{clash.dice}",  # a new roll tumbles afresh
    )
