"""The `prophecies` command: arguments in, one library call, text out."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from prophecies import files
from prophecies.account import account, printable
from prophecies.core.errors import PropheciesError
from prophecies.core.rules import Audience
from prophecies.game import Game, seat_of
from prophecies.records.disk import write_bytes
from prophecies.records.record import Record


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must not crash a legacy console
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except PropheciesError as error:
        _tell(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prophecies", description="Learn, play and replay Seven Prophecies."
    )
    parser.add_argument("--version", action="version", version=version("prophecies"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        return added

    served, in_lab = command(serve), command(lab)
    in_lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("prophecies-notebooks"),
        help="default: %(default)s",
    )
    for sub in (served, in_lab):
        sub.add_argument(
            "--port", type=_port, metavar="N", help="default: the usual one, or the next free"
        )
        sub.add_argument("--no-browser", action="store_true", help="only print the address")

    replayed, converted = command(replay), command(convert)
    replayed.add_argument("files", nargs="+", type=Path, metavar="FILE")
    replayed.add_argument(
        "--json", action="store_true", help="print one line of JSON for each file"
    )
    converted.add_argument("source", type=Path, metavar="IN")
    converted.add_argument("target", type=Path, metavar="OUT", help=", ".join(files.WRITE_ENDINGS))
    converted.add_argument(
        "--player", metavar="NAME", help="make the .html for this player's view only"
    )
    for sub in (replayed, converted):
        sub.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp932")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any")
    return int(text)


def _tell(message: str) -> None:
    print(printable(message, keep="\n"), file=sys.stderr)


def _read(path: Path, encoding: str | None) -> Record:
    reading = files.read_file(path, encoding)
    for warning in reading.warnings:
        _tell(f"{path.name}: warning: {warning}")
    return reading.whole(path.name)


def serve(options: argparse.Namespace) -> int:
    """Open the dashboards, on this computer only."""
    from prophecies.server.dashboards import run

    run(options.port, not options.no_browser)
    return 0


def lab(options: argparse.Namespace) -> int:
    """Copy the notebooks to a folder, never overwriting, and open JupyterLab there."""
    from prophecies.server.lab import run

    run(options.folder, options.port, not options.no_browser)
    return 0


def replay(options: argparse.Namespace) -> int:
    """Check score sheets or records, and tell each game."""
    status = 0
    for path in options.files:
        try:
            record = _read(path, options.encoding)
        except PropheciesError as error:
            status = 1
            _tell(str(error))
            if options.json:
                print(json.dumps({"error": str(error)}))
        else:
            print(json.dumps(Game(record).result()) if options.json else account(record, path.name))
    return status


def convert(options: argparse.Namespace) -> int:
    """Write a game as a record, a score sheet or a replay in one HTML file."""
    record, target = _read(options.source, options.encoding), options.target
    viewer = Audience.ALL if options.player is None else seat_of(record.names, options.player)
    with files.naming(target.name):
        data = files.written(record, target.suffix, viewer)
    write_bytes(target, data)
    if loss := files.left_out(record, target.suffix):
        _tell(f"{target.name}: warning: {loss}")
    return 0
