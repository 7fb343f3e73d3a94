"""The project's own drawings: signs on a 24 by 24 grid, and a scene of 64 by 64 for each place."""

from prophecies.games.adventure.engine import ring

_HOLES = "<path fill-rule='evenodd' d='{}'/>".format
SIGNS = {
    "health": _HOLES("M12 22C4 16 1 12 1 8a6 6 0 0 1 11-3 6 6 0 0 1 11 3c0 4-3 8-11 14z"),
    "magic": _HOLES("M12 0c1 7 5 11 12 12-7 1-11 5-12 12-1-7-5-11-12-12 7-1 11-5 12-12z"),
    "gold": _HOLES("M12 1a11 11 0 1 0 .01 0zM9 9h6v6H9z"),
    "experience": _HOLES("M12 1l10 7v5L12 6 2 13V8zM12 11l10 7v5l-10-7-10 7v-5z"),
    "artifact": _HOLES("M6 2h12l6 7-12 14L0 9zM4 9l8 9-3-9zM20 9h-5l-3 9z"),
    "port": _HOLES(
        "M12 0a3.5 3.5 0 0 1 1.5 6.6V8H17v3h-3.5v9c3-.5 5-2 5.5-4h-2l3.5-4 3.5 4h-2"
        "c-1 5-5 8-10 8S3 21 2 16H0l3.5-4L7 16H5c.5 2 2.5 3.5 5.5 4v-9H7V8h3.5V6.6A3.5"
        " 3.5 0 0 1 12 0z"
    ),
    "gate": _HOLES("M2 23V11a10 10 0 0 1 20 0v12h-5V11a5 5 0 0 0-10 0v12zM12 11l3 5-3 5-3-5z"),
    "beast": _HOLES("M2 1l7 5h6l7-5v11l-7 8-3 3-3-3-7-8zM5 10l2 4 3-1zM19 10l-5 3 3 1z"),
    "outlaw": _HOLES("M12 0c6 4 10 11 10 18l-10 6-10-6C2 11 6 4 12 0zM6 12l6 6 6-6-6-2z"),
    "undead": _HOLES(
        "M12 1a10 10 0 0 1 6 18v4h-3v-3h-1.5v3h-3v-3H9v3H6v-4a10 10 0 0 1 6-18z"
        "M8 9a2.6 2.6 0 1 0 .01 0zM16 9a2.6 2.6 0 1 0 .01 0z"
    ),
    "spirit": _HOLES(
        "M13 0c0 5 8 6 8 14v10l-4-3-3 3-3-3-4 3-4-3v-8C3 6 10 5 13 0zM7 11v4h3v-3zM17 11l-3 1v3h3z"
    ),
    "giant": _HOLES(
        "M1 1l5 5h12l5-5-1 9v8l-5 5H7l-5-5v-8zM6 10v3h4v-2zM18 10l-4 1v2h4zM7 16v3h10v-3z"
    ),
    "guardian": _HOLES("M0 12C6 2 18 2 24 12 18 22 6 22 0 12zM12 6c-4 4-4 8 0 12 4-4 4-8 0-12z"),
    "opportunity": _HOLES("M12 0l3.5 8 8.5 1-6.5 6 2 8.5L12 19l-7.5 4.5 2-8.5L0 9l8.5-1z"),
    "ability": _HOLES("M0 3c5-1 8 0 11 2v17c-3-2-6-3-11-2zM24 3v17c-5-1-8 0-11 2V5c3-2 6-3 11-2z"),
    "weapon": _HOLES("M23 1v5L12 16l3 3-2 2-4-4-5 6-3-3 6-5-4-4 2-2 3 3L18 1z"),
    "two-handed": _HOLES(
        "M11 0h2v5c3 0 5-1 7-3 4 4 4 10 0 14"
        "-2-3-4-4-7-4v12h-2V12c-3 0-5 1-7 4C0 12 0 6 4 2c2 2 4 3 7 3z"
    ),
    "shield": _HOLES("M12 0l10 4c0 10-3 16-10 20C5 20 2 14 2 4zM12 4v16c4-3 6-7 7-13z"),
    "headgear": _HOLES("M2 22V12a10 11 0 0 1 20 0v10h-7v-6l4-1v-4h-5.5v7h-3v-7H5v4l4 1v6z"),
    "potion": _HOLES("M8 0h8v3h-1v5a8.2 8.2 0 1 1-6 0V3H8zM7 14h10l-3-3h-4z"),
    "scroll": _HOLES("M6 1h17v5h-4v17H1v-5h4V2zM8 6v2h8V6zM8 11v2h8v-2z"),
    "gear": _HOLES("M7 1h10l-2 5H9zM9 8h6c6 4 8 9 6 15H3C1 17 3 12 9 8z"),
}


def _fill(colour: str, path: str) -> str:
    return f"<path fill='{colour}' d='{path}'/>"


def _land(sky: str, far: str, near: str) -> str:
    return (
        _fill(sky, "M0 0h64v64H0z")
        + _fill(far, "M0 38q16-9 32-2t32-3v31H0z")
        + _fill(near, "M0 49q20-9 38-2t26 0v17H0z")
    )


def pine(x: float, y: float, size: float, colour: str = "#17553a") -> str:
    shape = _fill("#4a2f1d", "M-1 0h2v-4h-2z") + _fill(colour, "M0-22l6 9H3l5 10H-8l5-10h-3z")
    shade = _fill("#0003", "M0-22l6 9H3l5 10H0z")
    return f"<g transform='translate({x:.1f} {y:.1f}) scale({size})'>{shape}{shade}</g>"


def peak(x: float, y: float, size: float) -> str:
    shape = _fill("#8d8aa8", "M-20 0L0-32 20 0z") + _fill("#5f5b80", "M0-32L20 0H4l-5-14z")
    snow = _fill("#f4f1ff", "M0-32l7 11-4-1-3 4-3-4-4 1z")
    return f"<g transform='translate({x:.1f} {y:.1f}) scale({size})'>{shape}{snow}</g>"


def _house(x: int, y: int, roof: str) -> str:
    shape = _fill("#f3e3c0", "M-7 0v-10H7V0z") + _fill(roof, "M-10-9L0-19 10-9z")
    return f"<g transform='translate({x} {y})'>{shape}{_fill('#5b3a22', 'M-2 0v-6h4v6z')}</g>"


def _disc(x: int, y: int, radius: float, colour: str) -> str:
    return f"<circle cx='{x}' cy='{y}' r='{radius}' fill='{colour}'/>"


_LIT = "#ffd978"
SCENES = {
    ring.FOREST: _land("#8fcf9f", "#3f9160", "#2b7449")
    + pine(15, 46, 1.2, "#226b47")
    + pine(49, 47, 1.3, "#226b47")
    + pine(31, 57, 2),
    ring.MOUNTAINS: _land("#b7c6ec", "#77759a", "#55527a")
    + peak(47, 48, 0.9)
    + peak(14, 50, 0.75)
    + peak(30, 54, 1.35),
    ring.PLAINS: _land("#fbe7ad", "#d9bd58", "#b3a03e")
    + _disc(42, 21, 8, "#f6a94a")
    + "<path fill='none' stroke='#75641f' stroke-width='1.6' stroke-linecap='round' d='M19 52V36"
    "m0 6l-4-5m4 5l4-5m-4 10l-4-5m4 5l4-5M31 57V45m0 6l-4-5m4 5l4-5M44 55v-7m0 4l3-4'/>",
    ring.WILDERNESS: _land("#3b2377", "#5836a0", "#2b1a5e")
    + _disc(32, 30, 17, "#c79bff40")
    + _fill("#8ff0ff", "M32 9l7 14-4 25h-6l-4-25z")
    + _fill("#4fb8e8", "M32 9l7 14-4 25h-3z")
    + _fill("#f0a6ff", "M13 25l9 7 4 16h-5l-8-13zM51 23l1 11-9 14h-5l4-17z"),
    ring.CAMP: _land("#1d4d48", "#1f6244", "#3d7a45")
    + pine(11, 42, 1.2, "#0f3a2c")
    + pine(53, 42, 1.3, "#0f3a2c")
    + _fill("#f0dcae", "M10 46L28 15l17 31z")
    + _fill("#5b3a22", "M22 46l6-17 6 17z")
    + _fill("#ff9440", "M48 32c7 7 6 14 0 14s-6-6-3-9c1 2 3-1 3-5z"),
    ring.THIEVES: _land("#2a2c52", "#1c1d3a", "#15162c")
    + _disc(43, 18, 9, "#f5efc9")
    + _fill("#6b5f8f", "M10 48V27l11-14 11 14v4h6l8-8 8 8v17z")
    + _fill("#3d345e", "M7 28L21 10l14 18-3 1-11-13-11 13z")
    + _fill(_LIT, "M21 27a3.5 3.5 0 0 1 2 6l1 7h-6l1-7a3.5 3.5 0 0 1 2-6zM43 33h5v5h-5z"),
    ring.VILLAGE: _land("#bfe3f2", "#8fc270", "#6aa655")
    + _house(43, 37, "#c9973f")
    + _house(21, 43, "#b8543c")
    + _house(40, 50, "#b8543c"),
    ring.TOWER: _land("#27357f", "#303a8c", "#1d2461")
    + _disc(32, 24, 16, "#8dbbff35")
    + _fill("#d8d2f5", "M24 50l2-28h12l2 28z")
    + _fill("#a49cd6", "M33 22h5l2 28h-7z")
    + _fill("#b56ef0", "M21 23L32 3l11 20z")
    + _fill(
        _LIT, "M30 28h4v7h-4zM13 20l1 3 3 1-3 1-1 3-1-3-3-1 3-1zM51 25l1 3 3 1-3 1-1 3-1-3-3-1 3-1z"
    ),
    ring.MONASTERY: _land("#ffd9b0", "#b3b877", "#869e5c")
    + _fill("#fff8e8", "M11 48V33h14V20h14v13h14v15z")
    + _fill("#c2603f", "M8 34l6-7h11v7zM56 34l-6-7H39v7zM22 21c0-8 8-8 10-15 2 7 10 7 10 15z")
    + _fill(
        "#6d4a2c",
        "M28 48v-8a4 4 0 0 1 8 0v8zM29 30v-4a3 3 0 0 1 6 0v4zM16 37h3v5h-3zM45 37h3v5h-3z",
    ),
    ring.CITY: _land("#a9d6ee", "#8aa9b8", "#7d8a8f")
    + _fill("#f1dfc0", "M11 46V26h11v20zM26 46V17h12v29zM42 46V24h11v22z")
    + _fill("#3b76b5", "M9 27l7.5-11L24 27zM24 18l8-13 8 13zM40 25l7.5-10L55 25z")
    + _fill("#c5ad88", "M5 52V36h5v3h5v-3h5v3h5v-3h14v3h5v-3h5v3h5v-3h5v16z")
    + _fill("#4b3623", "M28 52v-7a4 4 0 0 1 8 0v7zM30 22h4v6h-4z"),
    ring.FORTRESS: _land("#e79a78", "#8d5a58", "#5e4450")
    + _fill("#cfcad8", "M9 50V20h4v4h4v-4h4v12h4V17h4v3h6v-3h4v15h4V20h4v4h4v-4h4v30z")
    + _fill("#3a3048", "M27 50v-9a5 5 0 0 1 10 0v9zM14 29h2v7h-2zM48 29h2v7h-2zM31 5h1.5v15H31z")
    + _fill("#c62d2d", "M32 5l11 4-11 4z"),
}
