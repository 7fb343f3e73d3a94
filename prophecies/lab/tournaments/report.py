"""A leaderboard as text, as a CSV and as one HTML page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from prophecies import catalog
from prophecies.api.game import Game
from prophecies.api.position import Position
from prophecies.core.errors import PropheciesError
from prophecies.core.words import counted, listed, printable
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.layout import credit
from prophecies.drawing.theme import framed, page_css, standalone
from prophecies.kit.parts import Rows
from prophecies.records.grid import guarded, write_csv

Result: TypeAlias = dict[str, Any]

_METHOD = (
    "A shared win is split. The interval holds a bot's true share in 95 of 100 tournaments. "
    "Two bots cannot be told apart when luck could explain their difference on the same deals."
)
_BOT, _INTERVAL, _FAULT_COUNT = "Bot", "95% interval", "Faults"
_FAULTS = "Each fault cost a random move. A benched bot makes all its moves at random."


@dataclass(frozen=True)
class FaultReport:
    """A bot's faults of one kind on one line, with the first as the example."""

    bot: str
    message: str
    line: int
    count: int
    game: Game  # it stops at the position of the fault
    _seat: int = field(repr=False)
    _file_name: str = field(repr=False)

    @property
    def position(self) -> Position:
        """The table as the bot saw it. Its `view` is what the bot was given."""
        return self.game.position(player=self._seat)


def ranked(result: Result) -> Rows:
    rows = [
        {"rank": bot["rank"], "bot": bot["label"]}
        | {key: value for key, value in bot.items() if key not in ("name", "label")}
        for bot in result["bots"]
    ]
    return sorted(rows, key=lambda row: row["rank"])


def _heading(result: Result) -> str:
    cut_off = f", {result['unfinished']:,} of them unfinished" if result["unfinished"] else ""
    games = "1 game" if result["games"] == 1 else f"{result['games']:,} games"
    return f"{games} at tables of {result['players']}{cut_off}; seed {result['seed']}"


def _conclusion(rows: Rows) -> str:
    best, level = rows[0]["bot"], rows[0]["level_with"]
    if not level:
        return f"{best} is ahead of every other bot by more than luck explains."
    others = listed(level, "or") if len(level) <= 4 else counted(len(level), "other bot")
    return f"{best} cannot be told apart from {others}. More games may settle it."


def _level_with(row: dict[str, Any], rows: Rows) -> str:
    """Name a few bots, or else give their ranks."""
    if len(row["level_with"]) <= 3:
        return ", ".join(row["level_with"])
    level = set(row["level_with"])
    runs: list[list[int]] = [[]]
    for other in rows:
        if other["bot"] in level or (other is row and runs[-1]):
            runs[-1].append(other["rank"])
        else:
            runs.append([])
    spans = (f"{run[0]}–{run[-1]}" if run[0] < run[-1] else str(run[0]) for run in runs if run)
    return f"ranks {', '.join(spans)}"


def _columns(rows: Rows) -> dict[str, list[str]]:
    columns = {
        "#": [str(row["rank"]) for row in rows],
        _BOT: [row["bot"] for row in rows],
        "Wins": [f"{row['win_share']:.1%}" for row in rows],
        _INTERVAL: [f"{100 * row['low']:.1f}–{row['high']:.1%}" for row in rows],
    }
    if "points_per_round" in rows[0]:
        columns["Points a round"] = [f"{row['points_per_round']:.2f}" for row in rows]
    columns[_FAULT_COUNT] = [
        f"{row['faults']:,}{', benched' if row['benched'] else ''}" for row in rows
    ]
    columns["Cannot be told from"] = [_level_with(row, rows) for row in rows]
    return columns


def _times(fault: FaultReport) -> str:
    return "once" if fault.count == 1 else f"{fault.count:,} times"


def text(result: Result, faults: Sequence[FaultReport] = ()) -> str:
    rows = ranked(result)
    columns = [
        [cell.ljust(max(map(len, [title, *cells]))) for cell in (title, *cells)]
        for title, cells in _columns(rows).items()
    ]
    lines = [
        f"{catalog.GAMES[result['game']]}: {_heading(result)}",
        "",
        *("  ".join(cells).rstrip() for cells in zip(*columns, strict=True)),
        "",
        _conclusion(rows),
        *map(fault_line, faults),
    ]
    return "\n".join(map(printable, lines))


def fault_line(fault: FaultReport) -> str:
    return f"Fault, {_times(fault)}: {fault.message}"


def _table(rows: Rows, even: float) -> Html:
    """Draw each interval beside its numbers, so that the table is its own chart at any width."""
    columns = _columns(rows)
    top = min(max(even, *(row["high"] for row in rows)) * 1.05, 1)

    def bar(row: dict[str, Any]) -> Html:
        marks = {"low": row["low"], "high": row["high"], "at": row["win_share"], "even": even}
        style = ";".join(f"--{name}:{value / top:.1%}" for name, value in marks.items())
        return h("span.lab-bar", h("i"), h("b"), style=style, aria_hidden="true")

    def cell(title: str, index: int) -> Html:
        value = columns[title][index]
        if title == _BOT:
            return h("th", h("bdi", value), scope="row")
        if title == _INTERVAL:
            return h("td.lab-interval", h("div", bar(rows[index]), h("span", value)))
        row, is_faults = rows[index], title == _FAULT_COUNT
        look = ".lab-bad" if is_faults and row["faults"] else ""
        quiet = not (row["faults"] or row["benched"]) if is_faults else not value
        return h(f"td{look}", value, data_title=title, data_quiet=quiet)

    return h(
        "table.pp-table.lab-table",
        h("thead", h("tr", (h("th", title, scope="col") for title in columns))),
        h("tbody", (h("tr", (cell(title, n) for title in columns)) for n in range(len(rows)))),
    )


def _body(result: Result, faults: Sequence[FaultReport], saved: bool) -> Content:
    rows, even = ranked(result), 1 / result["players"]

    def shown(fault: FaultReport) -> Html:
        where = [
            "To replay it, open ",
            h("code", fault._file_name),
            ", which lies beside this page.",
        ]
        note = h("p.pp-soft.pp-small", where) if saved else None
        return h(
            "details.lab-fault",
            h("summary", h("b", _times(fault).capitalize(), ": "), fault.message),
            h("div.pp-stack", fault.position._drawn(), note),
        )

    advice = h("p.pp-soft", _FAULTS, " Open one to see the position as the bot saw it.")
    return [
        h("p.pp-soft", _heading(result)),
        h("p.lab-verdict", _conclusion(rows)),
        _table(rows, even),
        h("p.pp-soft.pp-small", f"The dashed line is an even share, {even:.0%}. {_METHOD}"),
        [h("h2", "Faults"), advice, map(shown, faults)] if faults else None,
    ]


def _css(result: Result, faults: Sequence[FaultReport]) -> str:
    own = Path(__file__).with_name("leaderboard.css").read_text("utf-8")
    return (catalog.kit_for(result["game"]).board.css() if faults else "") + own


def notebook_output(result: Result, faults: Sequence[FaultReport]) -> Html:
    return standalone(_css(result, faults), _body(result, faults, saved=False))


def page(result: Result, faults: Sequence[FaultReport]) -> Html:
    kit = catalog.kit_for(result["game"])
    title = f"{kit.title}: leaderboard"
    main = h(
        "main.pp-sheet.lab-page",
        h("h1", title),
        _body(result, faults, saved=True),
        credit(kit.credit),
    )
    return document(title, page_css() + _css(result, faults), framed(main))


def csv(result: Result) -> bytes:
    rows = [{**row, "level_with": "; ".join(row["level_with"])} for row in ranked(result)]
    cells = [
        [
            guarded(v) if isinstance(v, str) else f"{v:.4f}" if isinstance(v, float) else int(v)
            for v in row.values()
        ]
        for row in rows
    ]
    return write_csv([list(rows[0]), *cells])


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PropheciesError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    return folder


def save_faults(folder: Path, faults: Sequence[FaultReport]) -> list[Path]:
    paths = [make_folder(folder) / fault._file_name for fault in faults]
    for fault, path in zip(faults, paths, strict=True):
        fault.game.save(path)
    return paths
