"""The table, the hand and the cubes as SVG, laid out as the HTML board is."""

from collections import Counter
from math import ceil

from prophecies.core.messages import Message, Words, all_of, paragraph, place_label
from prophecies.core.rules import Seat
from prophecies.drawing import svg
from prophecies.drawing.svg import GOLD, MARGIN, SOFT, Canvas, box
from prophecies.drawing.theme import SEAT_COLOURS
from prophecies.games.seven.board.art import SUITS, card_words
from prophecies.games.seven.board.controls import to_place
from prophecies.games.seven.board.narration import (
    house_rules,
    moment,
    points_said,
    prompt,
    seat_status,
)
from prophecies.games.seven.board.pieces import LARGE, SMALL, future_card, large_card, small_card
from prophecies.games.seven.board.table import FUTURE, LEADS, TRICK, YOU, shown_cubes, track_spaces
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Scene

_WIDTH, _HEAD, _ROW, _COLUMN, _SEAT = 760, 72, 58, 52, 94
_TRICKS_X, _TRACK_X = 148, 676
_ON_FELT, _SHADE, _PROPHECY = "#d5ecec", "#123c44", "#2e245e"


def table(view: View, scene: Scene) -> str:
    canvas = Canvas(_WIDTH, scene.names)
    top = canvas.heading(moment(view).label, "" if scene.asked else prompt(view, scene))
    height = _HEAD + view.players * _ROW + 6
    canvas.felt(top, height)
    canvas.text(TRICK, _TRICKS_X - 10, top + 18, 12, _ON_FELT, anchor="end")
    canvas.text(FUTURE, _TRICKS_X - 10, top + 51, 17, _ON_FELT, anchor="end", serif=True, room=120)
    for place in range(1, view.players + 1):
        _prophecy(canvas, view, scene, place, MARGIN + 8, top + _HEAD + (place - 1) * _ROW)
    for trick in range(TRICKS):
        _column(canvas, view, trick, top)
    _track(canvas, view, top + 8, height - 16)
    y = top + height + 10
    if rules := house_rules(view):
        canvas.text(rules, _WIDTH / 2, y + 8, 13, GOLD, anchor="middle")
        y += 18
    for seat in range(view.players):
        _seat(canvas, view, scene, seat, y)
    y += _SEAT
    if scene.dock is not None:
        return canvas.svg(y + MARGIN)
    if view.own_cards:
        y = _own_hand(canvas, view, scene, y + 4)
    return canvas.svg(_open_hands(canvas, view, scene, y) + MARGIN, _hands_in_words(view, scene))


def hand(view: View, scene: Scene, status: Words) -> str:
    canvas = Canvas(_WIDTH, scene.names)
    y = canvas.heading(Message("Cards"), status)
    if not view.own_cards:
        return canvas.svg(y + 4)
    y = _own_hand(canvas, view, scene, y)
    return canvas.svg(y + MARGIN, all_of(map(card_words, view.own_cards)))


def cubes(view: View, scene: Scene, status: Words, bid: tuple[int, ...]) -> str:
    canvas = Canvas(2 * MARGIN + 12 + 128 * view.players, scene.names)
    y = canvas.heading(Message("Prophecy"), status)
    canvas.felt(y, 68)
    for place, count in enumerate(bid, 1):
        _pile(canvas, place, [view.seat or 0] * count, MARGIN + 9 + 128 * (place - 1), y + 8)
    y += 68
    if view.seat is not None and scene.active and (spare := CUBES - sum(bid)):
        canvas.text(to_place(spare), MARGIN, y + 24, 14, bold=True)
        left = max(136, MARGIN + 12 + round(svg.width_of(str(to_place(spare)), 14)))
        for n in range(spare):
            canvas.cube(view.seat, left + 19 * n, y + 11)
        y += 28
    return canvas.svg(y + MARGIN)


def _hands_in_words(view: View, scene: Scene) -> Words:
    held = ((scene.names[seat], cards) for seat, cards in view.hands.items() if cards)
    holds = Message("{name} holds {cards}.")
    return paragraph(*(holds.filled(name=n, cards=all_of(map(card_words, own))) for n, own in held))


def _prophecy(canvas: Canvas, view: View, scene: Scene, place: int, x: float, y: float) -> None:
    shown = shown_cubes(view, scene).items()
    _pile(canvas, place, [seat for seat, own in shown for _ in range(own[place - 1])], x, y)


def _pile(canvas: Canvas, place: int, owners: list[Seat], x: float, y: float) -> None:
    """Draw a Prophecy card, with a count for each player where the cubes would not fit."""
    canvas.stamp(box(0, 0, 122, SMALL[1], _PROPHECY, 6, stroke=svg.BRASS), x, y)
    label = str(place_label(place))
    type_size = max(11, min(18, int(34 / svg.width_of(label, 1))))  # to end before the cubes
    canvas.text(label, x + 6, y + 32, type_size, GOLD, bold=True, serif=True)
    if len(owners) > 15:
        for n, (seat, count) in enumerate(Counter(owners).items()):
            left, top = x + 42 + 39 * (n % 2), y + 8 + 20 * (n // 2)
            canvas.cube(seat, left, top)
            canvas.text(f"×{count}", left + 18, top + 13, bold=True)
        return
    across, size = (4, 18) if len(owners) <= 8 else (5, 15)
    top = y + (SMALL[1] - (size + 1) * ceil(len(owners) / across)) / 2
    for n, seat in enumerate(owners):
        row, column = divmod(n, across)
        canvas.cube(seat, x + 39 + column * (size + 1), top + row * (size + 1), size)


def _column(canvas: Canvas, view: View, trick: int, top: float) -> None:
    now, x = view.round, _TRICKS_X + trick * _COLUMN + 4
    done, height = trick < len(now.tricks), _HEAD + view.players * _ROW - 6
    if now.bids and now.points is None and trick == len(now.tricks):
        canvas.add(box(x - 4, top + 4, _COLUMN, height, "#38615a", 7, stroke=GOLD, stroke_width=2))
    if points := POINTS_BY_TRICK.get(trick + 1):
        canvas.text(trick + 1, x + 19, top + 18, 12, _ON_FELT, anchor="end")
        canvas.text(f"+{points}", x + 23, top + 18, 12, GOLD, bold=True)
    else:
        canvas.text(trick + 1, x + 22, top + 18, 12, _ON_FELT, anchor="middle")
    canvas.stamp(future_card(canvas, now.future[trick]), x, top + 23)
    if trick in (view.filled_in or ()):
        canvas.stamp(svg.guessed(44, 44), x, top + 23)
    if done:
        for place in range(1, view.players + 1):
            _ranked_card(canvas, view, trick, place, x, top + _HEAD + (place - 1) * _ROW)
    else:
        slots = (box(0, n * _ROW, *SMALL, "#000", opacity=0.14) for n in range(view.players))
        canvas.stamp("".join(slots), x, top + _HEAD)
    if now.points is not None and not done:
        canvas.add(box(x, top + 23, 44, 44, svg.FELT, opacity=0.6))


def _ranked_card(canvas: Canvas, view: View, trick: int, place: int, x: float, y: float) -> None:
    now = view.round
    seat = now.places[trick].index(place)
    card = dict(now.tricks[trick])[seat]
    _small(canvas, card, x, y, dull=card.suit is not now.future[trick])
    owner = svg.lettering(canvas.marks[seat], 22, 50, 11, svg.DARK)
    canvas.stamp(box(0, 40, SMALL[0], 12, SEAT_COLOURS[seat], 4) + owner, x, y)
    if now.moved_cube(trick, seat):
        canvas.cube(seat, x + 26, y + 23)


def _small(canvas: Canvas, card: Card | None, x: float, y: float, dull: bool = False) -> None:
    canvas.stamp(small_card(canvas, card.suit if card else None, dull), x, y)
    if card:
        canvas.text(card.number, x + 4, y + 20, 22, SUITS[card.suit].ink, bold=True, serif=True)


def _track(canvas: Canvas, view: View, top: float, height: float) -> None:
    spaces = track_spaces(view)
    rows = {points: 1.8 if len(here) > 2 else 1 for points, here in spaces.items()}
    unit, y = height / sum(rows.values()), top
    for points, here in reversed(spaces.items()):
        tall, is_target = rows[points] * unit, points == view.house.target
        canvas.add(box(_TRACK_X, y, 64, tall - 2, "#4e6a56" if is_target else _SHADE))
        ink, size = GOLD if is_target else _ON_FELT, 15 if points < 100 else 12
        canvas.text(points, _TRACK_X + 4, y + tall / 2 + 4, size, ink, bold=True, serif=True)
        first = y + (tall - 1 - 17 * ceil(len(here) / 2)) / 2
        for n, seat in enumerate(here):
            canvas.cube(seat, _TRACK_X + 29 + 17 * (n % 2), first + 17 * (n // 2))
        y += tall


def _seat(canvas: Canvas, view: View, scene: Scene, seat: Seat, y: float) -> None:
    now, colour = view.round, SEAT_COLOURS[seat]
    width = (_WIDTH - 2 * MARGIN + 8) / view.players - 8
    x = MARGIN + seat * (width + 8)
    if seat in view.awaited or (seat in view.winners and not scene.asked):
        canvas.add(box(x, y, width, _SEAT, svg.RAISED, 9, stroke=colour, stroke_width=2))
    else:
        canvas.add(box(x, y, width, _SEAT, svg.PANEL, 9), box(x + 7, y, width - 14, 2.5, colour, 1))
    # The last trick stays in front of its players until the next one is led.
    if card := dict(now.table or (now.tricks[-1] if now.tricks else ())).get(seat):
        _small(canvas, card, x + 8, y + 14, dull=not now.table)
        if not now.table and str(card) not in scene.marks:
            _badge(canvas, place_label(now.places[-1][seat]), x + 56, y + 72, "#453e7c", svg.INK)
        _mark(canvas, scene, str(card), x + 8, y + 14, SMALL)
    else:
        canvas.add(box(x + 8, y + 14, *SMALL, svg.NIGHT))
    canvas.player(seat, x + 61, y + 10, width - 65)
    canvas.text(seat_status(view, seat), x + 61, y + 44, 12, SOFT, room=width - 61)
    if bid := now.bids[seat] if now.bids else view.sealed.get(seat):
        said = Message.within("a noun, on a player's seat", "bid {bid}", bid=bid.said)
        # The numbers matter most, so none is cut. At worst they stand as on a score sheet.
        fitting = (each for each in (said, bid.said) if svg.width_of(str(each), 11) <= width)
        shown = next(fitting, said.filled(bid=str(bid)))
        canvas.text(shown, x + width / 2, y + 87, 11, SOFT, anchor="middle")
    total = str(points_said(view.totals[seat]))
    canvas.text(total, x + 61, y + 61, 12, SOFT)
    after = x + 66 + svg.width_of(total, 12)
    if now.points and now.points[seat]:
        canvas.text(f"(+{now.points[seat]})", after, y + 61, 12, svg.GOOD, bold=True)
    elif now.points is None and seat == now.leader:
        canvas.text(LEADS, after, y + 61, 12, GOLD, bold=True, room=x + width + 8 - after)
    if seat == view.seat:
        _badge(canvas, YOU, x + width - 8, y + 8, colour, svg.DARK)
    _mark(canvas, scene, f"seat:{seat}", x, y, (width, _SEAT))


def _own_hand(canvas: Canvas, view: View, scene: Scene, top: float) -> float:
    step, choosing = LARGE[0] + 10, scene.active and bool(view.legal)
    left = (canvas.width - step * len(view.own_cards) + 10) / 2
    for n, card in enumerate(view.own_cards):
        is_legal, is_picked = choosing and card in view.legal, str(card) in scene.picks
        x, y = left + n * step, top + (6 if is_picked else 10 if is_legal else 15)
        canvas.stamp(large_card(canvas, card.suit if card else None), x, y)
        if card is None:
            continue
        canvas.text(card.number, x + 7, y + 26, 26, SUITS[card.suit].ink, bold=True, serif=True)
        if is_picked:
            canvas.add(_ring(x - 2, y - 2, (LARGE[0] + 4, LARGE[1] + 4), "#fff"))
        elif is_legal:
            canvas.stamp(_ring(0, 0, LARGE, GOLD), x, y)
        elif choosing:
            canvas.stamp(box(0, 0, *LARGE, svg.NIGHT, 7, opacity=0.35), x, y)
        if card in (view.filled_in or ()):
            canvas.stamp(svg.guessed(*LARGE), x, y)
        _mark(canvas, scene, str(card), x, y, LARGE)
    return top + 17 + LARGE[1]


def _open_hands(canvas: Canvas, view: View, scene: Scene, y: float) -> float:
    for seat, cards in view.hands.items():
        if seat == view.seat or not cards:
            continue
        canvas.player(seat, MARGIN + 4, y + 26, _TRICKS_X - MARGIN - 6)
        for n, card in enumerate(cards):
            x = _TRICKS_X + n * _COLUMN + 4
            _small(canvas, card, x, y + 8)
            if card in (view.filled_in or ()):
                canvas.stamp(svg.guessed(*SMALL), x, y + 8)
            _mark(canvas, scene, str(card), x, y + 8, SMALL)
        y += _ROW
    return y


def _ring(x: float, y: float, size: tuple[float, float], colour: str) -> str:
    return box(x - 1, y - 1, size[0] + 2, size[1] + 2, "none", 7, stroke=colour, stroke_width=3)


def _mark(
    canvas: Canvas, scene: Scene, name: str, x: float, y: float, size: tuple[float, float]
) -> None:
    """Ring a piece that the scene marks, and pin its badge on it."""
    if name in scene.marks:
        canvas.add(_ring(x, y, size, GOLD))
    if words := scene.marks.get(name):
        fitted = svg.fitted(str(words), 11, size[0])
        _badge(canvas, fitted, x + size[0] + 4, y + size[1] + 6, GOLD, svg.DARK)


def _badge(canvas: Canvas, words: Words, right: float, bottom: float, fill: str, ink: str) -> None:
    width = round(svg.width_of(str(words), 11)) + 10
    canvas.add(box(right - width, bottom - 15, width, 15, fill, 7.5))
    canvas.text(words, right - width / 2, bottom - 4, 11, ink, anchor="middle", bold=True)
