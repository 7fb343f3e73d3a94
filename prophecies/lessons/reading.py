"""A saved notebook as a lesson. The file is untrusted: none of its code is run."""

import os
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from prophecies import bundled
from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.languages import ENGLISH
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.html import Html, h
from prophecies.drawing.markdown import plainly
from prophecies.files.formats import naming
from prophecies.kit.question import Figure, Lesson, Question
from prophecies.lessons import markup, sources, stored
from prophecies.lessons.cells import RUN_ALL, Cell, bytes_at, cell_id, cells_in, in_cell
from prophecies.lessons.pictures import Attachments, picture_in
from prophecies.lessons.steps import Steps
from prophecies.lessons.visibility import Reach, reach
from prophecies.records import limits

_LOSSES_NAMED = 12  # of one cell
_LIMITS = {
    "characters": (
        limits.MAX_LESSON_TEXT,
        Message("Here the lesson passes the limit of {limit:,} characters of text."),
    ),
    "raw": (
        limits.MAX_LESSON_OUTPUT,
        Message(
            "Here the lesson passes the limit of {limit:,} characters of HTML and printed output."
        ),
    ),
    "parts": (
        limits.MAX_LESSON_PARTS,
        Message("Here the lesson passes the limit of {limit:,} headings, questions and outputs."),
    ),
    "events": (
        limits.MAX_LESSON_EVENTS,
        Message("Here the lesson passes the limit of {limit:,} moves and answers."),
    ),
}
_WIDGET = Message("Cell {cell}: a class cannot show the widget {name}. It needs a kernel.")


def lesson_at(path: str | os.PathLike[str]) -> Lesson:
    path = Path(path)
    with naming(path.name):
        lesson = read_lesson(bytes_at(path), path.stem)
    if path.resolve().is_relative_to(bundled.NOTEBOOKS):
        return replace(lesson, language=path.stem.partition(".")[2] or ENGLISH)
    return lesson


def read_lesson(data: bytes, untitled: str = "Lesson", *, is_led: bool = False) -> Lesson:
    """A lesson that `is_led` already stays as its class saw it, even if it is out of date."""
    cells = cells_in(data)
    reader = _Reader(cells, is_led)
    for number, cell in enumerate(cells, 1):
        try:
            reader.cell(number, cell)
        except PropheciesError as error:
            raise RecordError(in_cell(number, cell, error.words)) from None
    title = reader.title or untitled
    if not (steps := reader.steps.finished(title)):
        fault = Message("The notebook shows nothing that could be taught.")
        raise RecordError(paragraph(fault, RUN_ALL))
    return Lesson(title, steps, reader.left_out())


class _Reader:
    def __init__(self, cells: list[Cell], is_led: bool) -> None:
        self._is_led = is_led
        self.title, self.steps = "", Steps()
        self._number, self._cell_id = 0, ""
        self._markup = markup.Markup(self._lose)
        self._code = sources.Code(cells, self._markup.setter.spend)
        self._losses: dict[int, dict[Words, None]] = {}  # by cell, each once
        self._asked: Counter[str] = Counter()  # by cell
        self._counts: Counter[str] = Counter()

    def cell(self, number: int, cell: Cell) -> None:
        self._number = number
        self._cell_id = cell_id(number, cell)
        self.steps.begin_cell()
        match reach(cell):
            case Reach.EVERYONE:
                self._read(cell)
            case Reach.TEACHER:  # read aside, so that it begins no step and defines no macro
                macros = dict(self._markup.setter.macros)
                title, steps, self.steps = self.title, self.steps, Steps()
                self._read(cell)
                steps.note(self.steps)
                self.title, self.steps, self._markup.setter.macros = title, steps, macros
            case Reach.FOLDED if cell["outputs"] or cell["cell_type"] != "code":
                self._lose(
                    Message(
                        "Cell {cell}: a class cannot show what is hidden in the notebook. "
                        "To show it, unfold it and save."
                    )
                )

    def left_out(self) -> list[Words]:
        for number, text in self._code.unshown():
            self._number = number
            self._lose(
                Message(
                    "Cell {cell}: a class cannot show the question {text}, which is in no "
                    "output. Make it the last line of a cell, and run that.",
                    text=quoted(text),
                )
            )
        return [said for number in sorted(self._losses) for said in self._losses[number]]

    def _read(self, cell: Cell) -> None:
        if cell["cell_type"] == "markdown":
            self._markdown(cell["source"], Attachments(cell.get("attachments")))
        elif cell["cell_type"] == "code":
            self._outputs(cell)
            self._code.check(self._number, cell, self._is_led)
        elif cell["source"].strip():
            self._lose(Message("Cell {cell}: a class cannot show its raw text."))
        while slips := self._markup.setter.slips:
            self._lose(
                Message(
                    "Cell {cell}: a class cannot show the formula {formula} typeset. "
                    "It is shown as typed.",
                    formula=quoted(slips.pop(0)),
                )
            )

    def _lose(self, loss: Message) -> None:
        losses = self._losses.setdefault(self._number, {})
        if len(losses) >= _LOSSES_NAMED:
            loss = Message("Cell {cell}: a class cannot show more that it holds.")
        losses[loss.filled(cell=self._number)] = None

    def _count(self, **more: int) -> None:
        self._counts.update(more)
        for kind, (limit, fault) in _LIMITS.items():
            if self._counts[kind] > limit:
                raise RecordError(paragraph(fault.filled(limit=limit), Message("Split it in two.")))

    def _markdown(self, source: str, attachments: Attachments) -> None:
        self._count(characters=len(source := attachments.lifted(source)))
        for level, title, body in self._markup.sections(source, attachments):
            if level:
                self._count(parts=1)
                self.steps.heading(title)
            if not (self.title or self.steps.has_asked):  # a later heading may tell an answer
                self.title = title or _first_heading(body)
            self.steps.text(body)

    def _outputs(self, cell: Cell) -> None:
        if any(output.get("name") == "stderr" for output in cell["outputs"]):
            self._lose(Message("Cell {cell}: a class cannot show its warnings."))
        outputs = [output for output in cell["outputs"] if output.get("name") != "stderr"]
        for kind, run in groupby(outputs, lambda output: output.get("output_type")):
            if kind == "stream":  # one line may have been saved in several pieces
                self._count(parts=1)
                self._printed("".join(output["text"] for output in run))
                continue
            for output in run:
                self._count(parts=1)
                if kind != "error":
                    self._bundle(output["data"])
                elif "raises-exception" in cell["metadata"].get("tags", ()):
                    self._printed(f"{output.get('ename')}: {output.get('evalue')}")
                else:
                    name = quoted(output.get("ename"))
                    fault = Message("It ended in a {error}. Mend it.", error=name)
                    raise RecordError(paragraph(fault, RUN_ALL))

    def _printed(self, text: str) -> None:
        self._count(raw=len(text))
        self._count(characters=len(text := markup.as_printed(text)))
        self.steps.text(h("pre", text) if text.strip() else Html())

    def _bundle(self, data: dict[str, Any]) -> None:
        plain, html = data.get("text/plain", ""), data.get("text/html", "")
        if stored.MIME in data:
            for part in stored.unpacked(data[stored.MIME]):
                self._part(part)
        elif "text/latex" in data and not html:
            self._markdown(data["text/latex"], Attachments())
        elif picture := picture_in(data):
            drawn = h("img.pp-figure", src=self._markup.gallery.address(picture), alt=plain[:200])
            self.steps.figure(Figure(drawn, drawn))
        elif stored.WIDGET in data:
            self._lose(_WIDGET.filled(name=quoted(plain)))
        elif markup.needs_script(html) or any("vnd.vega" in kind for kind in data):
            self._lose(
                Message(
                    "Cell {cell}: a class cannot show {name}, which needs a script. "
                    "For an Altair chart, call prophecies.offline_charts() first.",
                    name=quoted(plain or next(iter(data))),
                )
            )
        elif html:
            attachments = Attachments()
            self._count(raw=len(html := attachments.lifted(html)))
            self.steps.text(self._markup.output(html, attachments))
        elif "text/markdown" in data:
            self._markdown(data["text/markdown"], Attachments())
        elif other := next((k for k in data if k != "text/plain" and "colab" not in k), None):
            self._lose(
                Message(
                    "Cell {cell}: a class cannot show an output of the kind {kind}.",
                    kind=quoted(other),
                )
            )
        else:
            self._printed(plain)

    def _part(self, part: stored.Part) -> None:
        self._count(parts=1, events=stored.moves_in(part))
        if part["kind"] == "question":
            self._question(part, stored.question_from(part))
        elif part["kind"] == "board":
            game, board = stored.board_from(part)
            self.steps.figure(board, game)
        elif part["kind"] == "picture":
            figure = stored.picture_from(part)
            self._markup.gallery.count(len(figure.drawn))
            self.steps.figure(figure)
        elif part["kind"] == "live":
            self._lose(_WIDGET.filled(name=quoted(stored.name_of(part))))

    def _question(self, part: stored.Part, question: Question) -> None:
        told = (
            question.hint,
            question.explanation,
            question.otherwise,
            *question.feedback.values(),
        )
        for words in (question.text, *map(question.say, question.choices), *told):
            self._markup.setter.plain(str(words))  # to find its slips before the class does
        self._code.note(self._number, part, question)
        self._asked[self._cell_id] += 1
        own_id = f"{self._cell_id}.{self._asked[self._cell_id]}"
        self.steps.question(replace(question, id=own_id, stored=part))


def _first_heading(html: Html) -> str:
    """Find a title in a notebook that begins with a small heading."""
    found = re.search(r"<h[1-6]>(.{0,2000}?)</h", html)
    return plainly(Html(found[1])) if found else ""
