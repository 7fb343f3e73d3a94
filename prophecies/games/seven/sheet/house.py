"""The row that names a sheet's house rules: `house rules, target 10, rounds 1, open hands`."""

import re
from collections.abc import Mapping, Sequence

from prophecies.core.errors import NotationError, quoted
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, all_of
from prophecies.core.terms import values_in
from prophecies.games.seven.engine.house import ROUNDS, TARGET, TARGETS
from prophecies.games.seven.sheet.cells import plain, without_and
from prophecies.games.seven.sheet.terms import HOUSE_RULES, NO, RULES, YES

EXAMPLES = (
    RULES["target"].filled(number=10),
    RULES["rounds"].filled(number=1),
    RULES["open_hands"],
)
_LABEL = re.compile(HOUSE_RULES.pattern("[ _-]?") + "(?![a-z])")
# A 0 or 1 is the answer to "open hands", unless it begins another rule, as in "1 round".
_ANSWER = rf"{YES.pattern()}|{NO.pattern()}|[01](?! ?\d| ?[^\W\d]++(?! ?\d))"
_RULE = re.compile(
    "|".join(
        RULES[name].pattern(number=r"\d{1,9}").replace("<number_", f"<{name}_")
        for name in ("target", "rounds")
    )
    + f"|{RULES['open_hands'].pattern()}(?: ?(?P<open_hands_0>{_ANSWER}))?"
)
_ALLOWED = {
    "target": (
        TARGETS,
        Message("The house rule target can be from {least} to {most}, not {value}."),
    ),
    "rounds": (
        ROUNDS,
        Message("The house rule rounds can be from {least} to {most}, not {value}."),
    ),
}


def names_rules(cells: Sequence[str]) -> bool:
    return bool(_LABEL.match(plain(next(filter(None, cells), ""))))


def read_rules(cells: Sequence[str]) -> dict[str, int]:
    """Read such a row, however its words are spread over the cells."""
    text = _LABEL.sub("", " ".join(plain(cell) for cell in cells if cell), count=1)
    words = " ".join(without_and(re.sub(r"(?<=\d)\.0\b|[:=,;_]|[.。]$", " ", text)).split())
    if rest := _RULE.sub("", words).strip():
        refusal = Message("{text} is not a house rule. They are written as {examples}.")
        raise NotationError(refusal.filled(text=quoted(rest), examples=all_of(EXAMPLES)))
    rules = {}
    for match in _RULE.finditer(words):
        name, value = (values_in(match) or {"open_hands": "1"}).popitem()
        if name not in _ALLOWED:
            rules[name] = int(value not in ("0", *NO.spellings()))
            continue
        allowed, refusal = _ALLOWED[name]
        if int(value) not in allowed:
            raise NotationError(refusal.filled(least=allowed[0], most=allowed[-1], value=value))
        rules[name] = int(value)
    return rules


def differing(options: Mapping[str, int], players: int) -> dict[str, int]:
    """Keep the rules that are not the rulebook's, as a record does."""
    rulebook = {"target": TARGET, "rounds": players, "open_hands": 0}
    return {name: options[name] for name, n in rulebook.items() if options.get(name, n) != n}


def rules_row(options: Mapping[str, int], players: int, language: str = ENGLISH) -> list[str]:
    """Return the row's cells, or none for a game by the rulebook."""
    rules = differing(options, players).items()
    cells = [RULES[name].written(language)[0].format(number=n) for name, n in rules]
    return [HOUSE_RULES.written(language)[0], *cells] if cells else []
