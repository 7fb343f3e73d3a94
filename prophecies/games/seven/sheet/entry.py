"""A real table's game, tapped in or mended. It edits a sheet, so a slip loses nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from prophecies.core.errors import IllegalMove
from prophecies.core.events import states_along
from prophecies.core.messages import Message, Words, all_of, ordinal, paragraph
from prophecies.core.rules import Audience
from prophecies.drawing.html import Content, Html, h, joined, signal_button
from prophecies.games.seven.board.narration import verdict
from prophecies.games.seven.board.table import board
from prophecies.games.seven.engine.cards import CUBES, TRICKS, Card, Suit, deck
from prophecies.games.seven.engine.moves import Bid, Deal
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.view import View
from prophecies.games.seven.sheet import mending, palettes
from prophecies.games.seven.sheet.audit import RoundAudit, is_over
from prophecies.games.seven.sheet.comments import with_comments
from prophecies.games.seven.sheet.convert import to_record
from prophecies.games.seven.sheet.draft import WorkingSheet
from prophecies.games.seven.sheet.editing import (
    Spot,
    copied,
    next_spot,
    possible_suits,
    refusals,
    spot_of,
    spots,
    swapped_with,
    taken_back,
    with_card,
)
from prophecies.games.seven.sheet.model import UNPLAYED_LINE, Slip
from prophecies.games.seven.sheet.paper import editable
from prophecies.kit.board import Names, Scene
from prophecies.records.grid import Grid
from prophecies.records.record import Record


def new_entry(names: Names, options: Mapping[str, int]) -> "SheetEntry":
    return SheetEntry(WorkingSheet.blank(names, options), 1)


def resume_entry(grid: Grid) -> "SheetEntry":
    """Open a sheet at its first slip, or else at its last round."""
    draft = WorkingSheet(grid)
    return _onward(draft, len(draft.sheet.rounds))


def _onward(draft: WorkingSheet, number: int) -> "SheetEntry":
    """Go to the first slip, or with none to this round."""
    last = len(draft.sheet.rounds)
    slipped = [min(slip.round, last) for slip in draft.slips]
    return SheetEntry(draft, slipped[0] if slipped else min(number, last))


@dataclass(frozen=True)
class SheetEntry:
    draft: WorkingSheet
    number: int  # the round on show
    chosen: Spot | None = None  # a cell that was tapped; otherwise the next to mend or to fill
    cubes: tuple[int, ...] = ()  # the first places of a bid
    asked: Card | None = None  # a card that does not fit, and was tapped
    slip_index: int | None = None  # a slip that was tapped
    said: Words = ""  # what the last tap did beyond its own cell

    @property
    def grid(self) -> Grid:
        return self.draft.grid

    @property
    def players(self) -> int:
        return len(self.draft.sheet.names)

    @property
    def options(self) -> Mapping[str, int]:
        return self.draft.sheet.options

    @property
    def taps(self) -> list[str]:
        if not self.chosen:
            return []
        is_begun = self.number > 1 and self._found.cells.is_blank
        way = "add" if is_begun else f"round:{self.number}"
        return [way, f"cell:{self.chosen}", *(f"put:{n}" for n in self.cubes)]

    @cached_property
    def _found(self) -> RoundAudit:
        if self.number <= len(self.draft.audits):
            return self.draft.audits[self.number - 1]
        return RoundAudit(self.draft.sheet, self.number)  # the game ended sooner

    @cached_property
    def _slip(self) -> Slip | None:
        """The slip that is being mended."""
        if self.slip_index is not None:
            return self.draft.slips[self.slip_index]
        last = len(self.draft.sheet.rounds)
        here = (slip for slip in self.draft.slips if min(slip.round, last) == self.number)
        return next((s for s in here if not self.chosen or spot_of(s) == self.chosen), None)

    @property
    def _spot(self) -> Spot | None:
        slip = self._slip
        if self.chosen or not slip:
            return self.chosen or next_spot(self._found)
        if slip.row or self.number > len(self.draft.audits):
            return None
        return spot_of(slip) or next_spot(self._found)

    @cached_property
    def _refusals(self) -> dict[Card, Words]:
        return refusals(self._found, self._spot) if self._spot else {}

    @property
    def _can_add_round(self) -> bool:
        audits = self.draft.audits
        return bool(audits[-1].points) and not is_over(audits)

    def with_option(self, name: str, value: int) -> "SheetEntry":
        return _onward(self.draft.with_rules({**self.options, name: value}), self.number)

    def with_comments(self, record: Record) -> "SheetEntry":
        draft = with_comments(self.draft, record)
        return self if draft is self.draft else replace(self, draft=draft)

    def after(self, pick: str) -> "SheetEntry":
        verb, _, value = pick.partition(":")
        draft, spot, rounds = self.draft, self._spot, len(self.draft.sheet.rounds)
        number = int(value) if value.isdecimal() and len(value) < 9 else -1
        if verb == "cell" and value in spots(self.players):
            return SheetEntry(draft, self.number, spots(self.players)[value])
        if verb == "round" and 1 <= number <= rounds:
            return SheetEntry(draft, number)
        if verb == "slip" and 0 <= number < len(draft.slips):
            return SheetEntry(draft, min(draft.slips[number].round, rounds), slip_index=number)
        if verb == "add" and self._can_add_round:
            return SheetEntry(replace(draft, least_rounds=rounds + 1), rounds + 1)
        if verb == "remove" and rounds > 1:
            return _onward(draft.without_last_round(), rounds - 1)
        if verb == "why":
            return replace(self, asked=Card.parse(value), said="")
        if verb == "clear" and spot:
            trick = [Spot("card", spot.line, seat) for seat in range(self.players)]
            return self._cleared(trick if value == "trick" else [spot])
        if verb == "put" and spot:
            return self._put(spot, value)
        if verb == "done" and spot and spot.kind == "hand":
            return _onward(draft, self.number) if draft.slips else SheetEntry(draft, self.number)
        if remedy := mending.remedies(draft, self._slip).get(pick):
            return _onward(remedy.apply(), rounds)
        return SheetEntry(draft, self.number)

    def _with(self, draft: WorkingSheet) -> "SheetEntry":
        draft = replace(draft, least_rounds=max(draft.least_rounds, self.number))
        was_mending = any(slip.round == self.number for slip in self.draft.slips)
        if any(slip.round == self.number for slip in draft.slips):
            found = (entry := SheetEntry(draft, self.number))._found
            # Here the cause of an early end is known: it is this tap, and no bid need be doubted.
            if not was_mending and found.points and found.cells.last_trick > found.tricks:
                return replace(entry, chosen=Spot("card", found.tricks + 1))
            return entry
        if draft.slips or was_mending:
            return _onward(draft, len(draft.sheet.rounds))
        return SheetEntry(draft, self.number)

    def _cleared(self, cells: list[Spot]) -> "SheetEntry":
        draft = replace(self.draft, least_rounds=max(self.draft.least_rounds, self.number))
        draft, back = draft.cleared(self.number, cells), taken_back(self._found, cells)
        now, names = copied(draft.sheet.rounds[self.number - 1]), draft.sheet.names
        for seat, card in back:
            now.unplayed.setdefault(seat, []).append(card)
        draft, text = (
            draft.with_round(self.number, now),
            Message("{card} is back in the hand of {name}."),
        )
        said = (text.filled(card=card.said, name=names[seat]) for seat, card in back)
        return replace(self._with(draft), said=paragraph(*said))

    def _swapped(self, spot: Spot, card: Card) -> Words:
        now, names = self._found.cells, self.draft.sheet.names
        old, other = now.cards.get((spot.line, spot.seat)), swapped_with(now, spot, card)
        if not old or spot.kind != "card":
            return ""
        if other:
            text = Message(
                "{new} and {old} have changed places: {name} now plays {old} in trick {trick}."
            )
            return text.filled(
                new=card.said, old=old.said, name=names[other.seat], trick=other.line
            )
        if card not in now.unplayed.get(spot.seat, ()):
            return ""
        text = Message("{new} and {old} have changed places: {old} is now in the hand of {name}.")
        return text.filled(new=card.said, old=old.said, name=names[spot.seat])

    def _put(self, spot: Spot, value: str) -> "SheetEntry":
        if value not in self._options(spot):
            raise IllegalMove(Message("That does not fit what is noted so far."))
        if spot.kind in ("card", "hand"):
            now = with_card(self._found.cells, spot, Card.parse(value))
            entry = self._with(self.draft.with_round(self.number, now))
            if spot.kind == "hand":
                return SheetEntry(entry.draft, self.number, spot)
            return replace(entry, said=self._swapped(spot, Card.parse(value)))
        if spot.kind == "bid":
            cubes = (*self.cubes, int(value))
            if len(cubes) < self.players - 1 and sum(cubes) < CUBES:
                return replace(self, chosen=spot, cubes=cubes, said="")
            zeros = [0] * (self.players - 1 - len(cubes))
            value = str(Bid((*cubes, *zeros, CUBES - sum(cubes))))
        return self._with(self.draft.with_cell(self.number, spot, value))

    def _options(self, spot: Spot) -> list[str]:
        if spot.kind == "lead":
            return list(map(str, range(self.players)))
        if spot.kind == "future":
            is_trick = 1 <= spot.line <= TRICKS
            return list(possible_suits(self._found.cells, spot.line)) if is_trick else []
        if spot.kind == "bid":
            return list(map(str, range(CUBES - sum(self.cubes) + 1)))
        return [str(card) for card in deck(self.players) if card not in self._refusals]

    def show(self) -> tuple[Words, Html, Html]:
        draft, view, spot = self.draft, self._view(), self._spot
        prompt, palette = self._ask(spot) if spot else self._round_over(view)
        tabs = [
            signal_button(
                n,
                "pick",
                f"round:{n}",
                aria_label=Message("Round {round}", round=n),
                aria_pressed=n == self.number,
            )
            for n in range(1, len(draft.sheet.rounds) + 1)
        ]
        last = 1 < self.number == len(draft.sheet.rounds)
        paper = joined(
            mending.to_do(draft, self._slip),
            h("div.pp-row.pp-counts", Message("Round"), tabs),
            editable(draft, self._found, spot),
            h(
                "p.pp-soft.pp-small",
                Message("Tap a cell to correct it, or to note the cards in a hand."),
            ),
            last
            and h(
                "div.pp-row.pp-small", signal_button(Message("Remove this round"), "pick", "remove")
            ),
        )
        advice = (self._slip or not self.chosen) and mending.advice(draft, self._slip)
        dock = h("div.sv-palette", advice, palette)
        if advice or (self.chosen and self._is_correction(self.chosen)):
            table = board(view, Scene(draft.sheet.names, dock=Html()))
            return prompt, h("div.sv-correcting", dock, table), paper
        return prompt, board(view, Scene(draft.sheet.names, dock=dock)), paper

    def _is_correction(self, spot: Spot) -> bool:
        return spot.kind in ("card", "hand") or bool(self.draft.written(self.number, spot))

    def _view(self) -> View:
        """Return the table at the last sound moment of the round on show."""
        rules = SevenProphecies(self.players, self.draft.sheet.house)
        states = states_along(rules, to_record(self.draft.sheet).record.events)
        state = [state for state in states if len(state.rounds) <= self.number][-1]
        if len(state.rounds) == self.number - 1:  # a slip in a bid holds back the round's deal
            future = tuple(map(self._found.cells.future.get, range(1, TRICKS + 1)))
            hands = ((None,) * TRICKS,) * self.players
            with suppress(IllegalMove):  # as when the round before is not over
                state = rules.apply(state, None, Deal(self._found.leaders.get(1), future, hands))
        return rules.view(state, Audience.PUBLIC)

    def _ask(self, spot: Spot) -> tuple[Words, Content]:
        names, now, options = self.draft.sheet.names, self._found.cells, self._options(spot)
        name, written = names[spot.seat], self.draft.written(self.number, spot)
        back = self.chosen and signal_button(Message("Cancel"), "pick", "done")
        clear = written and signal_button(Message.within("empty a cell", "Clear"), "pick", "clear")
        if spot.kind == "lead":
            question = Message("Who led trick {trick}?", trick=spot.line)
            if spot.line <= 1:
                question = Message("Who led the first trick?")
            actions = h("div.pp-row.centre", clear, back)
            return question, [palettes.players(names, options), actions]
        if spot.kind == "future":
            skip = not now.bids and signal_button(
                Message("The rest were not noted"), "pick", "cell:bid:0:0"
            )
            if not options:
                return Message("Only a trick has a Future card."), h(
                    "div.pp-row.centre", clear, back
                )
            actions = h("div.pp-row.centre", skip, clear, back)
            question = Message("Lay the Future card of trick {trick}.", trick=spot.line)
            return question, [palettes.suits(options), actions]
        if spot.kind == "bid":
            place = ordinal(len(self.cubes) + 1)
            pile = Message.within("the cubes of a bid", "{cubes} on {place}")
            piles = all_of(
                pile.filled(cubes=n, place=ordinal(at)) for at, n in enumerate(self.cubes, 1)
            )
            so_far = piles and h("span", Message("So far: {piles}.", piles=piles))
            actions = h("div.pp-row.centre", so_far, back)
            question = Message("How many cubes did {name} bid on {place}?", name=name, place=place)
            return question, [palettes.numbers(options), actions]
        if spot.kind == "hand":
            done = h(
                "div.pp-row.centre", clear, signal_button(Message("Done"), "pick", "done", ".main")
            )
            cards = self._cards(options, now.unplayed.get(spot.seat, []), None)
            return Message("Tap the cards still in the hand of {name}.", name=name), [cards, done]
        if self._found.points and spot.line > self._found.tricks:
            text = Message(
                "The round ends sooner, so trick {trick} was not played.", trick=spot.line
            )
            clear = signal_button(Message("Clear this trick"), "pick", "clear:trick")
            return text, h("div.pp-row.centre", clear, back)
        old = now.cards.get((spot.line, spot.seat))
        clear = written and joined(
            signal_button(Message("Clear this card"), "pick", "clear"),
            signal_button(Message("Clear this trick"), "pick", "clear:trick"),
        )
        question = Message("Trick {trick}: which card did {name} play?")
        if written:
            question = Message("Trick {trick}: which card did {name} really play?")
        return question.filled(trick=spot.line, name=name), [
            self._cards(options, [old] if old else [], now.future.get(spot.line)),
            not options and h("p", Message("No card fits here, so an earlier cell must be wrong.")),
            h("div.pp-row.centre", clear, back),
        ]

    def _cards(self, options: list[str], chosen: list[Card], first: Suit | None) -> Content:
        # Below the cards, so that none of them moves under the finger.
        why = self._refusals.get(self.asked) if self.asked else None
        told = why and h(
            "p.pp-alert.caution",
            paragraph(why, Message("If that is wrong, mend it first.")),
            role="status",
        )
        hint = self._refusals and h(
            "p.pp-soft.pp-small", Message("Tap a dim card to see why it is out.")
        )
        return [palettes.cards(deck(self.players), options, chosen, first), told or hint or None]

    def _round_over(self, view: View) -> tuple[Words, Content]:
        draft, points = self.draft, self._found.points
        names = draft.sheet.names
        if self._slip:
            return Message("What should become of this?") if self._slip.row else Message(
                "Mend this slip."
            ), None
        if not points:
            return Message("Mend the slips that the sheet lists."), None
        scored = all_of(f"{name} +{n}" for name, n in zip(names, points, strict=True) if n)
        hands = (
            signal_button(name, "pick", f"cell:{Spot('hand', UNPLAYED_LINE, s)}")
            for s, name in enumerate(names)
        )
        onward = signal_button(Message("Replay this game"), "replay", look=".main")
        if self.number < len(draft.sheet.rounds):
            onward = signal_button(
                Message("Next round"), "pick", f"round:{self.number + 1}", ".main"
            )
        elif draft.slips:
            onward = signal_button(Message("Go to the next slip"), "pick", "slip:0", ".main")
        elif self._can_add_round:
            onward = signal_button(Message("Next round"), "pick", "add", ".main", data_focus=True)
        # Translators: {scores} is like "North +3 and East +1".
        text = Message("Round {round} is over: {scores}.", round=self.number, scores=scored)
        if not scored:
            text = Message("Round {round} is over: nobody scores.", round=self.number)
        if draft.disagreements and self.number == len(draft.sheet.rounds) and view.winners:
            return Message("The sheet’s own score disagrees with its cards."), h(
                "div.pp-row.centre", signal_button(Message("Replay it as it stands"), "replay")
            )
        return paragraph(text, verdict(view, names)) if view.winners else text, [
            h("p", Message("Do you know the cards that were left in a hand? Tap its player.")),
            h("div.pp-row.centre", hands),
            h("div.pp-row.centre", onward),
        ]
