"""The row that names a sheet's house rules: `house rules, target 10, rounds 1, open hands`."""

import re
from collections.abc import Mapping, Sequence

from prophecies.core.errors import NotationError, quoted
from prophecies.games.seven.engine.house import ROUNDS, TARGET, TARGETS
from prophecies.games.seven.sheet.cells import plain

_LABEL = re.compile(r"house[ _-]?rules?\b")
_RULE = re.compile(
    r"target (?P<target>\d{1,9})|(?P<target_>\d{1,9}) points?"
    r"|rounds? (?P<rounds>\d{1,9})|(?P<rounds_>\d{1,9}) rounds?"
    r"|open hands?(?: (?P<open_hands>yes|no|true|false|[01](?! ?\d| rounds?(?! \d))))?"
)
_ALLOWED = {"target": TARGETS, "rounds": ROUNDS}


def names_rules(cells: Sequence[str]) -> bool:
    return bool(_LABEL.match(plain(next(filter(None, cells), ""))))


def read_rules(cells: Sequence[str]) -> dict[str, int]:
    """Read such a row, however its words are spread over the cells."""
    text = _LABEL.sub("", " ".join(plain(cell) for cell in cells if cell), count=1)
    words = " ".join(re.sub(r"(?<=\d)\.0\b|[:=,;_]|\.$|\band\b", " ", text).split())
    if rest := _RULE.sub("", words).strip():
        raise NotationError(
            f"{quoted(rest)} is not a house rule. They are written as target 10, rounds 1 and "
            "open hands."
        )
    rules = {}
    for match in _RULE.finditer(words):
        name = (match.lastgroup or "open_hands").rstrip("_")
        value = match[match.lastgroup] if match.lastgroup else "yes"
        allowed = _ALLOWED.get(name)
        if allowed and int(value) not in allowed:
            raise NotationError(
                f"The house rule {name} can be from {allowed[0]} to {allowed[-1]}, not {value}."
            )
        rules[name] = int(value) if allowed else int(value in ("yes", "true", "1"))
    return rules


def differing(options: Mapping[str, int], players: int) -> dict[str, int]:
    """Keep the rules that are not the rulebook's, as a record does."""
    rulebook = {"target": TARGET, "rounds": players, "open_hands": 0}
    return {name: options[name] for name, n in rulebook.items() if options.get(name, n) != n}


def rules_row(options: Mapping[str, int], players: int) -> list[str]:
    """Return the row's cells, or none for a game by the rulebook."""
    rules = differing(options, players).items()
    cells = ["open hands" if name == "open_hands" else f"{name} {n}" for name, n in rules]
    return ["house rules", *cells] if cells else []
