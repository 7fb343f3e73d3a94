"""Prophecy, the adventure board game, bundled for the shared pages and commands."""

from pathlib import Path

from prophecies.core.rules import random_bot
from prophecies.drawing.html import Html
from prophecies.games.adventure.board import art, narration, progress
from prophecies.games.adventure.board.controls import choose
from prophecies.games.adventure.board.table import board
from prophecies.games.adventure.bots.expert import expert
from prophecies.games.adventure.bots.hints import hints, say
from prophecies.games.adventure.engine.conceal import conceal
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.ring import PLAYER_COUNTS, TARGET
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.tutorial.lessons import lessons
from prophecies.kit.parts import Chart, Kit, Option

KIT = Kit(
    id="adventure",
    title="Prophecy: the adventure board game",
    blurb="A fantasy journey for 2 to 5. Travel the ring, fight creatures, train in the guilds, "
    "and win the Artifacts from the Astral Planes.",
    credit="Prophecy, the adventure board game, was designed by Vlaada Chvátil.",
    player_counts=PLAYER_COUNTS,
    usual_players=3,
    revision=1,
    rules=lambda record: Adventure(
        read_box(record.content), len(record.players), record.options.get("artifacts", TARGET)
    ),
    bots={"random": random_bot, "expert": expert},
    default_bot="expert",
    conceal=conceal,
    css=art.css,
    cover=art.cover,
    rulebook=lambda: Html((Path(__file__).parent / "board/assets/rules.html").read_text("utf-8")),
    board=board,
    choose=choose,
    prompt=narration.prompt,
    news=narration.news,
    recap=narration.recap,
    moment=narration.moment,
    strides=narration.STRIDES,
    is_guess=lambda view: view.guessed and view.drafting,
    lessons=lessons,
    result=progress.result,
    account=narration.account,
    rows=progress.rows,
    columns=progress.COLUMNS,
    chart_module="prophecies.games.adventure.board.charts",
    charts=(
        Chart("growth", "Growth", progress.growth),
        Chart("artifacts", "Artifacts by round", progress.artifacts),
        Chart("cubes", "Cubes by round", progress.cubes),
    ),
    options=(Option("artifacts", "Artifacts to win", (1, 2, 3, 4), TARGET),),
    content=built_in,
    automatic=lambda view, moves: moves[0] if len(moves) == 1 else None,
    is_open=lambda view: not view.drafting,
    hints=hints,
    say=say,
)
