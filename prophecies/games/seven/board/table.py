"""The table as HTML: the Future row, the Prophecy cards, a column for each trick, the track."""

from dataclasses import replace
from functools import partial
from itertools import starmap
from math import ceil
from typing import TypeAlias

from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message, Words, all_of, ordinal, place_label, series
from prophecies.core.rules import Seat
from prophecies.drawing.html import Content, Html, flags, h, joined, pick
from prophecies.drawing.theme import cube, initials, player
from prophecies.games.seven.board.art import (
    GUESSED,
    card_face,
    card_look,
    card_words,
    drawn,
    future_look,
)
from prophecies.games.seven.board.controls import cubes_in, dock, lanes
from prophecies.games.seven.board.narration import house_rules, points_said, seat_status
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names, Scene

# Translators: the headings of the table's first two rows, with room for about 8 letters.
TRICK, FUTURE = Message("Trick"), Message.within("the row of Future cards", "Future")
# Translators: small tags on a player's seat, with room for about 8 letters.
LEADS, YOU, _BOT = Message("leads"), Message.within("a tag", "you"), Message.within("a tag", "bot")
_LONGEST_TRACK = 10
_LARGEST_PILE = 8  # of more cubes, a Prophecy card shows one for each player, and a number
# Drawing is most of a class server's work. All seats share these parts, which last a whole trick.
_kept = partial(cache_by_language, most=128)
_Rows: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]  # a mapping that can be a cache's key


def board(view: View, scene: Scene) -> Html:
    """Draw everything that the view shows. `data-fly` names a piece, so that it can be animated."""
    placing = scene.active and view.bidding
    players, names = view.players, tuple(scene.names)
    spaces = tuple((points, tuple(here)) for points, here in track_spaces(view).items())
    return h(
        f"div.sv{flags(placing=placing, bidding=view.bidding and not placing)}",
        h(
            "div.sv-table",
            h(
                "div.sv-grid",
                _prophecies(players, names, tuple(shown_cubes(view, scene).items())),
                _columns(players, names, replace(view.round, table=()), view.filled_in),
                placing and lanes(view, scene),
            ),
            _track(names, view.totals, view.house.target, spaces),
        ),
        house_rules(view) and h("p.sv-house", house_rules(view)),
        h("div.sv-seats", (_seat(view, scene, seat) for seat in range(players))),
        h("div.sv-dock", dock(view, scene) if scene.dock is None else scene.dock),
        style=f"--players:{players}",
    )


def shown_cubes(view: View, scene: Scene) -> dict[Seat, tuple[int, ...]]:
    """Return, by seat, the cubes that the viewer sees on each Prophecy card."""
    cubes = dict(enumerate(view.round.cubes)) or dict(view.sealed)
    if scene.picks and view.bidding and view.seat is not None:
        cubes[view.seat] = cubes_in(scene.picks, view.players)
    return cubes


@_kept
def _prophecies(players: int, names: Names, cubes: _Rows) -> Html:
    marks = initials(names)

    def prophecy(place: int) -> Html:
        held = {seat: own[place - 1] for seat, own in cubes if own[place - 1]}
        label = Message("{place} place: no cubes shown", place=ordinal(place))
        if held:
            own = Message.counted("{name} {count} cube", "{name} {count} cubes")
            said = all_of(own.filled(name=names[seat], count=n) for seat, n in held.items())
            label = Message("{place} place: {cubes}", place=ordinal(place), cubes=said)
        piles = [
            [cube(seat, marks[seat], data_fly=f"c{seat}{place}{n}") for n in range(count)]
            for seat, count in held.items()
        ]
        counts = (h("span", pile[-1], len(pile)) for pile in piles)
        return h(
            "div.sv-prophecy",
            h("b", place_label(place)),
            h("div.many", counts) if sum(held.values()) > _LARGEST_PILE else h("div", piles),
            role="img",
            aria_label=label,
        )

    corner = h("div.sv-corner", h("span", TRICK), h("b", FUTURE), aria_hidden="true")
    return h("div.sv-column.places", corner, map(prophecy, range(1, players + 1)))


@_kept
def _columns(players: int, names: Names, now: Round, guessed: frozenset[object] | None) -> Html:
    return joined(
        _column(players, names, now, trick, trick in (guessed or ())) for trick in range(TRICKS)
    )


def _column(players: int, names: Names, now: Round, trick: int, filled_in: bool) -> Html:
    suit, done = now.future[trick], trick < len(now.tricks)
    current = bool(now.bids) and now.points is None and trick == len(now.tricks)
    named = (
        Message("Trick {number}, Future card {suit}", number=trick + 1, suit=suit.said)
        if suit
        else Message("Trick {number}, Future card unknown", number=trick + 1)
    )
    label = series(
        [named, *[GUESSED] * filled_in, *[Message.within("a trick", "being played")] * current]
    )
    future = h(f"span.{future_look(suit)}{flags(guessed=filled_in)}", role="img", aria_label=label)
    points = POINTS_BY_TRICK.get(trick + 1)
    number = h("span.sv-number", trick + 1, points and h("em", f"+{points}"), aria_hidden="true")
    slots = (
        h("div.sv-slot", done and _ranked_card(names, now, trick, place))
        for place in range(1, players + 1)
    )
    unreached = now.points is not None and not done
    return h(
        f"div.sv-column{flags(current=current, unreached=unreached)}",
        h("div.sv-head", number, future),
        slots,
    )


def _ranked_card(names: Names, now: Round, trick: int, place: int) -> Html:
    seat = now.places[trick].index(place)
    card, placed = dict(now.tricks[trick])[seat], now.moved_cube(trick, seat)
    # The cube that leaves is its owner's last on the Prophecy card.
    left = now.bids[seat][place - 1] - sum(got[seat] == place for got in now.places[: trick + 1])
    label = (
        Message("{place}: {name}, {card}, cube placed")
        if placed
        else Message("{place}: {name}, {card}")
    )
    return drawn(
        card,
        h(f"span.sv-owner.s{seat}", initials(names)[seat]),
        placed and cube(seat, data_fly=f"c{seat}{place}{left}"),
        look=flags(off=card.suit is not now.future[trick]),
        label=label.filled(place=ordinal(place), name=names[seat], card=card.said),
        data_fly=f"t{trick}{card}",
        data_from=f"slot{seat}",
    )


def track_spaces(view: View) -> dict[int, list[Seat]]:
    """Return the score track's spaces, and who is on each. A long track skips empty ones.

    A total past the target has a space of its own, since it decides who wins.
    """
    target, reached = view.house.target, view.totals
    shown = {0, target, *reached, *range(target if target <= _LONGEST_TRACK else 0)}
    step = 5 * ceil(target / 25)
    shown.update(range(step, target, step))
    return {n: [seat for seat, at in enumerate(reached) if at == n] for n in sorted(shown)}


@_kept
def _track(names: Names, totals: tuple[int, ...], target: int, spaces: _Rows) -> Html:
    marks = initials(names)

    def space(points: int, here: tuple[Seat, ...]) -> Html:
        markers = (cube(seat, marks[seat], data_fly=f"score{seat}") for seat in here)
        return h(f"div{flags(goal=points == target)}", h("b", points), h("span", markers))

    scores = all_of(f"{name} {total}" for name, total in zip(names, totals, strict=True))
    label = Message("Score track: {scores}", scores=scores)
    return h("div.sv-track", starmap(space, spaces), role="img", aria_label=label)


def _seat(view: View, scene: Scene, seat: Seat) -> Html:
    now, name = view.round, f"seat:{seat}"
    # The last trick stays in front of its players until the next one is led.
    card = dict(now.table or (now.tricks[-1] if now.tricks else ())).get(seat)
    leads = seat == now.leader and now.points is None
    place = now.places[-1][seat] if card and not now.table else None
    content = (
        h("div.sv-played", card and _played(card, scene, place), data_fly=f"slot{seat}"),
        _about(seat, tuple(scene.names), seat_status(view, seat), view.totals[seat], leads),
        seat == view.seat and h("span.sv-you", YOU),
        seat in scene.bots and seat != view.seat and h("span.sv-you.pp-bot", _BOT),
    )
    look = f"sv-seat.s{seat}{flags(turn=seat in view.awaited)}"
    if name in scene.marks:
        chosen = bool(scene.marks[name])
        return pick(look, name, content, _badge(scene, name), aria_pressed=chosen)
    return h(f"div.{look}", content, role="group", aria_label=scene.names[seat])


@_kept
def _about(seat: Seat, names: Names, status: Words, points: int, leads: bool) -> Html:
    score = h("span", points_said(points), leads and h("em", LEADS))
    return h("div.sv-about", player(seat, names), h("span", status), score)


def _played(card: Card, scene: Scene, place: int | None) -> Html:
    name = str(card)
    if name in scene.marks:
        label = f"{card_words(card)} {scene.marks[name]}".strip()
        return pick(card_look(card), name, card_face(card), _badge(scene, name), aria_label=label)
    return _in_front(card, place)


@cache_by_language
def _in_front(card: Card, place: int | None) -> Html:
    """A card has a place once its trick is over."""
    badge = place and h("span.sv-badge", place_label(place))
    return drawn(card, badge, look=flags(old=place), data_fly=card)


def _badge(scene: Scene, name: str) -> Content:
    return scene.marks[name] and h("span.sv-badge.chosen", scene.marks[name])
