"""The Rules page. Its tables are drawn from what the engine plays by."""

from itertools import groupby

from prophecies.core.words import listed
from prophecies.drawing.html import Html, h, table
from prophecies.drawing.theme import game_rulebook
from prophecies.games.adventure.engine.ring import CHANCE, CHARACTERS


def rulebook() -> Html:
    return Html(game_rulebook(__file__).format(characters=_characters(), chance=_chance_cards()))


def _characters() -> Html:
    rows = (
        (h("b", name), f"{strength} / {willpower}", ", ".join(guilds))
        for name, strength, willpower, guilds in CHARACTERS.values()
    )
    return table(("Character", "Strength / willpower", "Guilds"), rows)


def _chance_cards() -> Html:
    """The guilds' cards differ only in name, and share a row."""
    rows = (
        ([h("b", listed(card.name for card in cards), ". "), text], f"{few}/{many}")
        for (text, few, many), cards in groupby(CHANCE.values(), lambda card: card[1:])
    )
    return table(("Card", "Copies"), rows)
