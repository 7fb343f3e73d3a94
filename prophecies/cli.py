"""The `prophecies` command: arguments in, one library call, text out."""

import argparse
import atexit
import gc
import glob
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from prophecies.api import reviews
from prophecies.api.account import account
from prophecies.api.game import Game, seat_of
from prophecies.apps import load_lesson
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import ENGLISH, names, speaking
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import counted, printable
from prophecies.files import formats, saving
from prophecies.kit.question import Lesson
from prophecies.lab.tournaments import command as tournaments
from prophecies.library import migration
from prophecies.library.home import Home
from prophecies.records.disk import read_bytes, write_bytes
from prophecies.records.reading import Reading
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
        prog="prophecies",
        description="Learn, play, replay and teach Seven Prophecies and two games called Prophecy.",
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
    served.add_argument(
        "notebook", nargs="?", type=Path, metavar="NOTEBOOK", help="run this notebook as a page"
    )
    served.add_argument("--slides", action="store_true", help="show it one step to a screen")
    served.add_argument(
        "--bot",
        action="append",
        default=[],
        metavar="FILE",
        help="offer a bot file for the seats; may be repeated",
    )
    in_class = command(classroom)
    in_class.add_argument(
        "lessons", nargs="*", metavar="NOTEBOOK", help="offer this lesson to lead"
    )
    in_club = command(club)
    for sub, group in ((in_class, "class"), (in_club, "club")):
        sub.add_argument(
            "--lan", action="store_true", help="let other devices on the local network connect"
        )
        sub.add_argument(
            "--url", help="the address that phones use, if it is another, as behind a proxy"
        )
        sub.add_argument(
            "--proxy", default="127.0.0.1", metavar="IP", help="the proxy's; default: %(default)s"
        )
        sub.add_argument(
            "--proxy-header",
            metavar="NAME",
            help="in which the proxy tells a visitor's address; default: X-Real-IP",
        )
        sub.add_argument(
            "--data", type=Path, metavar="FILE", help=f"serve only the {group} in this database"
        )
        sub.add_argument(
            "--bot-pause", type=float, default=0.8, metavar="SECONDS", help="default: %(default)s"
        )
    in_class.add_argument(
        "--max-pupils", type=int, default=60, metavar="N", help="default: %(default)s"
    )
    for sub in (served, in_lab, in_class, in_club):
        sub.add_argument(
            "--port", type=_port, metavar="N", help="default: the usual one, or the next free"
        )
        sub.add_argument("--no-browser", action="store_true", help="only print the address")

    replayed, converted = command(replay), command(convert)
    replayed.add_argument("files", nargs="+", metavar="FILE")
    replayed.add_argument(
        "--json", action="store_true", help="print one line of JSON for each file"
    )
    converted.add_argument("source", type=Path, metavar="IN")
    converted.add_argument("target", type=Path, metavar="OUT", help=", ".join(saving.WRITE_ENDINGS))
    converted.add_argument(
        "--player", metavar="NAME", help="make the .html for this player's view only"
    )
    converted.add_argument(
        "--key", action="store_true", help="of a lesson: the teacher's copy, with answers and notes"
    )
    converted.add_argument(
        "--notes",
        action=argparse.BooleanOptionalAction,
        help="keep the comments with --player too; or leave out comments, side lines and reviews",
    )
    reviewed = command(review)
    reviewed.add_argument("source", type=Path, metavar="FILE")
    reviewed.add_argument("--player", metavar="NAME", required=True)
    reviewed.add_argument("--seed", type=int, default=0, metavar="N")
    reviewed.add_argument("--json", action="store_true", help="print the whole review as JSON")
    reviewed.add_argument(
        "--save", type=Path, metavar="OUT", help="write the game with its review, as .json or .html"
    )
    for sub in (replayed, converted, reviewed):
        sub.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp932")
    for sub in (converted, reviewed):
        sub.add_argument("--language", choices=list(names()), help="of an .html file; default: en")
        sub.add_argument(
            "--number", type=int, metavar="N", help="which game of a file with several, from 1"
        )
    built = command(site)
    built.add_argument("target", type=Path, metavar="OUT", help="a folder, or one .html file")
    built.add_argument("lessons", nargs="*", metavar="NOTEBOOK", help="a lesson to practise")
    to_set, to_mark = command(homework), command(marks)
    for sub in (to_set, to_mark):
        sub.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    to_set.add_argument("target", type=Path, metavar="OUT", help=".html, or .zip for SCORM 1.2")
    to_mark.add_argument(
        "paths", nargs="+", metavar="PATH", help="a hand-in, or a folder or zip file of them"
    )
    to_mark.add_argument("--out", type=Path, metavar="FILE", required=True, help=".xlsx or .csv")
    tournaments.add_arguments(command(tournament))
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any")
    return int(text)


def _expanded(names: Sequence[str]) -> list[str]:
    """Expand * and ?, which Windows leaves to each program. Square brackets are plain text."""
    found = []
    for name in names:
        is_pattern = ("*" in name or "?" in name) and not os.path.lexists(name)
        matches = glob.glob(name.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        found += sorted(matches) or [name]
    return found


def _tell(message: str) -> None:
    print(printable(message, keep="\n"), file=sys.stderr)


def _checked(reading: Reading, name: str) -> Record:
    for warning in reading.warnings:
        _tell(f"{name}: warning: {warning}")
    return reading.require_no_slips(name)


def _source(options: argparse.Namespace) -> Record:
    path = options.source
    return _checked(formats.read_file(path, options.encoding, options.number), path.name)


def _lesson(path: Path) -> Lesson:
    lesson = load_lesson(path)
    for line in lesson.left_out:
        _tell(f"{path.name}: warning: {line}")
    return lesson


def serve(options: argparse.Namespace) -> int:
    """Open the dashboards, or a notebook of your own, on this computer only."""
    from prophecies.pages.play import bot_files
    from prophecies.server import dashboards, notebook

    if options.notebook is None and options.slides:
        raise PropheciesError("--slides needs a notebook, as in: serve lecture.ipynb --slides")
    if options.notebook is None:
        bots = bot_files.checked(_expanded(options.bot))
        migration.opened(Home())  # now, so that no page waits for it
        dashboards.run(options.port, not options.no_browser, bots=bots)
    elif options.bot:
        raise PropheciesError("--bot is for the dashboards. In a notebook, use play(bots=[FILE]).")
    else:
        notebook.run(options.notebook, options.port, not options.no_browser, options.slides)
    return 0


def classroom(options: argparse.Namespace) -> int:
    """Run live classes: a teacher's page, a projector, and pupils on their phones."""
    from prophecies.live.server.app import Options, run

    lessons = list(map(Path, _expanded(options.lessons)))
    for path in lessons:
        _lesson(path)
    run(Options(*(getattr(options, name) for name in Options._fields)), lessons)
    return 0


def club(options: argparse.Namespace) -> int:
    """Host a club night: friends open their own tables, and play on their phones."""
    from prophecies.live.server.app import Options, run
    from prophecies.live.server.club import MAX_FRIENDS

    options.data, options.max_pupils = options.data or Home().path / "club.sqlite", MAX_FRIENDS
    run(Options(*(getattr(options, name) for name in Options._fields)), is_club=True)
    return 0


def lab(options: argparse.Namespace) -> int:
    """Copy the notebooks to a folder, never overwriting, and open JupyterLab there."""
    from prophecies.server.lab import run

    run(options.folder, options.port, not options.no_browser)
    return 0


def replay(options: argparse.Namespace) -> int:
    """Check score sheets or records, and tell each game."""
    status = 0
    options.files = _expanded(options.files)
    for path in map(Path, options.files):
        results = list(_replayed(path, options))
        line = results[0] | ({"more_games": results[1:]} if results[1:] else {})
        if errors := [result["error"] for result in results if "error" in result]:
            status, line["error"] = 1, "\n".join(errors)
        if options.json:
            print(json.dumps(line))
    return status


def _replayed(path: Path, options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """Tell each game of a file, and yield its result or its refusal."""
    games_in = formats.games_in_one_of_many if options.files[1:] else formats.games_in
    try:
        with formats.naming(path.name):
            games = games_in(read_bytes(path), options.encoding)
    except PropheciesError as error:
        _tell(str(error))
        yield {"error": str(error)}
        return
    for found in games:
        name = found.name(path.name)
        try:
            with formats.naming(name):
                reading = found.read()
            record = _checked(reading, name)
        except PropheciesError as error:
            _tell(str(error))
            yield {"error": str(error)}
        else:
            if not options.json:
                print(account(record, f"{name}, {found.place}" if found.place else name))
            yield Game(record).result()


def convert(options: argparse.Namespace) -> int:
    """Write a game as a record, a score sheet or a replay in one file; a lesson as a handout."""
    if options.source.suffix.lower() == ".ipynb":
        from prophecies.lessons.handout import handout

        if options.target.suffix.lower() != ".html":
            raise PropheciesError(f"{options.target.name}: A lesson's handout ends in .html.")
        lesson = _lesson(options.source)
        with speaking(options.language or ENGLISH):
            page = handout(lesson, key=options.key)
        write_bytes(options.target, page.encode())
        return 0
    if options.key:
        raise PropheciesError(
            f"{options.source.name}: --key is for a lesson, which ends in .ipynb."
        )
    record, target = _source(options), options.target
    viewer = Audience.ALL if options.player is None else seat_of(record.names, options.player)
    _write(record, target, viewer, _language(options, target), options.notes)
    return 0


def review(options: argparse.Namespace) -> int:
    """Judge one player's bids and cards by what that player could see."""
    record, language = _source(options), _language(options, options.save)
    seat = seat_of(record.names, options.player)
    atexit.register(gc.freeze)  # or Python spends a quarter of a second on tidying numba away
    found = reviews.review(record, seat, options.seed)
    if options.json:
        for line in found["missing"]:
            _tell(line)
        print(json.dumps(found))
    else:
        print("\n".join(map(printable, reviews.told(record, found))))
    if options.save:
        _write(reviews.with_review(record, seat, found), options.save, Audience.ALL, language)
    return 0


def _language(options: argparse.Namespace, target: Path | None) -> str:
    if target and target.suffix.lower() == ".html":
        return str(options.language or ENGLISH)
    if options.language:
        _tell("warning: --language changes only an .html file.")
    return ENGLISH


def _write(
    record: Record, target: Path, viewer: Viewer, language: str, notes: bool | None = None
) -> None:
    with speaking(language):
        loss = saving.save(record, target, viewer, notes)
    if loss:
        _tell(f"{target.name}: warning: {loss}")


def site(options: argparse.Namespace) -> int:
    """Write the pages for a browser: a folder for any static host, or one file."""
    from prophecies.site import building

    lessons = {path: _lesson(path) for path in map(Path, _expanded(options.lessons))}
    size = building.write(options.target, lessons)
    print(printable(f"Wrote {options.target} ({size / 1e6:.1f} MB)."))
    if options.target.is_dir():
        print("Put all of it on a static host. For a copy that opens from a disk, name an .html.")
    return 0


def homework(options: argparse.Namespace) -> int:
    """Write a lesson as one file that holds no answer, or as a SCORM package that marks itself."""
    from prophecies.site.homework import building, posing

    path, target = options.notebook, options.target
    if (ending := target.suffix.lower()) not in (".html", ".htm", ".zip"):
        raise PropheciesError(f"{target.name}: Homework ends in .html, or in .zip for SCORM.")
    lesson = building.lesson_to_set(path)
    with formats.naming(path.name):
        if ending == ".zip":
            data, warnings = building.package(lesson), [building.HOLDS_ANSWERS]
            asked = len(lesson.questions)
        else:
            to_do = posing.with_questions(posing.posed(lesson))
            data, warnings, asked = building.one_file(to_do), to_do.left_out, len(to_do.questions)
    for line in (*lesson.left_out, *warnings):
        _tell(f"{path.name}: warning: {line}")
    write_bytes(target, data)
    print(printable(f"{target}: {counted(asked, 'question')}, {len(data) / 1e6:.1f} MB."))
    return 0


def marks(options: argparse.Namespace) -> int:
    """Judge pupils' hand-ins against the lesson, and write a table of marks."""
    from prophecies.site.homework import building, collecting, marking, posing

    path, target = options.notebook, options.out
    if (ending := target.suffix.lower()) not in (".xlsx", ".csv"):
        raise PropheciesError(f"{target.name}: The marks end in .xlsx or .csv.")
    lesson, files = building.lesson_to_set(path), collecting.Collection(skipped=[path, target])
    for name in _expanded(options.paths):
        files.add_path(Path(name))
    with formats.naming(path.name):
        marked = marking.Marks(posing.with_questions(posing.posed(lesson)), files.found)
    for file, note in marked.notes:
        _tell(f"{file}: {note}")
    if not marked.papers:
        raise PropheciesError(f"No hand-in could be marked, so {target.name} is not written.")
    write_bytes(target, marked.as_csv() if ending == ".csv" else marked.as_workbook())
    print(printable(f"{target}: {counted(len(marked.papers), 'pupil')}."))
    return 0


def tournament(options: argparse.Namespace) -> int:
    """Play bots against each other over the same deals, and rank them."""
    options.bots = _expanded(options.bots)
    return tournaments.run(options)
