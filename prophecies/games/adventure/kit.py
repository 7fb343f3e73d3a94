"""Prophecy, the adventure board game, bundled for the shared pages and commands."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from prophecies.core.messages import Message
from prophecies.core.rules import BuiltIn, random_bot
from prophecies.games.adventure.engine.conceal import conceal
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.ring import PLAYER_COUNTS, TARGET
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import State
from prophecies.games.adventure.engine.view import View
from prophecies.kit import Kit
from prophecies.kit.parts import BotKit, Chart, EngineKit, Option, StatsKit
from prophecies.kit.rated import RatedMove
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.kit.board import BoardKit
    from prophecies.kit.question import TutorialKit


def _rules(record: Record) -> Adventure:
    content = record.content
    if not isinstance(content, BuiltIn):
        from prophecies.games.adventure.decks import checked  # which loads voluptuous

        content = checked(content)
    target = record.options.get("artifacts", TARGET)
    return Adventure(read_box(content), len(record.players), target)


def _hints(view: View, names: Sequence[str]) -> Sequence[RatedMove[Move]]:
    from prophecies.games.adventure.bots.hints import hints

    return hints(view, names)


class _AdventureKit(Kit[State, View, Move]):
    id = "adventure"
    title = Message("Prophecy: the adventure board game")
    blurb = Message(
        "A fantasy journey for 2 to 5. Travel the ring, fight creatures, train in the guilds, "
        "and win the Artifacts from the Astral Planes."
    )
    credit = Message("Prophecy, the adventure board game, was designed by Vlaada Chvátil.")
    engine = EngineKit[State, View, Move](
        player_counts=PLAYER_COUNTS,
        usual_players=3,
        revision=1,
        rules=_rules,
        conceal=conceal,
        is_filled_in=lambda view: view.filled_in and view.drafting,
        options=(Option("artifacts", "Artifacts to win", (1, 2, 3, 4), TARGET),),
        content=built_in,
        automatic=lambda view, moves: moves[0] if len(moves) == 1 else None,
        is_open=lambda view: not view.drafting,
    )

    @cached_property
    def board(self) -> "BoardKit[View, Move]":
        from prophecies.games.adventure.board import art, narration, picture
        from prophecies.games.adventure.board.controls import choose
        from prophecies.games.adventure.board.rulebook import rulebook
        from prophecies.games.adventure.board.table import board
        from prophecies.games.adventure.bots.hints import say
        from prophecies.kit.board import BoardKit, Stride

        return BoardKit(
            css=art.css,
            cover=art.cover,
            rulebook=rulebook,
            draw=board,
            picture=picture.table,
            tick_boxes=lambda view, legal: legal,  # the picture shows no market and no routes
            choose=choose,
            prompt=narration.prompt,
            news=narration.news,
            recap=narration.recap,
            result=narration.result,
            moment=narration.moment,
            strides=[*map(Stride.in_english, narration.STRIDES)],
            account=narration.account,
            say=say,
        )

    @cached_property
    def bots(self) -> BotKit[View, Move]:
        from prophecies.games.adventure.bots.expert import expert

        return BotKit(
            by_name={"random": random_bot, "expert": expert},
            default="expert",
            hints=_hints,
            quick=(random_bot, expert),
        )

    @cached_property
    def stats(self) -> StatsKit[View]:
        from prophecies.games.adventure.board import progress

        return StatsKit(
            result=progress.result,
            rows=progress.rows,
            columns=progress.COLUMNS,
            chart_module="prophecies.games.adventure.board.charts",
            charts=(
                Chart("growth", "Growth", progress.growth),
                Chart("artifacts", "Artifacts by round", progress.artifacts),
                Chart("cubes", "Cubes by round", progress.cubes),
            ),
        )

    @cached_property
    def tutorial(self) -> "TutorialKit[View, Move]":
        from prophecies.kit.question import TutorialKit

        return TutorialKit("tutorial-adventure.ipynb")


KIT = _AdventureKit()
