"""A lesson on paper: the pupils' sheet, or the teacher's copy with its answers and notes."""

from itertools import count

from prophecies import catalog
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.layout import credit
from prophecies.drawing.theme import framed, page_css
from prophecies.kit.question import Lesson, Question, Step
from prophecies.lessons.markup import image
from prophecies.questions.moves import MoveQuestion

_MOST_MOVES = 24


def handout(lesson: Lesson, *, key: bool = False) -> Html:
    """Only with `key` does the file hold any answer, or any note for the teacher."""
    numbers, titles = count(1), [lesson.title, *(step.title for step in lesson.steps)]
    printed: dict[str, int] = {}
    steps = [
        _step(step, step.title != before, next(numbers) if step.question else 0, printed)
        for step, before in zip(lesson.steps, titles, strict=False)
    ]
    games = dict.fromkeys(step.game for step in lesson.steps if step.game)
    top = h("div.pp-row.spread", h("h1", lesson.title), h("p.pp-blank", "Name:"))
    credits = credit(*(catalog.kit_for(game).credit for game in games))
    body = framed(h("div.pp-sheet.pp-leaf", top, steps, credits), key and _key(lesson))
    return document(lesson.title, page_css(), body)


def _key(lesson: Lesson) -> Html:
    answers = (h("li", h("b", f"{q.solution}."), " ", q.why_right) for q in lesson.questions)
    notes = [[h("h3", s.title), h("div.pp-prose", s.notes)] for s in lesson.steps if s.notes]
    return h(
        "div.pp-sheet.pp-leaf",
        h("h1", "Answer key"),
        h("ol.pp-key", answers),
        bool(notes) and [h("h2", "Notes"), notes],
        bool(lesson.left_out) and [h("h2", "Left out"), (h("p", line) for line in lesson.left_out)],
    )


def _step(step: Step, is_titled: bool, number: int, printed: dict[str, int]) -> Html:
    """`printed` gives each picture so far its question's number, so that none is printed twice."""
    question, figures = step.question, [figure.on_paper for figure in step.figures]
    first = number
    if question and question.situation:
        picture = question.situation.kit.board.on_paper(question.picture())
        if (first := printed.setdefault(picture, number)) == number:
            figures.append(image("image/svg+xml", picture, f"The position of question {number}"))
    words = [
        is_titled and h("h2", step.title),
        h("div.pp-prose", step.body),
        first != number and h("p.pp-soft", f"The position is that of question {first}."),
        question is not None and _asked(question, number),
    ]
    return h(
        "section.pp-handout", h("div.pp-stack", words), bool(figures) and h("div.pp-stack", figures)
    )


def _asked(question: Question, number: int) -> Content:
    choices = question.choices
    if isinstance(question, MoveQuestion):
        at = question.situation
        moves = at.kit.board.tick_boxes(at.view, at.rules.moves(at.view))
        choices = [question.say(str(move)) for move in moves] if len(moves) <= _MOST_MOVES else ()
    boxes = [h("li", choice) for choice in choices]
    room = h("ul.pp-boxes", boxes) if boxes else h("p.pp-blank", "Answer:")
    if question.is_exercise:
        room = h("p.pp-soft", "Play this one with real cards, or on a screen.")
    return h("div.pp-asked", h("p.pp-text", h("b", f"{number}. ", question.text)), room)
