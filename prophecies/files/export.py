"""Builds the file. Every frame is drawn here from one viewer's views, so it holds nothing else."""

import base64
import gzip
import json
import re
from pathlib import Path
from typing import Any

from prophecies import bundled, catalog
from prophecies.core.errors import RecordError
from prophecies.core.languages import language, speaking
from prophecies.core.messages import Message, Words, paragraph, series
from prophecies.core.rules import Audience, Viewer
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.direction import isolated_in_markup
from prophecies.drawing.html import Content, Html, document, h, signal_button
from prophecies.drawing.layout import comment_box, credit, transport
from prophecies.drawing.markdown import plainly, prose
from prophecies.drawing.theme import DARK_CHARTS, framed, page_css, web_files
from prophecies.files.replay_step import told, watched
from prophecies.files.review_panels import summary, tally
from prophecies.kit.board import Scene
from prophecies.kit.parts import chart_data
from prophecies.records.limits import MAX_EXPORTED_STEPS
from prophecies.records.record import Branches, Record
from prophecies.tables.replay_line import ReplayLine

_PAPER_CHART_WIDTH = 330
_SEAM = re.compile(r'(?=<div|<input|<button|\{")')  # in markup, and between a chart's rows
_PLAIN_BYTES = 1_000_000
_RUN_LENGTH = 10  # on average


class _Reel:
    """The frames of all lines.

    Frames differ little, so each piece of text is stored once, and so is each run of pieces.
    """

    def __init__(self, record: Record, viewer: Viewer) -> None:
        self.record, self.viewer = record, viewer
        self.kit, self.rules = catalog.kit_for(record.game), catalog.rules_for(record)
        self._own_words = record.own_words
        self.pieces: dict[str, int] = {}
        self.runs: dict[tuple[int, ...], int] = {}
        self.lines: list[dict[str, Any]] = []
        self.charts: list[list[int]] = []
        self._latest_data: dict[str, Any] = {}
        is_noted = any(event.notes.comment for event in record.events)
        is_noted |= viewer is Audience.ALL and record.has_side_lines
        # Lines share frames, so the script says where this leads.
        self._next_note = (
            [signal_button(Message("Next note"), "seek", data_key="n")] if is_noted else []
        )
        self.main = self._add_line(())

    def _stored(self, text: str) -> list[int]:
        """Return the runs that spell a text."""
        runs, run = [], []
        for piece in _SEAM.split(text):
            run.append(number := self.pieces.setdefault(piece, len(self.pieces)))
            # Where a run ends depends on its last piece alone, so a change disturbs only one run.
            if number % _RUN_LENGTH == 0:
                runs.append(tuple(run))
                run = []
        return [self.runs.setdefault(each, len(self.runs)) for each in (*runs, tuple(run))]

    def _add_line(self, branches: Branches, parent: int | None = None) -> ReplayLine:
        line = ReplayLine(self.kit, self.rules, self.record, self.record.line(branches))
        fork, number = branches[-1][0] if branches else -1, len(self.lines)
        frames: list[dict[str, Any]] = []
        self.lines.append({"parent": parent, "first": fork + 1, "frames": frames})
        for step in range(fork + 1, line.last + 1):
            # A side line shows cards that were never played, so one seat's file has none.
            side_lines = line.notes(step).lines if self.viewer is Audience.ALL else ()
            links = [signal_button(Message("Back to the game"), "line", 0)] if branches else []
            for choice, side_line in enumerate(side_lines):
                label = line.line_label(step, side_line)
                links.append(signal_button(label, "line", len(self.lines)))
                self._add_line((*branches, (step, choice)), number)
            frame = self._frame(line, step, [*links, *self._next_note])
            frames.append(frame | {"noted": bool(side_lines or line.notes(step).comment)})
        return line

    def _charts(self, data: dict[str, Any]) -> int:
        if not self.charts or data != self._latest_data:
            self._latest_data = data
            self.charts.append(self._stored(json.dumps(data, separators=(",", ":"))))
        return len(self.charts) - 1

    def _frame(self, line: ReplayLine, step: int, links: list[Html]) -> dict[str, Any]:
        view = line.view(step, self.viewer)
        moment, comment = self.kit.board.moment(view), str(bundled.said(line.notes(step).comment))
        controls = transport(self.kit.board.strides, step, line.last, moment.label, playing=False)
        notes = told(line, step, self.viewer), h("div.pp-row.pp-small", links)
        html = watched(line, step, self.viewer, controls, notes)
        return {
            "html": self._stored(isolated_in_markup(html, self._own_words)),
            "charts": self._charts(line.charts(step, self.viewer)),
            "spoken": str(paragraph(*line.news(step, self.viewer), plainly(prose(comment)))),
            "key": moment.key,
            "stride": moment.stride,
        }


def _paper(line: ReplayLine, viewer: Viewer) -> tuple[list[Content], dict[str, Any]]:
    """Lay the game out for print, and for viewers that run no script: a leaf for each pause."""
    kit, names = line.kit, line.record.names
    leaves: list[Content] = []
    charts: dict[str, Any] = {}
    comments = [comment_box(line.record.notes.comment)]
    for step in range(1, line.last + 1):
        view = line.view(step, viewer)
        if comment := line.notes(step).comment:
            label = kit.board.moment(view).label
            comments.append(comment_box(f"{label}:\n{bundled.said(comment)}"))
        recap = kit.board.recap(view, names)
        if not recap and step < line.last:
            continue
        shown = kit.stats.charts if step == line.last else kit.stats.charts[:2]
        charts |= {f"{step}{name}": data for name, data in chart_data(shown, view, names).items()}
        panels = (c.panel(f"{step}{c.name}", data_paper=_PAPER_CHART_WIDTH) for c in shown)
        leaves.append(
            h(
                "div.pp-sheet.pp-leaf",
                not leaves and h("h1", _title(line.record)),
                h("h2", kit.board.moment(view).label),
                kit.board.draw(view, Scene(names)),
                recap and h("div.pp-recap", h("h3", recap.title), recap.body),
                comments,
                h("div.pp-two", panels),
            )
        )
        comments = []
    for report in line.reports(viewer):
        heading = (
            h("h2", Message("Review of {name}", name=names[report.seat])),
            h("p", tally(report)),
        )
        leaves.append(h("div.pp-sheet.pp-leaf", heading, summary(report)))
    return leaves, charts


def _title(record: Record) -> Words:
    return bundled.title(record) or series(record.names)


def _embedded(data: dict[str, Any]) -> Html:
    """Store the frames in the page: as JSON, or for a long game as that JSON gzipped."""
    text = json.dumps(data, separators=(",", ":"))
    if len(text) > _PLAIN_BYTES:
        packed = base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0))
        return h("script", Html(packed.decode()), type="application/gzip", id="game")
    # With no "<" left in it, no name or comment can end the element.
    return h("script", Html(text.replace("<", "\\u003c")), type="application/json", id="game")


def export(record: Record, viewer: Viewer) -> Html:
    """Write it in the language spoken, if the game has been translated."""
    with speaking(language(), catalog.kit_for(record.game).is_translated):
        return _export(record, viewer)


def _export(record: Record, viewer: Viewer) -> Html:
    if len(record.events) + sum(len(line) for _, line in record.side_lines()) > MAX_EXPORTED_STEPS:
        raise RecordError(
            Message(
                "With its side lines, the game has more than the limit of {most:,} steps for a web "
                "page.",
                most=MAX_EXPORTED_STEPS,
            )
        )
    reel = _Reel(record, viewer)
    kit = reel.kit
    leaves, paper_charts = _paper(reel.main, viewer)
    specs, runtime = chart_assets(kit.stats.chart_module)
    data = {
        "pieces": list(reel.pieces),
        "runs": list(reel.runs),
        "charts": reel.charts,
        "lines": reel.lines,
        "paper": paper_charts,
        "specs": specs,
        "theme": DARK_CHARTS,
        "autoplay": [str(Message("Autoplay")), str(Message("Pause"))],
    }
    script = web_files("paint.js", "controls.js", "charts.js")
    script += Path(__file__).with_name("player.js").read_text("utf-8")
    title = _title(record)
    if not isinstance(viewer, Audience):
        title = Message("{title}, as {name} saw it", title=title, name=record.names[viewer])
    heading, paper = h("h1", title), h("div.pp-paper", leaves)
    heading, paper = (Html(isolated_in_markup(x, record.own_words)) for x in (heading, paper))
    return document(
        _title(record),
        page_css() + kit.board.css(),
        h(
            "noscript",
            h("style", Html(".pp .pp-paper{display:block}.pp-screen,.pp-two{display:none}")),
        ),
        framed(
            h(
                "div.pp-screen",
                h("header.pp-bar", heading),
                h("main.pp-page", id="page"),
                h("div.pp-unseen", id="spoken", aria_live="polite"),
                h("footer.pp-sheet", credit(kit.credit)),
            ),
            paper,
        ),
        _embedded(data),
        h("script", Html(script), type="module"),
        h("script", Html(re.sub("<(?=/script|!--)", r"\\x3c", runtime, flags=re.I)), type="module"),
    )
