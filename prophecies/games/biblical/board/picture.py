"""The table as SVG: a row of Prophets for each player, and the hands that the view shows."""

from prophecies.core.rules import Seat
from prophecies.core.words import counted
from prophecies.drawing import svg
from prophecies.drawing.svg import GOLD, MARGIN, SOFT, Canvas, box, tag
from prophecies.drawing.theme import SEAT_COLOURS
from prophecies.games.biblical.board import art
from prophecies.games.biblical.board.narration import moment, prompt
from prophecies.games.biblical.board.table import conditions_of
from prophecies.games.biblical.engine.cards import Card
from prophecies.games.biblical.engine.tableau import Prophet
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Scene

_WIDTH, _LEFT, _TILE, _ACROSS, _LINE = 760, 164, 192, 3, 23


def table(view: View, scene: Scene) -> str:
    canvas = Canvas(_WIDTH, scene.names)
    top = canvas.heading(moment(view).label, "" if scene.asked else prompt(view, scene))
    players, discards = view.table.players, view.table.discards
    shelves = [_shelves(view, scene, seat) for seat in range(players)]
    heights = [max(68, 6 + sum(height for _, height in own)) for own in shelves]
    canvas.felt(top, sum(heights) + 6 * players + 32)
    piles = f"{view.table.pile} to draw · {len(discards)} discarded"
    piles += f", with {discards[-1]} on top" if discards else ""
    canvas.text(piles, _WIDTH / 2, top + 20, 13, "#d5ecec", anchor="middle", room=_WIDTH - 60)
    y = top + 30
    for seat, height in enumerate(heights):
        _row(canvas, view, scene, seat, y, height)
        y += height + 6
    y += 4
    for seat in view.hands if scene.dock is None else ():
        y = _hand(canvas, view, seat, y)
    return canvas.svg(y + MARGIN)


def _shelves(view: View, scene: Scene, seat: Seat) -> list[tuple[list[Prophet], int]]:
    """Break a seat's Prophets into lines, each with its height."""
    own = list(view.table.held_by(seat))
    shelves = [own[n : n + _ACROSS] for n in range(0, len(own), _ACROSS)]
    return [
        (shelf, 44 + _LINE * max(len(_chips(view, scene, prophet)) for prophet in shelf))
        for shelf in shelves
    ]


def _chips(view: View, scene: Scene, prophet: Prophet) -> list[tuple[Card, str]]:
    attached = ((card, view.deck.pair_of[card].topic) for card in prophet.attached)
    return [*conditions_of(prophet, scene.names), *attached]


def _row(canvas: Canvas, view: View, scene: Scene, seat: Seat, y: float, height: float) -> None:
    now, x = view.table, MARGIN + 8
    outline = SEAT_COLOURS[seat] if now.is_due(seat) else None
    canvas.add(box(x, y, _WIDTH - 2 * x, height, "#123c44", 8, stroke=outline, stroke_width=2))
    canvas.player(seat, x + 8, y + 8, _LEFT - x - 12)
    step = min(16, 128 / now.target)
    for n in range(now.target):
        lit = GOLD if n < now.scores[seat] else "none"
        canvas.stamp(tag("circle", r=step * 0.38, fill=lit, stroke=GOLD), x + 15 + n * step, y + 37)
    status = f"{now.scores[seat]} of {now.target} · {counted(len(now.backs[seat]), 'card')}"
    canvas.text(status, x + 8, y + 59, 12, SOFT)
    for shelf, tall in _shelves(view, scene, seat):
        for n, prophet in enumerate(shelf):
            _prophet(canvas, view, scene, prophet, _LEFT + n * _TILE, y + 6, tall - 6)
        y += tall


def _prophet(
    canvas: Canvas, view: View, scene: Scene, prophet: Prophet, x: float, y: float, height: float
) -> None:
    hue, drawing = art.hue_and_emblem(view.deck, prophet.name)
    canvas.add(box(x, y, _TILE - 6, height, hue, 7, stroke=svg.BRASS))
    canvas.stamp(art.drawn_in(drawing, "#fff3c9"), x + 6, y + 4, 0.6)
    canvas.text(prophet.name, x + 42, y + 25, 17, bold=True, serif=True, room=_TILE - 52)
    for n, (card, label) in enumerate(_chips(view, scene, prophet)):
        _chip(canvas, view, card, label, x + 4, y + 37 + n * _LINE, _TILE - 14)


def _chip(
    canvas: Canvas, view: View, card: Card, label: str, x: float, y: float, width: float
) -> None:
    """Draw a card as one line: its colour, its words, and P or F for a passage."""
    hue = art.hue_and_emblem(view.deck, card)[0]
    if pair := view.deck.pair_of.get(card):
        canvas.stamp(box(0, 0, width, 20, svg.PAPER, 4) + box(2, 2, 16, 16, hue, 3), x, y)
        letter = art.LETTERS[pair.side(card)]
        canvas.text(letter, x + 10, y + 14, 11, "#fff", anchor="middle", bold=True)
        canvas.text(label, x + 22, y + 14, 12, svg.DARK, room=width - 25)
    else:
        canvas.stamp(box(0, 0, width, 20, hue, 4, stroke="#fff", stroke_opacity=0.5), x, y)
        canvas.text(label, x + 7, y + 14, 12, "#fff", bold=True, room=width - 10)


def _hand(canvas: Canvas, view: View, seat: Seat, y: float) -> float:
    cards, deck = view.hands[seat], view.deck
    if not cards:
        return y
    canvas.player(seat, MARGIN + 4, y + 10, _LEFT - MARGIN - 10)
    known = sorted(filter(None, cards), key=deck.cards.index)
    for n, card in enumerate(known):
        row, column = divmod(n, _ACROSS)
        x, top = _LEFT + column * _TILE, y + 8 + row * _LINE
        prophet = deck.prophet_of.get(card, card)
        label = card if card.startswith(prophet) else f"{card} ({prophet})"
        _chip(canvas, view, card, label, x, top, _TILE - 6)
        if card in (view.filled_in or {}).get(seat, ()):
            canvas.stamp(svg.guessed(_TILE - 6, 20), x, top)
    row, column = divmod(len(known), _ACROSS)
    if None not in cards:
        return y + 8 + (row + 1 if column else row) * _LINE
    unknown = counted(cards.count(None), "unknown card")
    canvas.text(unknown, _LEFT + column * _TILE + 4, y + 22 + row * _LINE, 12, SOFT)
    return y + 8 + (row + 1) * _LINE
