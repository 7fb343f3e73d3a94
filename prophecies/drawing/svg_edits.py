"""Reworking finished SVG pictures: several as one, and one for paper."""

import re
from collections.abc import Iterable
from colorsys import hls_to_rgb, rgb_to_hls

_GAP, _WIDEST = 2, 900
_FILL = re.compile(r'((?:<rect |<g font-size=)[^>]*?fill="#)([0-9a-f]{6}|[0-9a-f]{3})(?=")')
_FITTING = 'style="max-width:100%;height:auto"'


def _length(picture: str, name: str) -> float:
    found = re.search(rf'\s{name}="([\d.]+)', picture[: picture.index(">")])
    return float(found[1]) if found else 0


def stacked(pictures: Iterable[str], across: bool = False) -> str:
    """Place pictures below or beside each other. Each must give its width and height."""
    placed, along, broad, shown = [], 0.0, 0.0, list(filter(None, pictures))
    # A row that is too wide becomes a column, since shrinking it would shrink its type.
    across = across and sum(_length(each, "width") + _GAP for each in shown) - _GAP <= _WIDEST
    for picture in shown:
        width, height = _length(picture, "width"), _length(picture, "height")
        shift = f"{along:g} 0" if across else f"0 {along:g}"
        inner = picture.replace(f" {_FITTING}", "", 1)
        placed.append(f'<g transform="translate({shift})">{inner}</g>')
        along += (width if across else height) + _GAP
        broad = max(broad, height if across else width)
    width, height = (along - _GAP, broad) if across else (broad, along - _GAP)
    scale = min(1, _WIDEST / width)  # nbconvert cuts off what is wider than its page
    width, height = round(width * scale), round(height * scale)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    whole = f'<g transform="scale({scale:.3f})">{"".join(placed)}</g>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FITTING}>{whole}</svg>'


def _paled(found: re.Match[str]) -> str:
    """Turn a dark panel pale, or pale text dark."""
    opening, digits = found.groups()
    digits = digits if len(digits) == 6 else "".join(digit * 2 for digit in digits)
    hue, light, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    if opening.startswith("<rect"):
        light = 1.03 - light * 0.55 if 0 < light < 0.38 else light
    elif light > 0.6:
        light = 1.02 - light if light > 0.75 else 0.27
    parts = hls_to_rgb(hue, min(light, 1), saturation)
    return f"{opening}{bytes(round(part * 255) for part in parts).hex()}"


def on_paper(picture: str) -> str:
    """Spare a printer's ink. This suits a picture whose light text all lies on dark boxes."""
    return _FILL.sub(_paled, picture)
