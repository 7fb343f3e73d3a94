"""Prophecy, the biblical card game, bundled for the shared pages and commands."""

from functools import cached_property
from typing import TYPE_CHECKING

from prophecies.core.messages import Message
from prophecies.core.rules import BuiltIn, random_bot
from prophecies.games.biblical.decks import reading
from prophecies.games.biblical.engine.cards import PLAYER_COUNTS, REVISION, TARGETS, USUAL_TARGET
from prophecies.games.biblical.engine.conceal import conceal
from prophecies.games.biblical.engine.content import deck_of
from prophecies.games.biblical.engine.moves import GIVE_NOTHING, Move, Verb
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.engine.view import State, View
from prophecies.kit import Kit
from prophecies.kit.parts import BotKit, Chart, EngineKit, Option, OwnContent, StatsKit
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.kit.board import BoardKit
    from prophecies.kit.question import TutorialKit


def _rules(record: Record) -> Prophecy:
    if not isinstance(record.content, BuiltIn):
        from prophecies.games.biblical.decks.stored import check  # which loads voluptuous

        check(record.content)
    target = record.options.get("target", USUAL_TARGET)
    return Prophecy(deck_of(record.content), len(record.players), target, record.revision)


class _BiblicalKit(Kit[State, View, Move]):
    id = "biblical"
    title = Message("Prophecy: the biblical card game")
    blurb = Message(
        "A collecting game for 2 to 4. Pair a prophecy from the Hebrew Scriptures with the "
        "passage that Christian tradition reads as its fulfilment."
    )
    credit = Message(
        "Prophecy follows the published instructions of the biblical card game of that name. "
        "Its built-in verses are from the King James Version."
    )
    engine = EngineKit[State, View, Move](
        player_counts=PLAYER_COUNTS,
        usual_players=2,
        revision=REVISION,
        rules=_rules,
        conceal=conceal,
        is_filled_in=lambda view: view.filled_in is not None,
        options=(Option("target", "Prophecies to win", TARGETS, USUAL_TARGET),),
        content=reading.built_in,
        own_content=OwnContent(
            "Use my own pairs",
            reading.is_header,
            reading.HEADER_HINT,
            reading.read,
            reading.example,
            reading.doubts,
            reading.suggested,
            reading.check_target,
        ),
        automatic=lambda view, moves: GIVE_NOTHING if GIVE_NOTHING in moves else None,
    )

    @cached_property
    def board(self) -> "BoardKit[View, Move]":
        from prophecies.drawing.theme import game_rulebook
        from prophecies.games.biblical.board import art, narration, picture
        from prophecies.games.biblical.board.controls import choose
        from prophecies.games.biblical.board.recap import recap
        from prophecies.games.biblical.board.table import board
        from prophecies.kit.board import BoardKit, Stride

        return BoardKit(
            css=art.css,
            cover=lambda: art.cover(deck_of(reading.built_in())),
            rulebook=lambda: game_rulebook(art.__file__),
            draw=board,
            picture=picture.table,
            choose=choose,
            prompt=narration.prompt,
            news=narration.news,
            recap=recap,
            moment=narration.moment,
            strides=[*map(Stride.in_english, narration.STRIDES)],
            account=narration.account,
            say=narration.say,
            tick_boxes=lambda view, legal: [move for move in legal if move.verb is Verb.PICK],
        )

    @cached_property
    def bots(self) -> BotKit[View, Move]:
        from prophecies.games.biblical.bots.encoding import encoding
        from prophecies.games.biblical.bots.expert import expert, hints

        return BotKit(
            by_name={"random": random_bot, "expert": expert},
            default="expert",
            hints=hints,
            quick=(random_bot, expert, hints),
            encoding=lambda record: encoding(_rules(record)),
        )

    @cached_property
    def stats(self) -> StatsKit[View]:
        from prophecies.games.biblical.board import progress

        return StatsKit(
            result=progress.result,
            rows=progress.move_rows,
            columns=progress.COLUMNS,
            chart_module="prophecies.games.biblical.board.charts",
            charts=(
                Chart("progress", "Prophecy progress", progress.progress),
                Chart("attached", "Cards attached so far", progress.attached),
            ),
            scores=lambda view: view.table.scores,
        )

    @cached_property
    def tutorial(self) -> "TutorialKit[View, Move]":
        from prophecies.games.biblical.board.quiz import quiz
        from prophecies.kit.question import TutorialKit

        return TutorialKit("tutorial-biblical.ipynb", quiz=quiz)


KIT = _BiblicalKit()
