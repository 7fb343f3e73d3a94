"""The cards as HTML, in three sizes: a chip on the table, a card in hand, a passage to read."""

from functools import cache

from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.theme import css_image, game_css
from prophecies.games.biblical.board import emblems
from prophecies.games.biblical.engine.cards import ANGEL_FOR, DOUBLE, EFFECTS, Card, Deck, Pair

LETTERS = {"prophecy": "P", "fulfillment": "F"}
_COLOURS = [colour for colour, _, _ in emblems.PROPHETS.values()]
_KIND_COLOURS = {"demon": "#5c1424", "angel": "#2f6ca6", "double": "#7a5c10"}
_DRAWINGS = {name: art for name, (_, _, art) in emblems.PROPHETS.items()} | emblems.SPECIALS
_NUMBER = {name: number for number, name in enumerate(_DRAWINGS)}


@cache
def css() -> str:
    def image(drawing: str) -> str:
        return css_image(48, drawn_in(drawing, "#000"))

    return "".join(
        [
            game_css(__file__),
            f".pp .bb-scroll{{--emblem:{image(emblems.SCROLL)}}}",
            *(f".pp .bb-e{n}{{--emblem:{image(art)}}}" for n, art in enumerate(_DRAWINGS.values())),
            *(f".pp .bb-c{n}{{--hue:{colour}}}" for n, colour in enumerate(_COLOURS)),
            *(f".pp .bb-{kind}{{--hue:{colour}}}" for kind, colour in _KIND_COLOURS.items()),
        ]
    )


def drawn_in(drawing: str, ink: str) -> str:
    """Give an emblem its pen and its colour."""
    pen = "stroke-width='2.4' stroke-linecap='round' stroke-linejoin='round'"
    return f"<g fill='none' stroke='{ink}' {pen}>{drawing.replace('#000', ink)}</g>"


def _kind(card: Card) -> str:
    return "demon" if card in ANGEL_FOR else "double" if card == DOUBLE else "angel"


def _colour_number(deck: Deck, prophet: str) -> int:
    """A teacher's own Prophets take the colours that the known ones leave free."""
    if prophet in emblems.PROPHETS:
        return _NUMBER[prophet]
    taken = {_NUMBER.get(name) for name in deck.prophets}
    free = [n for n in range(len(_COLOURS)) if n not in taken] or range(len(_COLOURS))
    others = [name for name in deck.prophets if name not in emblems.PROPHETS]
    return free[others.index(prophet) % len(free)]


def look(deck: Deck, card: Card) -> str:
    """Return the classes that give an element a card's colour and emblem."""
    prophet = deck.prophet_of.get(card, card)
    if prophet not in deck.passages:
        return f".bb-{_kind(card)}.bb-e{_NUMBER[card]}"
    drawing = f"bb-e{_NUMBER[prophet]}" if prophet in _NUMBER else "bb-scroll"
    return f".bb-c{_colour_number(deck, prophet)}.{drawing}"


def hue_and_emblem(deck: Deck, card: Card) -> tuple[str, str]:
    """Return what `look` names, for a picture that has no style sheet."""
    prophet = deck.prophet_of.get(card, card)
    if prophet not in deck.passages:
        return _KIND_COLOURS[_kind(card)], _DRAWINGS[card]
    return _COLOURS[_colour_number(deck, prophet)], _DRAWINGS.get(prophet, emblems.SCROLL)


def emblem() -> Html:
    return h("i.bb-emblem", aria_hidden="true")


def medal() -> Html:
    return h("i.bb-medal", emblem(), aria_hidden="true")


def words(deck: Deck, card: Card) -> str:
    """Name a card for a screen reader."""
    if pair := deck.pair_of.get(card):
        return f"{card}, {deck.kind(card)} of {pair.prophet}: {pair.topic}"
    return f"{card}, {deck.kind(card)}"


def face(deck: Deck, card: Card) -> Content:
    """Fill a card of the size that is held in the hand."""
    if pair := deck.pair_of.get(card):
        return [
            h("span.bb-band", emblem(), h("span", pair.prophet), letter(pair.side(card))),
            h(f"span.bb-kind.{pair.side(card)}", deck.kind(card)),
            h("b", card),
            h("span.bb-topic", pair.topic),
            h("span.bb-verse", pair.text(card)),
        ]
    about = EFFECTS.get(card) or emblems.PROPHETS.get(card, ("", ""))[1]
    return [h("span.bb-kind", deck.kind(card)), medal(), h("b", card), h("span.bb-about", about)]


def card_look(deck: Deck, card: Card) -> str:
    return f"bb-card{look(deck, card)}{'' if card in deck.pair_of else '.figure'}"


def letter(side: str) -> Html:
    return h(f"i.bb-letter.{side}", LETTERS[side])


def chip_face(deck: Deck, card: Card, label: str) -> Content:
    pair = deck.pair_of.get(card)
    return [emblem(), h("span", label), pair and letter(pair.side(card))]


def chip(deck: Deck, card: Card, label: str, extra: str = "") -> Html:
    """Draw a card as one line, which opens to be read under the pointer, a finger or the focus."""
    is_passage = card in deck.pair_of
    line = h(
        f"span.bb-chip{look(deck, card)}{extra}{'' if is_passage else '.figure'}",
        chip_face(deck, card, label),
        tabindex=0,
        role="img",
        aria_label=words(deck, card),
        data_fly=card if is_passage else None,
    )
    return readable(line, passage(deck, card))


def readable(small: Content, large: Content) -> Html:
    return h("div.bb-readable", small, h("div.bb-peek", large))


def passage(deck: Deck, card: Card, topic: bool = True) -> Html:
    """Draw a card with all of its text."""
    pair, about = deck.pair_of.get(card), deck.kind(card)
    if pair:
        text = pair.text(card)
        about += f" · {pair.prophet} · {pair.topic}" if topic else ""
    elif card in deck.passages:
        topics = (each.topic for each in deck.pairs if each.prophet == card)
        text = " · ".join(topics)
    else:
        text = EFFECTS[card]
    return h(
        f"div.bb-passage{look(deck, card)}",
        h("p.bb-heading", medal(), h("b", card), h("span", about)),
        h("p.bb-text", text, dir="auto"),
    )


def spread(deck: Deck, pair: Pair) -> Html:
    """Lay a prophecy and its fulfilment side by side, like an open book."""
    pages = (passage(deck, card, topic=False) for card in (pair.prophecy, pair.fulfillment))
    return h("div.bb-spread", pages)


def cover(deck: Deck) -> Html:
    """Draw a fan of cards, for the front page. It is too small there for words."""
    fan = ("David", "Isaiah", "Moses", "Guardian Angel")
    cards = (h(f"span.{card_look(deck, card)}", medal()) for card in fan)
    return h("div.bb-fan", cards, aria_hidden="true")
