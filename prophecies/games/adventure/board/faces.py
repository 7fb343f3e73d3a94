"""Cards, dice and odds as they are drawn."""

from functools import lru_cache

from prophecies.drawing.html import Content, Html, flags, h
from prophecies.games.adventure.board.art import scene, sign
from prophecies.games.adventure.engine.cards import Card, Goods
from prophecies.games.adventure.engine.odds import Odds
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.wording import numbers, text

_KINDS = {"lesser": "Lesser Guardian", "greater": "Greater Guardian", "artifact": "Artifact"}


def sign_of(card: Card) -> str:
    return card.slot or (card.breed if numbers(card) else card.kind)


def kind_of(card: Card) -> str:
    if card.slot:
        return f"rare {card.slot}" if card.kind == "rare" else card.slot
    return card.breed if card.kind == "creature" else _KINDS.get(card.kind, card.kind)


def in_words(card: Card) -> str:
    return f"{card.name} ({numbers(card) or kind_of(card)}). {text(card)}".strip()


def amounts(goods: Goods) -> Content:
    return [h("span.av-n", n, sign(what), h("span.pp-unseen", what)) for what, n in goods.items()]


def might(card: Card) -> Content:
    return [
        bool(card.strength) and h("b.av-strength", card.strength),
        bool(card.willpower) and h("b.av-will", card.willpower),
    ]


@lru_cache(maxsize=1024)
def face(card: Card, priced: bool = False, damaged: bool = False) -> Html:
    lives = card.lives > 1 and h("b.av-lives", f"×{card.lives}")
    cost = {"experience" if card.guild else "gold": card.price} if priced and card.price else {}
    return h(
        f"div.av-card.{card.kind}{flags(damaged=damaged)}",
        sign(sign_of(card)),
        h("span", h("b", card.name), " ", h("em", "damaged" if damaged else kind_of(card))),
        h("span", might(card), lives, role="img", aria_label=numbers(card))
        if numbers(card)
        else h("span", amounts(cost)),
        h("small", text(card)),
    )


def cubes(what: str, left: int, of: int) -> Html:
    row = (h(f"i{flags(spent=n >= left)}") for n in range(of))
    return h(f"span.av-cubes.{what}", row, role="img", aria_label=f"{what} {left} of {of}")


def character_face(character: str) -> Content:
    if character not in CHARACTERS:
        return h("b", "An unseen character")
    name, strength, willpower, guilds = CHARACTERS[character]
    return [
        scene(guilds[0]),
        h("b", name),
        h("span", cubes("health", strength, strength), f" strength {strength}"),
        h("span", cubes("magic", willpower, willpower), f" willpower {willpower}"),
        h("small", " · ".join(guilds)),
    ]


def die(number: int) -> Html:
    return h(f"i.av-die.d{number}", role="img", aria_label=f"die: {number}")


def percent(count: int, rolls: int) -> str:
    """Never round to a certainty that is not one."""
    share = 100 * count / rolls
    return f"{share:.0f}%" if count in (0, rolls) else f"{min(max(share, 0.1), 99.9):.1f}%"


def odds_words(odds: Odds) -> str:
    win, draw, lose = (percent(count, odds.rolls) for count in odds[:3])
    return f"win {win} ({odds.wins:,} in {odds.rolls:,}), draw {draw}, lose {lose}"


@lru_cache(maxsize=256)
def odds_bar(odds: Odds) -> Html:
    parts = (h("i", style=f"flex-grow:{count}") for count in odds[:3])
    return h("span.av-odds", h("span", parts), h("small", odds_words(odds)))
