"""The table as SVG: the ring with all that stands on it, the characters, and the cards in play."""

from prophecies.core.rules import Seat
from prophecies.core.words import counted, listed
from prophecies.drawing import svg
from prophecies.drawing.svg import GOLD, MARGIN, SOFT, Canvas, box, placed, tag
from prophecies.drawing.theme import SEAT_COLOURS
from prophecies.games.adventure.board.art import ASTRAL, CARDS, ROAD, point
from prophecies.games.adventure.board.faces import sign_of
from prophecies.games.adventure.board.facts import sides
from prophecies.games.adventure.board.map import caption, face_up, figures, short_name
from prophecies.games.adventure.board.narration import highlighted, moment, prompt
from prophecies.games.adventure.board.pictures import SCENES, SIGNS
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.cards import Card
from prophecies.games.adventure.engine.state import World
from prophecies.games.adventure.engine.view import View
from prophecies.games.adventure.engine.wording import battle_name, numbers
from prophecies.kit.board import Names, Scene

_WIDTH, _MAP = 800, 500
_UNIT = _MAP / 100
_BESIDE = _MAP + 2 * MARGIN
_ROOM = _WIDTH - _BESIDE - MARGIN
_SEA, _LAND = "#1a5876", "#2f6349"
_PURSE = {"health": "#ff8a78", "magic": "#8dbbff", "gold": GOLD, "experience": svg.GOOD}


def table(view: View, scene: Scene) -> str:
    canvas, world = Canvas(_WIDTH, scene.names), view.world
    top = y = canvas.heading(moment(view).label, "" if scene.asked else prompt(view, scene))
    if view.drafting:
        return canvas.svg(_draft(canvas, view, top) + 4)
    _Map(canvas, world, scene.names, top).draw()
    for seat in range(world.players):
        y = _sheet(canvas, world, seat, y, seat == highlighted(world, scene)) + 6
    y = max(y, top + _MAP + 6)
    if lying := _face_up(world):
        y = canvas.paragraph(f"Face up. {lying}", MARGIN, y, _WIDTH - 2 * MARGIN, 12, SOFT)
    return canvas.svg(y + 8)


def _draft(canvas: Canvas, view: View, y: float) -> float:
    for seat, hand in view.hands.items():
        canvas.player(seat, MARGIN, y + 24, 140)
        for n, card in enumerate(hand):
            x, character = 160 + 316 * n, ring.CHARACTERS.get(card)
            canvas.add(box(x, y, 308, 64, svg.PANEL, 8))
            if not character:
                canvas.text("An unseen character", x + 16, y + 37, 14, SOFT)
                continue
            canvas.stamp(SCENES[character.guilds[0]], x + 6, y + 6, 52 / 64)
            passed = " (passed on)" if view.passed[seat] == card else ""
            canvas.text(character.name + passed, x + 68, y + 22, 17, GOLD, bold=True, serif=True)
            might = f"strength {character.strength}, willpower {character.willpower}"
            canvas.text(might, x + 68, y + 39)
            canvas.text(" · ".join(character.guilds), x + 68, y + 55, 12, SOFT)
        y += 72
    return y


def _named(card: Card) -> str:
    return f"{card.name} ({numbers(card)})" if numbers(card) else card.name


def _face_up(world: World) -> str:
    return " ".join(
        f"{where}: {listed(_named(world.box[card]) for card in cards)}."
        for where, _, cards in face_up(world)
    )


def _sheet(canvas: Canvas, world: World, seat: Seat, y: float, turn: bool) -> float:
    hero, x = world.heroes[seat], _BESIDE + 8
    canvas.player(seat, x, y + 7, _ROOM - 110)
    character = ring.CHARACTERS[hero.character].name
    canvas.text(character, x + _ROOM - 16, y + 20, 15, GOLD, anchor="end", serif=True)
    amounts = (f"{hero.health}/{hero.strength}", f"{hero.magic}/{hero.willpower}")
    for n, (what, amount) in enumerate(
        zip(_PURSE, (*amounts, hero.gold, hero.experience), strict=True)
    ):
        canvas.stamp(placed(SIGNS[what], 0, 0, 0.55, fill=_PURSE[what]), x + 64 * n, y + 30)
        canvas.text(amount, x + 64 * n + 17, y + 41)
    status = "Out of the game." if world.is_out(seat) else f"At {ring.place(hero.space)}."
    held = (
        world.box[card].name + (" (damaged)" if card in hero.damaged else "")
        for card in hero.items + hero.abilities
    )
    status += f" Has {cards}." if (cards := listed(held)) else ""
    end = canvas.paragraph(status, x, y + 47, _ROOM - 16, 11, SOFT)
    if hero.artifacts:
        won = listed(world.box[card].name for card in hero.artifacts)
        words = f"{counted(len(hero.artifacts), 'Artifact')}: {won}."
        end = canvas.paragraph(words, x, end, _ROOM - 16, 11, "#ff9ff3")
    outline = SEAT_COLOURS[seat] if turn else None
    panel = box(_BESIDE, y, _ROOM, end + 5 - y, svg.PANEL, 8, stroke=outline, stroke_width=2)
    canvas.beneath(panel)
    return end + 5


class _Map:
    def __init__(self, canvas: Canvas, world: World, names: Names, top: float) -> None:
        self.canvas, self.world, self.names, self.top = canvas, world, names, top

    def _at(self, space: float, radius: float) -> tuple[int, int]:
        x, y = point(space, radius)
        return round(MARGIN + x * _UNIT), round(self.top + y * _UNIT)

    def _sign(self, name: str, x: float, y: float, ink: str, ground: str = "") -> None:
        disc = tag("circle", r=9, fill=ground, stroke="#fff") if ground else ""
        self.canvas.stamp(disc + placed(SIGNS[name], -6, -6, 0.5, fill=ink), x, y)

    def draw(self) -> None:
        x, y = self._at(0, 0)
        self.canvas.add(
            box(MARGIN, self.top, _MAP, _MAP, "#1e185a", 12, stroke=svg.BRASS, stroke_width=2),
            tag("circle", cx=x, cy=y, r=46 * _UNIT, fill=_SEA),
            tag("circle", cx=x, cy=y, r=42 * _UNIT, fill=_LAND, stroke="#d9c48a", stroke_width=3),
            tag(
                "circle", cx=x, cy=y, r=ROAD * _UNIT, fill="none", stroke="#d9bd7c", stroke_width=8
            ),
            tag("circle", cx=x, cy=y, r=17 * _UNIT, fill="#0f2430", stroke=svg.BRASS),
        )
        for space in range(ring.SIZE):
            self._space(space)
            self._lying(space)
        for number in range(len(ring.PLANES)):
            self._plane(number)
        self._figures()
        title, words = self._centre()
        lines = svg.wrapped(words, 12, 140)[:6]
        y -= 7 * len(lines) - 4
        self.canvas.text(title, x, y, 17, GOLD, anchor="middle", bold=True, serif=True, room=170)
        for n, line in enumerate(lines):
            self.canvas.text(line, x, y + 18 + 14 * n, 12, anchor="middle")

    def _space(self, space: int) -> None:
        canvas, name, (x, y) = self.canvas, ring.SPACES[space], self._at(space, ROAD)
        rim = svg.BRASS if name in ring.GUILDS else "#2a2115"
        frame = box(0, 0, 64, 64, "none", 6, stroke=rim, stroke_width=5)
        canvas.stamp(placed(SCENES[name] + frame, -20, -20, 40 / 64), x, y)
        label = short_name(space)
        width = round(svg.width_of(label, 11)) + 8
        canvas.add(box(x - width / 2, y + 13, width, 13, svg.DARK))
        canvas.text(label, x, y + 23, 11, "#fff1c9", anchor="middle")
        if space in ring.PORTS:
            self._sign("port", x - 19, y - 18, "#fff", "#14608f")
        if space in ring.GATES:
            self._sign("gate", x + 19, y - 18, "#fff", "#6d35b8")
        if self.world.spots[space].artifacts:
            self._sign("artifact", x, y - 20, "#ff9ff3", svg.DARK)

    def _lying(self, space: int) -> None:
        spot = self.world.spots[space]
        cards = [self.world.box[card] for card in spot.cards]
        chips = [(sign_of(card), _might(card)) for card in cards]
        if cards and ring.SPACES[space] not in ring.TERRAINS:
            chips = [("ability" if cards[0].guild else "gear", f"×{len(cards)}")]
        chips += [("", "?")] * len(spot.hidden)
        for (sign, words), radius in zip(chips, CARDS, strict=False):
            x, y = self._at(space, radius)
            self.canvas.stamp(box(-13, -14, 26, 28, "#f6ecd3" if sign else "#7b2f3a", 4), x, y)
            if sign:
                self._sign(sign, x, y - 5 if words else y, "#2b2140")
                self.canvas.text(words, x, y + 11, 11, "#2b2140", anchor="middle", bold=True)
            else:
                self.canvas.text(words, x, y + 5, 14, GOLD, anchor="middle", bold=True)

    def _plane(self, number: int) -> None:
        plane, (x, y) = self.world.planes[number], self._at(ring.PLANES[number], ASTRAL)
        is_won = plane.beaten == 2
        rim = "#55527a" if is_won else "#c77bf0"
        self.canvas.stamp(tag("circle", r=22, fill="#1a0f3f", stroke=rim, stroke_width=3), x, y)
        if not is_won:
            self._sign("artifact", x, y - 7, "#ff9ff3")
        words = "won" if is_won else f"{2 - plane.beaten} left"
        self.canvas.text(words, x, y + (4 if is_won else 12), 11, "#fff1c9", anchor="middle")

    def _figures(self) -> None:
        for seat, space, company in figures(self.world):
            x, y = self._at(space, ROAD)
            self.canvas.cube(seat, x + 22 * company.index(seat) - 11 * len(company), y - 11, 22)

    def _centre(self) -> tuple[str, str]:
        world, names = self.world, self.names
        if world.winner is not None:
            return names[world.winner], "wins"
        if battle := world.clash.battle if world.clash else world.battle:
            both = list(sides(battle, world.box, names))
            if world.clash:
                both = list(map("{} {}+{}".format, both, world.clash.totals, world.clash.dice))
            return f"Battle of {battle_name(battle.kind)}", " against ".join(both)
        return caption(world)


def _might(card: Card) -> str:
    """Strength and willpower, with a dash for one that a creature lacks."""
    return f"{card.strength or '–'}/{card.willpower or '–'}" if numbers(card) else ""
