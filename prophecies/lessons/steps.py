"""Cutting a lesson into steps. Each heading begins one, and so does whatever follows a question."""

from dataclasses import dataclass, field, replace

from prophecies.drawing.html import Content, Html, h, joined
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import BoardFigure, Figure, Question, Step


@dataclass
class _Draft:
    title: str = ""
    texts: list[Html] = field(default_factory=list)
    figures: list[Figure | BoardFigure] = field(default_factory=list)
    notes: list[Content] = field(default_factory=list)
    question: Question | None = None
    game: str = ""
    is_headed: bool = False
    own_cell: "_Draft | None" = None

    @property
    def is_empty(self) -> bool:
        return not (self.texts or self.figures or self.question)

    def finished(self, untitled: str) -> Step:
        return Step(
            title=self.title or untitled,
            body=joined(self.texts),
            question=self.question,
            figures=tuple(self.figures),
            game=self.game,
            notes=joined(self.notes),
            is_headed=self.is_headed,
            own_cell=self.own_cell.finished(untitled) if self.own_cell else None,
        )


class Steps:
    def __init__(self) -> None:
        self._drafts = [_Draft()]
        self._in_cell = _Draft()  # what the cell has shown since its last question
        self.has_asked = False

    @property
    def begun(self) -> int:
        """How many steps have been begun, with those that are empty."""
        return len(self._drafts)

    def begin_cell(self) -> None:
        self._in_cell = _Draft()

    def _open(self, game: str = "") -> _Draft:
        """Return the step that takes what comes next. It has the styles of one game only."""
        last = self._drafts[-1]
        if last.question or (game and last.game not in ("", game)):
            self._drafts.append(last := _Draft(last.title))
        last.game = game or last.game
        return last

    def heading(self, title: str) -> None:
        last = self._drafts[-1]
        notes = last.notes if last.is_empty else []
        self._drafts.append(_Draft(title, notes=notes, is_headed=True))

    def text(self, html: Html) -> None:
        if html.strip():
            self._open().texts.append(html)
            self._in_cell.texts.append(html)

    def figure(self, figure: Figure | BoardFigure, game: str = "") -> None:
        self._open(game).figures.append(figure)
        self._in_cell.figures.append(figure)

    def question(self, question: Question) -> None:
        draft = self._open(question.situation.kit.id if question.situation else "")
        draft.own_cell = replace(self._in_cell, title=draft.title, question=question)
        draft.question, self.has_asked = question, True
        self.begin_cell()

    def note(self, aside: "Steps") -> None:
        """Add all that a teacher's cell shows to the notes of this step."""
        for draft in aside._drafts:
            told: list[Content] = [draft.title and h("h3", phrase(draft.title)), draft.texts]
            told += [figure.on_paper for figure in draft.figures]
            if question := draft.question:
                told.append(h("p", phrase(question.text), " ", h("b", phrase(question.solution))))
            self._drafts[-1].notes += told

    def finished(self, untitled: str) -> list[Step]:
        shown = [draft for draft in self._drafts if not draft.is_empty]
        if shown and self._drafts[-1].is_empty:  # a last heading, with at most a note below it
            shown[-1].notes += self._drafts[-1].notes
        return [draft.finished(untitled) for draft in shown]
