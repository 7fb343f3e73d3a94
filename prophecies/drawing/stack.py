"""Several SVG pictures as one."""

import re
from collections.abc import Iterable

_GAP = 2
_FITTING = 'style="max-width:100%;height:auto"'


def _length(picture: str, name: str) -> float:
    found = re.search(rf'\s{name}="([\d.]+)', picture[: picture.index(">")])
    return float(found[1]) if found else 0


def stacked(pictures: Iterable[str], across: bool = False) -> str:
    """Place pictures below or beside each other. Each must give its width and height."""
    placed, along, broad = [], 0.0, 0.0
    for picture in filter(None, pictures):
        width, height = _length(picture, "width"), _length(picture, "height")
        shift = f"{along:g} 0" if across else f"0 {along:g}"
        inner = picture.replace(f" {_FITTING}", "", 1)
        placed.append(f'<g transform="translate({shift})">{inner}</g>')
        along += (width if across else height) + _GAP
        broad = max(broad, height if across else width)
    width, height = (along - _GAP, broad) if across else (broad, along - _GAP)
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FITTING}>{"".join(placed)}</svg>'
