"""The emblems, which are the project's own: line drawings on a 48 by 48 grid."""

_SOLID = "fill='#000' stroke='none'"


def _mirrored(half: str) -> str:
    return f"{half}<g transform='matrix(-1 0 0 1 48 0)'>{half}</g>"


def _around(shape: str, times: int) -> str:
    return "".join(
        f"<g transform='rotate({360 * n / times:g} 24 24)'>{shape}</g>" for n in range(times)
    )


# For each Prophet: his colour, what his emblem shows, and the drawing.
PROPHETS = {
    "Moses": (
        "#9a4a1c",
        "The tablets of the law",
        _mirrored("<path d='M24 41H6V16a9 9 0 0 1 18 0zM11 19h8M11 24h8M11 29h8M11 34h8'/>"),
    ),
    "David": (
        "#5b3aa8",
        "The psalmist's harp",
        _mirrored(
            "<path stroke-width='3.2' d='M8 8c3-5 9-2 7 4-1 4-6 8-6 15 0 8 7 12 15 12'/>"
            "<path d='M15 13h9M16 44h8v-5'/><path stroke-width='1.5' d='M18 13v25M22 13v26'/>"
        ),
    ),
    "Isaiah": (
        "#24713d",
        "The branch of Jesse",
        "<path d='M14 31v6l-6 6h32l-6-6v-6M20 38v5M28 37v3M24 30V14'/>"
        "<ellipse cx='24' cy='30.5' rx='10' ry='3'/>"
        f"<path {_SOLID} d='M24 16c-5-4-4-10 0-14 4 4 5 10 0 14z'/>"
        + _mirrored(f"<path {_SOLID} d='M24 24c-8 1-13-4-14-11 8-1 13 4 14 11z'/>"),
    ),
    "Jeremiah": (
        "#a12d3c",
        "The potter's vessel",
        _mirrored(
            "<path d='M24 5h-8l3 4v5c-6 3-9 7-9 12 0 6 5 11 9 14l-2 3h7M18 10C8 7 5 15 12 20'/>"
            "<path stroke-width='1.8' d='M11 27l4-4 4.5 5 4.5-5M14 33h10'/>"
        ),
    ),
    "Daniel": (
        "#8a6408",
        "The lions' den",
        _around(f"<path {_SOLID} d='M19 10c0-4 2-7 6-9.5 0 4 4 5 4 9.5z'/>", 12)
        + _mirrored(
            "<path d='M24 13c-8 0-11 4-10 10 1 7 5 12 10 12'/>"
            "<path stroke-width='1.7' d='M24 27c0 3-3 4-5 2.5'/>"
            f"<path {_SOLID} d='M17 19.5l5 1-1 2.5-3-.5zM24.2 25h-3.5l3.5 3.5z'/>"
        ),
    ),
    "Hosea": (
        "#a02f78",
        "The lily",
        "<path d='M24 29c-7-8-6-17 0-25 6 8 7 17 0 25v16'/>"
        + _mirrored(
            "<path d='M24 30c-9 0-9-11-19-9 1-8 11-9 14-1'/>"
            f"<path {_SOLID} d='M24 44c-7 0-11-4-12-10 7 0 11 4 12 10z'/>"
        ),
    ),
    "Micah": (
        "#22499e",
        "Bethlehem",
        f"<path {_SOLID} d='M24 1l1.6 7.4L30 6l-2.4 4.4L35 12l-7.4 1.6L30 18l-4.4-2.4"
        "L24 24l-1.6-8.4L18 18l2.4-4.4L13 12l7.4-1.6L18 6l4.4 2.4z'/>"
        "<path d='M4 43h40M7 43V30h10v13M17 35a7 7 0 0 1 14 0M31 43V27h10v16M22 43v-4a2 2 0 0 1 4 0"
        "v4M12 35v1M36 32v2'/>",
    ),
    "Zechariah": (
        "#0f6e78",
        "The golden lampstand",
        "<path d='M24 15v27M15 43h18M6 15a18 18 0 0 0 36 0M12 15a12 12 0 0 0 24 0"
        "M18 15a6 6 0 0 0 12 0'/>"
        + "".join(
            f"<path {_SOLID} d='M{x} 4c2.5 4 3 7.5 0 7.5s-2.5-3.5 0-7.5z'/>"
            for x in range(6, 43, 6)
        ),
    ),
    "Malachi": (
        "#bb4d0c",
        "The rising sun",
        f"<circle {_SOLID} cx='24' cy='25' r='7'/><path d='M24 6v8M12 41h24'/>"
        + _mirrored(
            "<path d='M15 9l3.5 6.5M14 25C9 24 5 21 3 16M15 29c-4 0-9-1-12-4M18 33c-3 1-7 1-11-1'/>"
        ),
    ),
}

SCROLL = "<path d='M13 12h22M13 36h22M18 19h12M18 24h12M18 29h8'/>" + _mirrored(
    "<rect x='6' y='9' width='7' height='30' rx='2'/><path d='M9.5 4v5M9.5 39v5'/>"
)

SPECIALS = {
    "Attack": "<g transform='rotate(-45 24 24)'><rect x='1' y='17' width='19' height='14' rx='7'/>"
    "<rect x='28' y='17' width='19' height='14' rx='7'/>"
    "<path stroke-width='5' d='M14 24h20'/></g>",
    "Discourage": "<path d='M13 29a8 8 0 0 1 0-16 11 11 0 0 1 21 1 7.5 7.5 0 0 1 1 15z"
    "M15 35l-3 7M25 35l-3 7M35 35l-3 7'/>",
    "Weaken": "<path d='M11 43h26M16 43V24l5 4 4-5 7 5v15"
    "M24 33v10M19 17l4-13 15 5-4 13-5-6-5 3z'/>",
    "Wanderlust": "<path d='M24 25c0-4 6-4 6 1 0 8-14 8-14-1 0-13 21-13 21 1C37 44 8 44 8 24 8 12 "
    "18 5 33 8M29 3l6 5-7 4'/>",
    "Defend": _mirrored("<path d='M24 4C19 8 13 9 8 9v13c0 11 7 18 16 22'/>")
    + f"<path {_SOLID} d='M24 11c-3 2-7 3-11 3v8c0 8 5 13 11 16z'/>",
    "Encourage": "<path d='M4 34l3 5M6 36c14-6 20-13 22-22l10 15c-9-2-19 1-32 7z"
    "M15 33c0 10 13 8 12-3M35 12l3-6M39 17l6-3M42 24h4'/>",
    "Strengthen": "<path d='M9 43h30M12 38h24M9 5h30M12 10h24M16 10v28M32 10v28M21.3 15v18"
    "M26.7 15v18'/>",
    "Guide": "<path d='M19 10a5 6 0 0 1 10 0M14 17l5-6h10l5 6zM16 17l-2 21h20l-2-21M16 43h16"
    f"M4 27h4M40 27h4'/><path {_SOLID} d='M24 21c5 7 6 13 0 13s-5-6 0-13z'/>",
    "Guardian Angel": "<ellipse cx='24' cy='6' rx='6' ry='2.2'/>"
    f"<circle {_SOLID} cx='24' cy='15' r='4'/><path {_SOLID} d='M24 20l8 24H16z'/>"
    + _mirrored("<path d='M20 24C14 20 8 16 4 9c-2 10 1 22 13 25M6 21l7 4'/>"),
    "Double Measure": _mirrored(
        "<path d='M4 17h17c0 9-3 13-8.5 13S4 26 4 17zM12.5 30v10M7 41h11'/>"
        f"<path {_SOLID} d='M12.5 4c4 5 4 9 0 9s-4-4 0-9z'/>"
    ),
}
