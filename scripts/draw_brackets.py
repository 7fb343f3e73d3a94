"""Draw the small font that lets a formula's brackets and roots grow on any device.

A browser stretches them only in a font made for mathematics, and many phones have none.

python -m scripts.draw_brackets
"""

import base64
import io
from collections.abc import Callable
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.otlLib.builder import buildMathTable
from fontTools.pens.ttGlyphPen import TTGlyphPen

import prophecies

SHEET = Path(prophecies.__file__).parent / "drawing" / "web" / "brackets.css"
HEIGHTS = (960, 1200, 1500, 1900, 2400, 3000, 3800, 4800, 6000, 7600, 9600)  # the em is 1000
AXIS, RULE = 280, 55
CONSTANTS = {
    "ScriptPercentScaleDown": 72,
    "ScriptScriptPercentScaleDown": 55,
    "DisplayOperatorMinHeight": 1400,
    "AxisHeight": AXIS,
    "AccentBaseHeight": 480,
    **dict.fromkeys(("SubscriptShiftDown", "SuperscriptBottomMin", "SubSuperscriptGapMin"), 200),
    **dict.fromkeys(("SubscriptTopMax", "SuperscriptBottomMaxWithSubscript"), 380),
    **dict.fromkeys(("SuperscriptShiftUp", "SuperscriptShiftUpCramped"), 380),
    **dict.fromkeys(("SuperscriptBaselineDropMax", "SubscriptBaselineDropMin"), 220),
    **dict.fromkeys(("UpperLimitGapMin", "LowerLimitGapMin", "StackGapMin"), 160),
    **dict.fromkeys(("StackTopShiftUp", "FractionNumeratorShiftUp"), 460),
    **dict.fromkeys(("StackBottomShiftDown", "FractionDenominatorShiftDown"), 380),
    **dict.fromkeys(("StackTopDisplayStyleShiftUp", "FractionNumeratorDisplayStyleShiftUp"), 700),
    **dict.fromkeys(("StackBottomDisplayStyleShiftDown", "RadicalDisplayStyleVerticalGap"), 200),
    "StackDisplayStyleGapMin": 400,
    "FractionDenominatorDisplayStyleShiftDown": 680,
    **dict.fromkeys(("FractionNumDisplayStyleGapMin", "FractionDenomDisplayStyleGapMin"), 160),
    **dict.fromkeys(("FractionNumeratorGapMin", "FractionDenominatorGapMin"), 80),
    **dict.fromkeys(("FractionRuleThickness", "RadicalRuleThickness", "SpaceAfterScript"), RULE),
    **dict.fromkeys(("RadicalVerticalGap", "RadicalExtraAscender"), 80),
    **dict.fromkeys(("OverbarVerticalGap", "UnderbarVerticalGap"), 150),
    "RadicalKernAfterDegree": -350,
    "RadicalDegreeBottomRaisePercent": 60,
}

# An outline is made of strokes. The points between a stroke's start and its end only bend it.
Stroke = list[tuple[float, float]]
Shape = Callable[[float, float], list[Stroke]]  # from its width and half its height


def parenthesis(w: float, y: float) -> list[Stroke]:
    outer = [(w - 75, y), (70, y * 0.6), (70, -y * 0.6), (w - 75, -y)]
    return [outer, [(w - 40, -y), (150, -y * 0.55), (150, y * 0.55), (w - 40, y)]]


def _corners(*points: tuple[float, float]) -> list[Stroke]:
    return [[point] for point in points]


def bracket(w: float, y: float) -> list[Stroke]:
    upper = [(175, y - 45), (w - 40, y - 45), (w - 40, y), (110, y)]
    return _corners(*upper, *((x, -up) for x, up in reversed(upper)))


def brace(w: float, y: float) -> list[Stroke]:
    x, bend = w / 2, min(y / 2.5, 260)
    upper = [
        [(w - 30, y), (x - 35, y), (x - 35, y - bend)],
        [(x - 35, bend), (x - 35, 15), (30, 15)],
    ]
    inner = [
        [(60, 0), (x + 35, 30), (x + 35, bend)],
        [(x + 35, y - bend), (x + 35, y - 35), (w - 30, y - 35)],
    ]

    def below(strokes: list[Stroke]) -> list[Stroke]:
        return [[(x, -up) for x, up in reversed(stroke)] for stroke in reversed(strokes)]

    return [*upper, *below(upper), *below(inner), *inner]


def bar(w: float, y: float) -> list[Stroke]:
    return _corners((w / 2 - 28, y), (w / 2 - 28, -y), (w / 2 + 28, -y), (w / 2 + 28, y))


def root(w: float, y: float) -> list[Stroke]:
    hook = min(y, 700) - y
    down = [(w - 45, y), (w / 2, 170 - y), (170, hook + 40), (20, hook - 50), (40, hook - 85)]
    return _corners(
        *down, (100, hook - 50), (w / 2 - 20, -y), (w / 2 + 10, -y), (w, y - RULE), (w, y)
    )


SHAPES: dict[str, tuple[Shape, int]] = {
    "()": (parenthesis, 340),
    "[]": (bracket, 320),
    "{}": (brace, 440),
    "|": (bar, 280),
    "√": (root, 620),
}


def font() -> bytes:
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    widths, letters = dict.fromkeys(glyphs, 250), {ord(" "): "space"}
    sizes: dict[str, list[tuple[str, int]]] = {}
    for signs, (shape, least) in SHAPES.items():
        for is_mirrored, sign in enumerate(signs):
            letters[ord(sign)] = first = f"u{ord(sign)}.0"
            for size, height in enumerate(HEIGHTS):
                name, width = f"u{ord(sign)}.{size}", least + 35 * min(size, 6)
                pen = TTGlyphPen(None)
                for n, stroke in enumerate(shape(width, height / 2)):
                    start, *rest = [(width - x if is_mirrored else x, y + AXIS) for x, y in stroke]
                    (pen.lineTo if n else pen.moveTo)(start)
                    if rest:
                        pen.qCurveTo(*rest)
                pen.closePath()
                glyphs[name], widths[name] = pen.glyph(), width
                sizes.setdefault(first, []).append((name, height))
    built = FontBuilder(1000)
    built.updateHead(created=0, modified=0)
    built.setupGlyphOrder(list(glyphs))
    built.setupCharacterMap(letters)
    built.setupGlyf(glyphs)
    built.setupHorizontalMetrics({name: (widths[name], g.xMin) for name, g in glyphs.items()})
    built.setupHorizontalHeader(ascent=900, descent=-250)
    built.setupNameTable({"familyName": "Prophecies Brackets", "styleName": "Regular"})
    built.setupOS2(sxHeight=480, usWinAscent=900, usWinDescent=250)
    built.setupPost(keepGlyphNames=False)
    # A browser drops a table that says nothing of any glyph, hence the correction of 0.
    buildMathTable(built.font, CONSTANTS, {"space": 0}, vertGlyphVariants=sizes)
    built.font.flavor, file = "woff", io.BytesIO()
    built.save(file)
    return file.getvalue()


if __name__ == "__main__":
    address = f"data:font/woff;base64,{base64.b64encode(font()).decode()}"
    SHEET.write_text(
        "/* Written by scripts/draw_brackets.py. */\n"
        f'@font-face {{ font-family: "Prophecies Brackets"; src: url("{address}"); }}\n'
    )
