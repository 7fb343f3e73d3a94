"""Seven Prophecies, bundled for the shared pages and commands."""

from collections.abc import Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from prophecies.core.messages import Message
from prophecies.core.rules import random_bot
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.conceal import conceal, conceal_all, retold
from prophecies.games.seven.engine.house import ROUNDS, TARGET, TARGETS, HouseRules
from prophecies.games.seven.engine.moves import PlayerMove
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import State
from prophecies.games.seven.engine.view import View
from prophecies.kit import Kit
from prophecies.kit.parts import (
    BotKit,
    Chart,
    EngineKit,
    Option,
    SheetKit,
    StatsKit,
    Summary,
)
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.kit.board import BoardKit
    from prophecies.kit.coach import CoachKit
    from prophecies.kit.question import TutorialKit
    from prophecies.kit.rated import RatedMove

_OPEN, _HIDDEN = Message.within("hands", "Open"), Message.within("hands", "Hidden")
HOUSE_RULES = (
    Option(
        "target",
        Message("Points to win"),
        (3, 5, 7, 10, 15, 20),
        TARGET,
        TARGETS,
        is_house_rule=True,
    ),
    Option(
        "rounds", Message("Most rounds"), (1, 2, 3, 4, 6, 8, 12), None, ROUNDS, is_house_rule=True
    ),
    Option(
        "open_hands",
        Message("Hands"),
        (0, 1),
        0,
        words=lambda is_open: _OPEN if is_open else _HIDDEN,
        is_house_rule=True,
    ),
)
_BOTS = ("random", "easy", "medium", "expert")


def _rules(record: Record) -> SevenProphecies:
    bots = tuple(player.bot if player.bot in _BOTS else "" for player in record.players)
    return SevenProphecies(len(bots), HouseRules.of(record.options), bots)


def _thinking(name: str, view: View, moves: Sequence[PlayerMove], rng: Random) -> PlayerMove:
    from prophecies.games.seven.coach import bots

    return {"medium": bots.medium, "expert": bots.expert}[name](view, moves, rng)


def _hints(view: View, names: Sequence[str]) -> "Sequence[RatedMove[PlayerMove]]":
    from prophecies.games.seven.coach.kit import hints

    return hints(view, names)


class _SevenKit(Kit[State, View, PlayerMove]):
    id = "seven"
    is_translated = True
    title = Message("Seven Prophecies")
    blurb = Message(
        "A trick-taking game for 3 or 4 in which you do not try to win the tricks. "
        "You foretell where your cards will place, and then make it come true."
    )
    credit = Message("Seven Prophecies was designed by Hinata Origuchi.")
    engine = EngineKit[State, View, PlayerMove](
        player_counts=PLAYER_COUNTS,
        usual_players=4,
        revision=1,
        rules=_rules,
        conceal=conceal,
        conceal_all=conceal_all,
        retold=retold,
        is_filled_in=lambda view: view.filled_in is not None,
        options=HOUSE_RULES,
        is_open=lambda view: view.house.open_hands,
    )

    @cached_property
    def board(self) -> "BoardKit[View, PlayerMove]":
        from prophecies.drawing.svg_edits import on_paper
        from prophecies.games.seven.board import art, moves, narration, picture
        from prophecies.games.seven.board.controls import choose
        from prophecies.games.seven.board.lone_controls import CONTROLS
        from prophecies.games.seven.board.rulebook import rulebook
        from prophecies.games.seven.board.table import board
        from prophecies.kit.board import BoardKit

        return BoardKit(
            css=art.css,
            cover=art.cover,
            rulebook=rulebook,
            draw=board,
            picture=picture.table,
            on_paper=on_paper,
            tick_boxes=lambda view, legal: () if view.bidding else [*filter(None, view.own_cards)],
            choose=choose,
            say=lambda view, move, names: move.said,
            piece=moves.piece,
            prompt=narration.prompt,
            news=narration.news,
            recap=narration.recap,
            moment=narration.moment,
            strides=narration.STRIDES,
            controls=CONTROLS,
            account=narration.account,
        )

    @cached_property
    def bots(self) -> BotKit[View, PlayerMove]:
        from prophecies.games.seven.bots import scripting
        from prophecies.games.seven.bots.easy import easy
        from prophecies.games.seven.bots.encoding import encoding

        return BotKit(
            by_name={
                "random": random_bot,
                "easy": easy,
                "medium": partial(_thinking, "medium"),
                "expert": partial(_thinking, "expert"),
            },
            default="easy",
            hints=_hints,
            quick=(random_bot, easy),
            encoding=encoding,
            scripting=scripting.SCRIPTING,
        )

    @cached_property
    def stats(self) -> StatsKit[View]:
        from prophecies.games.seven.board import progress
        from prophecies.games.seven.bots import scripting

        return StatsKit(
            result=progress.result,
            rows=progress.card_rows,
            columns=progress.COLUMNS,
            chart_module="prophecies.games.seven.board.charts",
            charts=(
                Chart("progress", Message("Prophecy progress"), progress.progress),
                Chart("bids", Message("Bid (line) and outcome (bar)"), progress.bids),
                Chart("scores", Message("Score by round"), progress.scores),
            ),
            summaries=(
                Summary(
                    "standings",
                    Message("Standings"),
                    Message("Finished games only. A shared win is split."),
                    progress.standings,
                ),
                Summary(
                    "bid_accuracy",
                    Message("Bid accuracy by place"),
                    Message(
                        "The share of the cubes bid on a place that were placed, "
                        "in rounds that ended."
                    ),
                    progress.bid_accuracy,
                ),
            ),
            round_rows=scripting.round_rows,
            scores=lambda view: view.totals,
        )

    @cached_property
    def tutorial(self) -> "TutorialKit[View, PlayerMove]":
        from prophecies.games.seven.coach.facts import reason
        from prophecies.games.seven.tutorial.judges import JUDGED, LOOKING_BACK
        from prophecies.kit.question import TutorialKit

        return TutorialKit(
            "tutorial.ipynb", judged=JUDGED, looking_back=LOOKING_BACK, reason=reason
        )

    @cached_property
    def coach(self) -> "CoachKit[View, PlayerMove]":
        from prophecies.games.seven.coach.kit import COACH

        return COACH

    @cached_property
    def sheet(self) -> SheetKit:
        from prophecies.games.seven.sheet import columns, convert, entry, paper, splitting

        return SheetKit(
            is_header=columns.is_header,
            # Translators: The columns of a score sheet, as its header is typed in your language.
            header_hint=Message("round, trick, future, lead, and a column for each player"),
            split=splitting.games_in,
            read=convert.read_grid,
            write=lambda record, guard: convert.to_rows(convert.from_record(record), guard),
            new_entry=entry.new_entry,
            resume_entry=entry.resume_entry,
            blank=paper.blank,
        )


KIT = _SevenKit()
