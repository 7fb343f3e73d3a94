"""`prophecies tournament`."""

import argparse
import json
import sys
from pathlib import Path

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.words import printable
from prophecies.lab.tournaments import report, workers
from prophecies.lab.tournaments.checkpoint import cache_folder
from prophecies.lab.tournaments.leaderboard import Leaderboard
from prophecies.lab.tournaments.running import tournament
from prophecies.lab.tournaments.schedule import GAMES_EACH
from prophecies.pupil_bots.process import SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Run the same command again to resume an interrupted tournament. A bot file runs in its "
        "own process, but that is no security sandbox: it can do whatever you can."
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help="one for each seat: a built-in name or a Python file; or a folder of any number",
    )
    games = ", ".join(catalog.GAMES)
    add("--game", default=catalog.DEFAULT_GAME, metavar="ID", help=f"{games}; default: %(default)s")
    add("--games", type=int, metavar="N", help=f"in all; default: {GAMES_EACH} for each bot")
    add("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    add("--jobs", type=int, metavar="N", help="worker processes; default: one for each core")
    add("--players", type=int, metavar="N", help="seats at a table, for more or fewer bots")
    add(
        "--time-limit",
        type=float,
        default=SECONDS,
        metavar="SECONDS",
        help="for a bot file's move; default: %(default)g",
    )
    add("--save", type=Path, metavar="DIR", help="write a .json record of each game")
    add("--report", type=Path, metavar="DIR", help="write the leaderboard as .html, .csv and .svg")
    add("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")
    add("--json", action="store_true", help="print the result as JSON")


def run(options: argparse.Namespace) -> int:
    workers.use_one_thread()  # so that --jobs is the number of cores in use
    if options.report:
        report.make_folder(options.report)  # before the games, not after them
    try:
        board = tournament(
            options.bots,
            options.games,
            seed=options.seed,
            jobs=options.jobs,
            game=options.game,
            players=options.players,
            seconds=options.time_limit,
            save=options.save,
            scheduler=options.scheduler,
        )
    except KeyboardInterrupt:
        _tell("Interrupted. Run the same command again to resume.")
        raise
    print(json.dumps(board.result()) if options.json else report.text(board.result()), flush=True)
    _tell_faults(board, options.report or cache_folder() / "faults")
    if options.report:
        board.save(options.report)
        _tell(f"The leaderboard is in {options.report / 'leaderboard.html'}")
    return 0


def _tell_faults(board: Leaderboard, folder: Path) -> None:
    try:
        places = [f"Position: {path}" for path in report.save_faults(folder, board.faults)]
    except PropheciesError as error:
        places = [f"The position was not saved. {error}"] * len(board.faults)
    for fault, place in zip(board.faults, places, strict=True):
        _tell(report.fault_line(fault))
        _tell(f"  {place}")
    if board.faults:
        _tell(f"Open a position on the replay page, or with: {bundled.command('replay FILE')}")


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
