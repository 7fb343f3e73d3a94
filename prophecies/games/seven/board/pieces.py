"""The cards as SVG shapes, each drawn from its top left corner."""

from prophecies.drawing.svg import NIGHT, PAPER, Canvas, box, lettering, placed, tag
from prophecies.games.seven.board.art import SUITS
from prophecies.games.seven.engine.cards import Suit

SMALL, LARGE = (44, 52), (62, 86)
_OFF_SUIT = "#ddd8cf"


def _back(width: int, height: int) -> str:
    mark = lettering("?", width / 2, height / 2 + 8, 22, "#e4defd")
    inner = box(3, 3, width - 6, height - 6, "#393170", 3, stroke="#7a70c4")
    return box(0, 0, width, height, "#463d86") + inner + mark


def small_card(canvas: Canvas, suit: Suit | None, dull: bool = False) -> str:
    if suit is None:
        return _back(*SMALL)
    symbol = placed(canvas.shared(SUITS[suit].symbol), 4, 24, 0.7, fill=SUITS[suit].tint)
    return box(0, 0, *SMALL, _OFF_SUIT if dull else PAPER) + symbol


def large_card(canvas: Canvas, suit: Suit | None) -> str:
    if suit is None:
        return _back(*LARGE)
    art = SUITS[suit]
    return (
        box(0, 0, *LARGE, PAPER, 7)
        + box(3, 3, LARGE[0] - 6, LARGE[1] - 6, "none", stroke=art.ink, opacity=0.35)
        + tag("circle", cx=31, cy=55, r=22, fill="#fff", stroke="#ead9b0")
        + placed(canvas.shared(art.symbol), 16, 40, 1.25, fill=art.tint)
    )


def future_card(canvas: Canvas, suit: Suit | None) -> str:
    if suit is None:
        return _back(44, 44)
    art = SUITS[suit]
    ball = tag("circle", cx=22, cy=22, r=18, fill=NIGHT, stroke=art.glow, stroke_width=1.3)
    return (
        box(0, 0, 44, 44, art.tint)
        + ball
        + placed(canvas.shared(art.symbol), 11.2, 11, 0.9, fill=art.glow)
    )
