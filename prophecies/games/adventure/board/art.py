"""The map's picture and geometry, and the style sheet that carries every drawing once."""

import math
from functools import cache
from random import Random

from prophecies.drawing.html import Html, h
from prophecies.drawing.theme import css_image, game_css
from prophecies.games.adventure.board.pictures import SCENES, SIGNS, peak, pine
from prophecies.games.adventure.engine import ring

ROAD, ASTRAL, CARDS = 35.6, 47.0, (26.9, 21.1)  # radii, in hundredths of the map's width


def point(space: float, radius: float) -> tuple[float, float]:
    """Return where something lies. The Magic Tower is at the top, and numbers rise clockwise."""
    angle = (space - ring.SIZE // 2) * math.tau / ring.SIZE
    return round(50 + radius * math.sin(angle), 1), round(52.8 - radius * math.cos(angle), 1)


@cache
def at(space: int, radius: float) -> str:
    return "left:{}%;top:{}%".format(*point(space, radius))


def _outline(radius: float, rough: float, seed: int) -> str:
    rng = Random(seed)
    corners = [point(n / 3, radius + rng.uniform(-rough, rough)) for n in range(3 * ring.SIZE)]
    middles = [
        f"{(x + a) / 2:.1f} {(y + b) / 2:.1f}"
        for (x, y), (a, b) in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    curves = (f"Q{x} {y} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}z"


def _island() -> str:
    rng = Random(7)
    stars = "".join(
        f"<circle cx='{rng.uniform(0, 100):.1f}' cy='{rng.uniform(0, 100):.1f}' "
        f"r='{rng.uniform(0.06, 0.24):.2f}'/>"
        for _ in range(130)
    )
    paths = "".join(
        "M{} {}Q{} {} {} {}".format(*point(n + way, ROAD), *point(n + way, 47), *point(n, ASTRAL))
        for n in ring.PLANES
        for way in (-1, 1)
    )
    ships = "".join(
        "<g transform='translate({} {})'><path fill='#7a4b28' d='M-1.9 .6h3.8l-.8 1.1h-2.2z'/>"
        "<path fill='#fff3d6' d='M0-2.3l1.7 2.6H0zM-.3-1.6V.3h-1.3z'/></g>".format(
            *point(port - 0.3 if port + 1 in ring.PLANES else port + 0.3, 44.6)
        )
        for port in ring.PORTS
    )
    scenery = "".join(
        (peak(x, y + 1, 0.1) if ring.SPACES[space] == ring.MOUNTAINS else pine(x, y + 1, 0.12))
        for space, name in enumerate(ring.SPACES)
        if name in (ring.FOREST, ring.MOUNTAINS, ring.CAMP)
        for shift, radius in ((-0.5, 30), (0.5, 29), (0.45, 24), (-0.45, 25.5), (0.5, 40), (0, 22))
        for x, y in [point(space + shift, radius)]
    )
    circle = "<circle cx='50' cy='52.8' r='{}' {}/>".format
    road = "fill='none' stroke='{}' stroke-width='{}'".format
    return (
        "<radialGradient id='s'><stop offset='.8' stop-color='#1f6f86'/>"
        "<stop offset='.9' stop-color='#174d70'/><stop offset='1' stop-color='#1a1850' "
        "stop-opacity='0'/></radialGradient><radialGradient id='l'><stop offset='.3' "
        "stop-color='#173f3c'/><stop offset='1' stop-color='#3c7350'/></radialGradient>"
        f"<g fill='#e9e2ff' opacity='.7'>{stars}</g>"
        + circle(52, "fill='url(#s)'")
        + f"<path d='{_outline(44.2, 0.8, 1)}' fill='none' stroke='#9fe0ee40' stroke-width='.25'/>"
        f"<path d='{_outline(42.2, 1.1, 1)}' fill='url(#l)' stroke='#d9c48a' stroke-width='.7'/>"
        + scenery
        + circle(ROAD, road("#2a2115", 2.4))
        + circle(ROAD, road("#d9bd7c", 1.7))
        + circle(17.4, "fill='#0f2430' stroke='#b9964a' stroke-width='.3'")
        + circle(16.5, road("#b9964a80", 0.5) + " stroke-dasharray='.2 1.095'")
        + f"<path d='{paths}' {road('#e2c6ff', 0.55)} stroke-linecap='round' "
        f"stroke-dasharray='.1 1.1'/>{ships}"
    )


@cache
def css() -> str:
    return "".join(
        [
            game_css(__file__),
            *(f".av-i.{name}{{--sign:{css_image(24, shape)}}}" for name, shape in SIGNS.items()),
            *(f".av-{ring.slug(n)}{{--scene:{css_image(64, art)}}}" for n, art in SCENES.items()),
            f".av-map{{--island:{css_image(100, _island())}}}",
        ]
    )


@cache
def sign(name: str) -> Html:
    return h(f"i.av-i.{name}", aria_hidden="true")


def scene(place: str) -> Html:
    return h(f"i.av-scene.av-{ring.slug(place)}", aria_hidden="true")


def cover() -> Html:
    return h("div.av-cover", map(scene, ring.GUILDS), aria_hidden="true")
