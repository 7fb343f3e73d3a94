"""A real table's game, tapped in. It edits a sheet, so a slip loses nothing that follows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.core.rules import Audience
from prophecies.core.words import listed, ordinal
from prophecies.drawing.html import Content, Html, h, joined, signal_button
from prophecies.games.seven.board.narration import verdict
from prophecies.games.seven.board.table import board
from prophecies.games.seven.engine.cards import CUBES, Card, Suit
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.view import View
from prophecies.games.seven.sheet import palettes
from prophecies.games.seven.sheet.audit import RoundAudit, audit, is_over
from prophecies.games.seven.sheet.convert import to_record, to_rows
from prophecies.games.seven.sheet.editing import (
    Spot,
    copied,
    next_spot,
    possible_cards,
    possible_suits,
    spots,
    with_card,
)
from prophecies.games.seven.sheet.model import BID_LINE, UNPLAYED_LINE, Sheet, SheetRound
from prophecies.games.seven.sheet.paper import editable
from prophecies.games.seven.sheet.reading import read_sheet
from prophecies.kit.board import Names, Scene
from prophecies.records.grid import Cell, Grid


def new_entry(names: Names) -> "SheetEntry":
    return SheetEntry(Sheet(tuple(names), [SheetRound()]), 1)


def resume_entry(grid: Grid) -> "SheetEntry":
    """Open a sheet for editing. Unreadable cells become empty, and the cards set the leaders."""
    sheet = read_sheet(grid)
    first = sheet.rounds[0].leads if sheet.rounds else {}
    starter = first.get(1, first.get(BID_LINE))
    rounds = [replace(now, leads={}, rows={}, unreadable=set()) for now in sheet.rounds]
    rounds = rounds or [SheetRound()]
    rounds[0].leads = {} if starter is None else {1: starter}
    sheet = replace(sheet, rounds=rounds, slips=[], scores={})
    slips = audit(sheet)[1]
    return SheetEntry(sheet, slips[0].round if slips else len(rounds))


@dataclass(frozen=True)
class SheetEntry:
    sheet: Sheet
    number: int  # the round on show
    chosen: Spot | None = None  # a cell that was tapped; otherwise the next one to fill
    cubes: tuple[int, ...] = ()  # the first places of a bid

    @cached_property
    def _found(self) -> RoundAudit:
        audits = audit(self.sheet)[0]
        if self.number <= len(audits):
            return audits[self.number - 1]
        return RoundAudit(self.sheet, self.number)  # a correction has ended the game sooner

    @property
    def _spot(self) -> Spot | None:
        return self.chosen or next_spot(self._found)

    @property
    def _can_add_round(self) -> bool:
        audits = audit(self.sheet)[0]
        return bool(audits[-1].points) and not is_over(audits)

    def rows(self, guard: Callable[[Cell], Cell]) -> list[Sequence[Cell]]:
        rounds = list(self.sheet.rounds)
        for found in audit(self.sheet)[0]:
            played = {
                n: s for n, s in found.leaders.items() if 1 <= n <= max(found.cells.last_trick, 1)
            }
            rounds[found.number - 1] = replace(found.cells, leads=played)
        return to_rows(replace(self.sheet, rounds=rounds), guard)

    def after(self, pick: str) -> "SheetEntry":
        verb, _, value = pick.partition(":")
        rounds, spot = self.sheet.rounds, self._spot
        if verb == "cell":
            return SheetEntry(self.sheet, self.number, spots(len(self.sheet.names))[value])
        if verb == "round" and 1 <= int(value) <= len(rounds):
            return SheetEntry(self.sheet, int(value))
        if verb == "add" and self._can_add_round:
            return SheetEntry(replace(self.sheet, rounds=[*rounds, SheetRound()]), len(rounds) + 1)
        if verb == "remove" and len(rounds) > 1:
            return SheetEntry(replace(self.sheet, rounds=rounds[:-1]), len(rounds) - 1)
        if verb == "clear" and spot:
            return self._with(_cleared(self._found.cells, spot, whole_trick=value == "trick"))
        if verb == "put" and spot:
            return self._put(spot, value)
        return SheetEntry(self.sheet, self.number)

    def _with(self, now: SheetRound, chosen: Spot | None = None) -> "SheetEntry":
        rounds = list(self.sheet.rounds)
        rounds[self.number - 1] = now
        return SheetEntry(replace(self.sheet, rounds=rounds), self.number, chosen)

    def _put(self, spot: Spot, value: str) -> "SheetEntry":
        now, players = copied(self._found.cells), len(self.sheet.names)
        if value not in self._options(spot):
            raise IllegalMove("That does not fit what is noted so far.")
        if spot.kind == "lead":
            now.leads = {1: int(value)}
        elif spot.kind == "future":
            now.future[spot.line] = Suit(value)
        elif spot.kind == "bid":
            cubes = (*self.cubes, int(value))
            if len(cubes) < players - 1 and sum(cubes) < CUBES:
                return replace(self, chosen=spot, cubes=cubes)
            zeros = [0] * (players - 1 - len(cubes))
            now.bids[spot.seat] = Bid((*cubes, *zeros, CUBES - sum(cubes)))
        else:
            now = with_card(now, spot, Card.parse(value))
        return self._with(now, spot if spot.kind == "hand" else None)

    def _options(self, spot: Spot) -> list[str]:
        if spot.kind == "lead":
            return list(map(str, range(len(self.sheet.names)) if self.number == 1 else ()))
        if spot.kind == "future":
            return list(possible_suits(self._found.cells, spot.line))
        if spot.kind == "bid":
            return list(map(str, range(CUBES - sum(self.cubes) + 1)))
        return list(map(str, possible_cards(self._found, spot)))

    def show(self) -> tuple[str, Html, Html]:
        names, view, spot = self.sheet.names, self._view(), self._spot
        prompt, palette = self._ask(spot) if spot else self._round_over(view)
        slips = [h("li", self.sheet.describe(slip)) for slip in audit(self.sheet)[1]]
        tabs = [
            signal_button(f"Round {n}", "pick", f"round:{n}", aria_pressed=n == self.number)
            for n in range(1, len(self.sheet.rounds) + 1)
        ]
        last = 1 < self.number == len(self.sheet.rounds)
        paper = joined(
            bool(slips) and h("div.pp-alert", h("b", "To mend"), h("ul", slips), role="alert"),
            h("div.pp-row.pp-small", tabs),
            editable(names, self._found, spot),
            h("p.pp-soft.pp-small", "Tap a cell to correct it, or to note the cards in a hand."),
            last and h("div.pp-row.pp-small", signal_button("Remove this round", "pick", "remove")),
        )
        return prompt, board(view, Scene(names, dock=h("div.sv-palette", palette))), paper

    def _view(self) -> View:
        """Return the table at the last sound moment of the round on show."""
        rules = SevenProphecies(len(self.sheet.names))
        states = states_along(rules, to_record(self.sheet).record.events)
        state = [state for state in states if len(state.rounds) <= self.number][-1]
        return rules.view(state, Audience.PUBLIC)

    def _ask(self, spot: Spot) -> tuple[str, Content]:
        names, now, options = self.sheet.names, self._found.cells, self._options(spot)
        name = names[spot.seat]
        back = self.chosen and signal_button("Cancel", "pick", "done")
        if spot.kind == "lead":
            return "Who led the first trick?", palettes.players(names, options)
        if spot.kind == "future":
            skip = not now.bids and signal_button("The rest were not noted", "pick", "cell:bid:0:0")
            clear = spot.line in now.future and signal_button("Clear", "pick", "clear")
            actions = h("div.pp-row.centre", skip, clear, back)
            return f"Lay the Future card of trick {spot.line}.", [palettes.suits(options), actions]
        if spot.kind == "bid":
            place = ordinal(len(self.cubes) + 1)
            so_far = listed(f"{n} on {ordinal(at)}" for at, n in enumerate(self.cubes, 1))
            actions = h("div.pp-row.centre", so_far and h("span", f"So far: {so_far}."), back)
            return f"How many cubes did {name} bid on {place}?", [
                palettes.numbers(options),
                actions,
            ]
        if spot.kind == "hand":
            held = now.unplayed.get(spot.seat, [])
            done = h("div.pp-row.centre", signal_button("Done", "pick", "done", ".main"))
            return f"Tap the cards still in the hand of {name}.", [
                palettes.cards(options, held),
                done,
            ]
        old = now.cards.get((spot.line, spot.seat))
        clear = bool(old) and joined(
            signal_button("Clear this card", "pick", "clear"),
            signal_button("Clear this trick", "pick", "clear:trick"),
        )
        if self._found.points and spot.line > self._found.tricks:
            text = f"The round now ends sooner, so trick {spot.line} was not played."
            return text, h(
                "div.pp-row.centre",
                signal_button("Clear this trick", "pick", "clear:trick", ".main"),
                back,
            )
        nothing = not options and h("p", "No card fits here, so an earlier cell must be wrong.")
        return (
            f"Trick {spot.line}: which card did {name} {'really ' if old else ''}play?",
            [
                palettes.cards(options, [old] if old else [], now.future.get(spot.line)),
                nothing,
                h("div.pp-row.centre", clear, back),
            ],
        )

    def _round_over(self, view: View) -> tuple[str, Content]:
        names, points = self.sheet.names, self._found.points
        if not points:
            return "Mend the slips that the sheet lists.", None
        scored = listed(f"{name} +{n}" for name, n in zip(names, points, strict=True) if n)
        hands = (
            signal_button(name, "pick", f"cell:{Spot('hand', UNPLAYED_LINE, s)}")
            for s, name in enumerate(names)
        )
        onward = None
        if self.number < len(self.sheet.rounds):
            onward = signal_button("Next round", "pick", f"round:{self.number + 1}", ".main")
        elif self._can_add_round:
            onward = signal_button("Next round", "pick", "add", ".main", data_focus=True)
        text = f"Round {self.number} is over: {scored or 'nobody scores'}."
        return f"{text} {verdict(view, names)}" if view.winners else text, [
            h("p", "Do you know the cards that were left in a hand? Tap its player."),
            h("div.pp-row.centre", hands),
            h(
                "div.pp-row.centre",
                onward or signal_button("Replay this game", "replay", look=".main"),
            ),
        ]


def _cleared(now: SheetRound, spot: Spot, whole_trick: bool) -> SheetRound:
    now = copied(now)
    if spot.kind == "future":
        now.future.pop(spot.line, None)
    for trick, seat in list(now.cards) if spot.kind == "card" else ():
        if trick == spot.line and (whole_trick or seat == spot.seat):
            del now.cards[trick, seat]
    return now
