"""A saved notebook as a lesson. The file is untrusted: none of its code is run."""

import os
import re
from collections import Counter
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import Any

from voluptuous import All, In, Optional, Or

from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.drawing.html import Content, Html, h, joined
from prophecies.files.formats import naming
from prophecies.kit.question import Figure, Lesson, Question, Step
from prophecies.lessons import markup, stored
from prophecies.lessons.visibility import Reach, reach
from prophecies.records import limits, storage
from prophecies.records.disk import read_bytes
from prophecies.records.shapes import by_key, shape, shaped

_CODE = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_SHOWING = re.compile(r"^(Question|Board|GameChart|VBox|HBox)\(", re.MULTILINE)
_WIDGET = "application/vnd.jupyter.widget-view+json"
_RUN_ALL = "In JupyterLab, choose Run All Cells, and then save."

_TEXT = All(Or(str, [str]), "".join)  # a notebook may keep a text as a list of its lines
_BUNDLE = {Optional(k): _TEXT for k in ("text/plain", "text/html", "text/markdown", *markup.IMAGES)}
_OUTPUT = {Optional("text", default=""): _TEXT, Optional("data", default=dict): _BUNDLE}
_CELL = shape(
    {
        "cell_type": In(("markdown", "code", "raw"), msg="must be markdown, code or raw"),
        Optional("source", default=""): _TEXT,
        Optional("metadata"): {Optional("tags"): list},
        Optional("attachments"): Or(shape(by_key(_BUNDLE)), None),
        Optional("outputs", default=list): [_OUTPUT],
    }
)


def lesson_at(path: str | os.PathLike[str]) -> Lesson:
    path = Path(path)
    with naming(path.name):
        return read_lesson(read_bytes(path), path.stem)


def notebook_in(data: bytes) -> dict[str, Any]:
    if len(data) > limits.MAX_BYTES:
        raise RecordError(
            f"The notebook is larger than the limit of {limits.MAX_BYTES // 10**6} MB. "
            "Delete its largest images, or split it into two lessons."
        )
    try:
        book = storage.parse_json(data.decode("utf-8-sig"))
    except UnicodeError:
        raise RecordError("This is no Jupyter notebook: it is not UTF-8 text.") from None
    except RecordError as error:
        raise RecordError(f"{error} Save the notebook again from JupyterLab.") from None
    if not isinstance(book, dict) or not isinstance(version := book.get("nbformat"), int):
        raise RecordError("This is no Jupyter notebook.")
    if version != 4 or not isinstance(book.get("cells"), list):
        raise RecordError("This notebook is not in format 4. Save it again from JupyterLab.")
    if len(book["cells"]) > limits.MAX_CELLS:
        raise RecordError(
            f"Cell {limits.MAX_CELLS + 1} is past the limit of {limits.MAX_CELLS} cells. "
            "Split the notebook into two lessons."
        )
    return book


def read_lesson(data: bytes, untitled: str = "Lesson") -> Lesson:
    reader = _Reader()
    for number, cell in enumerate(notebook_in(data)["cells"], 1):
        try:
            reader.cell(number, _checked(cell))
        except PropheciesError as error:
            raise RecordError(f"Cell {number}{_opening(cell)}: {error}") from None
    steps = [step for step in reader.steps if step.body or step.figures or step.question]
    if not steps:
        raise RecordError(f"The notebook shows nothing that could be taught. {_RUN_ALL}")
    if reader.steps[-1] is not steps[-1]:  # a last heading, with at most a note below it
        steps[-1] = _noted(steps[-1], reader.steps[-1].notes)
    title = reader.title or untitled
    return Lesson(title, [replace(s, title=s.title or title) for s in steps], reader.left_out)


def _noted(step: Step, notes: Content) -> Step:
    return replace(step, notes=joined(step.notes, notes))


def _checked(cell: object) -> dict[str, Any]:
    try:
        return dict(shaped(cell, _CELL, "The cell"))
    except RecordError as error:
        raise RecordError(f"{error} {_RUN_ALL}") from None


def _opening(cell: object) -> str:
    """Quote a cell's first line, since JupyterLab does not number Markdown cells."""
    source = cell.get("source") if isinstance(cell, dict) else None
    first = source[0] if source and isinstance(source, list) else source
    line = first.strip().partition("\n")[0] if isinstance(first, str) else ""
    return f" ({quoted(line)})" if line else ""


class _Reader:
    """Each heading begins a step, and so does whatever follows a question."""

    def __init__(self) -> None:
        self.title = ""
        self.steps = [Step("", Html())]
        self.left_out: list[str] = []
        self._asked: Counter[str] = Counter()  # by cell
        self._cell_id = ""
        self._number = self._parts = self._events = self._characters = 0

    def cell(self, number: int, cell: dict[str, Any]) -> None:
        self._number = number
        self._cell_id = str(cell.get("id") or f"cell-{number}")  # none before nbformat 4.5
        match reach(cell):
            case Reach.EVERYONE:
                self._read(cell)
            case Reach.TEACHER:
                self._note(cell)
            case Reach.FOLDED if cell["outputs"] or cell["cell_type"] != "code":
                self._lose("what is hidden in the notebook", "To show it, unfold it and save.")

    def _read(self, cell: dict[str, Any]) -> None:
        kind, source, outputs = cell["cell_type"], cell["source"], cell["outputs"]
        if kind == "markdown":
            self._markdown(cell)
        elif kind == "raw":
            self._lose("its raw text")
        elif not outputs and cell.get("execution_count") is None and _CODE.search(source):
            raise RecordError(f"It has not been run. {_RUN_ALL}")
        elif not outputs and _SHOWING.search(source):
            raise RecordError(f"Its output is missing. It must end in what it shows. {_RUN_ALL}")
        else:
            for output in outputs:
                self._output(output)

    def _note(self, cell: dict[str, Any]) -> None:
        """Read a cell aside, so that it begins no step, and add it to the notes of this one."""
        title, steps = self.title, self.steps
        self.steps = [Step("", Html())]
        self._read(cell)
        for step in self.steps:
            told: list[Content] = [step.title and h("h3", step.title), step.body]
            told += [figure.on_paper for figure in step.figures]
            if question := step.question:
                told.append(h("p", question.text, " ", h("b", question.solution)))
            steps[-1] = _noted(steps[-1], told)
        self.title, self.steps = title, steps

    def _lose(self, what: str, cure: str = "") -> None:
        said = f"Cell {self._number}: a class cannot show {what}. {cure}".strip()
        if said not in self.left_out[-20:]:
            self.left_out.append(said)

    def _count(self, characters: int = 0, parts: int = 0, events: int = 0) -> None:
        self._characters += characters
        self._parts += parts
        self._events += events
        for count, limit, what in (
            (self._characters, limits.MAX_LESSON_TEXT, "characters of text"),
            (self._parts, limits.MAX_LESSON_PARTS, "headings, questions and outputs"),
            (self._events, limits.MAX_LESSON_EVENTS, "moves and answers"),
        ):
            if count > limit:
                raise RecordError(
                    f"Here the lesson passes the limit of {limit:,} {what}. Split it in two."
                )

    def _open(self, game: str = "") -> Step:
        """Return the step that takes what comes next. It has the styles of one game only."""
        last = self.steps[-1]
        if last.question or (game and last.game not in ("", game)):
            self.steps.append(Step(last.title, Html()))
        return replace(self.steps[-1], game=game or self.steps[-1].game)

    def _add_text(self, html: Html) -> None:
        if html.strip():
            step = self._open()
            self.steps[-1] = replace(step, body=joined(step.body, html))

    def _add_figure(self, figure: Figure, game: str = "") -> None:
        step = self._open(game)
        self.steps[-1] = replace(step, figures=(*step.figures, figure))

    def _add_question(self, question: Question) -> None:
        step = self._open(question.situation.kit.id if question.situation else "")
        self._asked[self._cell_id] += 1
        own_id = f"{self._cell_id}.{self._asked[self._cell_id]}"
        self.steps[-1] = replace(step, question=replace(question, id=own_id))

    def _cleaned(self, html: str, attachments: dict[str, tuple[str, str]] | None = None) -> Html:
        if html.count("<") > limits.MAX_TAGS:
            most = f"{limits.MAX_TAGS:,} HTML tags"
            raise RecordError(f"It has more than the limit of {most}. Shorten it.")
        safe, losses = markup.cleaned(html, attachments)
        for loss in losses[:10]:
            self._lose(loss)
        return safe

    def _markdown(self, cell: dict[str, Any]) -> None:
        source = cell["source"]
        self._count(characters=len(source))
        attachments = {
            name: (kind, data)
            for name, bundle in (cell.get("attachments") or {}).items()
            for kind, data in bundle.items()
            if kind in markup.IMAGES
        }
        if source.count("attachment:") > 2 * len(attachments) + 10:
            raise RecordError("It shows the same images too many times. Delete some.")
        if markup.has_formula(source):
            self._lose("a typeset formula", "It is shown as it was typed.")
        for level, title, html in markup.sections(source):
            body = self._cleaned(html, attachments)
            if level:
                self._heading(title)
            self.title = self.title or title or _first_heading(body)
            self._add_text(body)

    def _heading(self, title: str) -> None:
        self._count(parts=1)
        last = self.steps[-1]
        is_empty = not (last.body or last.figures or last.question)
        self.steps.append(Step(title, Html(), notes=last.notes if is_empty else Html()))

    def _output(self, output: dict[str, Any]) -> None:
        self._count(parts=1)
        kind = output.get("output_type")
        if kind == "error":
            raise RecordError(f"It ended in a {quoted(output.get('ename'))}. Mend it. {_RUN_ALL}")
        if kind == "stream" and output.get("name") == "stderr":
            self._lose("its warnings")
        elif kind == "stream":
            self._plain(output["text"])
        elif stored.MIME in (data := output["data"]):
            for part in stored.unpacked(data[stored.MIME]):
                self._part(part)
        else:
            self._bundle(data)

    def _plain(self, text: str) -> None:
        self._count(characters=len(text))
        self._add_text(h("pre", text))

    def _bundle(self, data: dict[str, Any]) -> None:
        plain, html = data.get("text/plain", ""), data.get("text/html", "")
        if kind := next((kind for kind in markup.IMAGES if kind in data), None):
            drawn = markup.image(kind, data[kind], plain[:200])
            self._add_figure(Figure(drawn, drawn))
        elif _WIDGET in data:
            self._lose(f"the widget {quoted(plain)}", "It needs a kernel.")
        elif markup.needs_script(html) or any("vnd.vega" in kind for kind in data):
            cure = "For an Altair chart, call prophecies.offline_charts() first."
            self._lose(f"{quoted(plain) if plain else 'an output'}, which needs a script", cure)
        elif html:
            self._count(characters=len(html))
            self._add_text(self._cleaned(html))
        elif "text/markdown" in data:
            self._markdown({"source": data["text/markdown"]})
        elif other := next((kind for kind in data if kind != "text/plain"), None):
            self._lose(f"an output of the kind {quoted(other)}")
        else:
            self._plain(plain)

    def _part(self, part: stored.Part) -> None:
        self._count(parts=1, events=stored.moves_in(part))
        if part["kind"] == "question":
            self._add_question(stored.question_from(part))
        elif part["kind"] == "board":
            game, figure = stored.board_from(part)
            self._add_figure(figure, game)
        elif part["kind"] == "picture":
            self._add_figure(stored.picture_from(part))
        elif part["kind"] == "live":
            self._lose(f"the widget {stored.name_of(part)}", "It needs a kernel.")


def _first_heading(html: Html) -> str:
    """Find a title in a notebook that begins with a small heading."""
    found = re.search(r"<h[1-6]>(.{0,500}?)</h", html)
    return unescape(re.sub("<[^>]*>", "", found[1])) if found else ""
