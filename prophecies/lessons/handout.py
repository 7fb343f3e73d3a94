"""A lesson on paper: the pupils' sheet, or the teacher's copy with its answers and notes."""

from collections.abc import Sequence
from itertools import count

from prophecies import catalog
from prophecies.core.messages import SENTENCE_GAP, Message, Words
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.layout import credit
from prophecies.drawing.markdown import phrase, plainly
from prophecies.drawing.theme import framed, page_css
from prophecies.kit.question import Lesson, Question, Step
from prophecies.lessons.markup import image
from prophecies.lessons.visibility import is_held, on_the_sheet
from prophecies.questions.moves import MoveQuestion

_MOST_MOVES = 24


def handout(lesson: Lesson, *, key: bool = False) -> Html:
    """Only with `key` does the file hold any answer, or any note for the teacher."""
    kept = on_the_sheet(lesson)
    steps = [step for step in kept if step]
    numbers, titles = count(1), [lesson.title, *(step.title for step in steps)]
    printed: dict[str, int] = {}
    sections = [
        _step(step, step.title != before, next(numbers) if step.question else 0, printed)
        for step, before in zip(steps, titles, strict=False)
    ]
    games = dict.fromkeys(record.game for step in steps for record in step.records)
    top = h("div.pp-row.spread", h("h1", phrase(lesson.title)), h("p.pp-blank", Message("Name:")))
    credits = credit(*(catalog.kit_for(game).credit for game in games))
    body = framed(h("div.pp-sheet.pp-leaf", top, sections, credits), key and _key(lesson, kept))
    title = plainly(lesson.title)
    teachers = Message("{title} (teacher’s copy)", title=title)
    return document(teachers if key else title, page_css(), body)


def _key(lesson: Lesson, kept: list[Step | None]) -> Html:
    alone = Message.within("an answer as a sentence of its own", "{answer}.")
    answers = (
        h(
            "li",
            h("b", phrase(alone.filled(answer=question.solution))),
            SENTENCE_GAP,
            phrase(question.why_right),
        )
        for question in lesson.questions
    )
    notes = [_aside(step.title, step.notes) for step in lesson.steps if step.notes]
    held_back = [
        _aside(step.title, step.body, [figure.on_paper for figure in step.figures])
        for step, printed in zip(lesson.steps, kept, strict=True)
        if is_held(step, printed)
    ]
    why = h("p.pp-soft", Message("These follow a question, so they are not on the pupils’ sheet."))
    return h(
        "div.pp-sheet.pp-leaf",
        h("h1", Message("Answer key")),
        h("ol.pp-key", answers),
        bool(notes) and [h("h2", Message.within("a lesson's, for its teacher", "Notes")), notes],
        bool(held_back) and [h("h2", Message("Held back")), why, held_back],
        bool(lesson.left_out)
        and [h("h2", Message("Left out")), (h("p", line) for line in lesson.left_out)],
    )


def _aside(title: Words, words: Content, figures: Sequence[Html] = ()) -> Html:
    return _section([h("h3", phrase(title)), h("div.pp-prose", words)], figures)


def _section(words: Content, figures: Sequence[Html]) -> Html:
    beside = bool(figures) and h("div.pp-stack", figures)
    return h("section.pp-handout", h("div.pp-stack", words), beside)


def _step(step: Step, is_titled: bool, number: int, printed: dict[str, int]) -> Html:
    """`printed` gives each picture so far its question's number, so that none is printed twice."""
    question, figures = step.question, [figure.on_paper for figure in step.figures]
    first = number
    if question and question.situation:
        picture = question.situation.kit.board.on_paper(question.picture())
        if (first := printed.setdefault(picture, number)) == number:
            about = Message("The position of question {number}", number=number)
            figures.append(image("image/svg+xml", picture, about))
    words = [
        is_titled and h("h2", phrase(step.title)),
        h("div.pp-prose", step.body),
        first != number
        and h("p.pp-soft", Message("The position is that of question {number}.", number=first)),
        question is not None and _asked(question, number),
    ]
    return _section(words, figures)


def _asked(question: Question, number: int) -> Content:
    choices = question.choices
    if isinstance(question, MoveQuestion):
        at = question.situation
        moves = at.kit.board.tick_boxes(at.view, at.rules.moves(at.view))
        choices = list(map(str, moves)) if len(moves) <= _MOST_MOVES else ()
    boxes = [h("li", phrase(question.say(choice))) for choice in choices]
    room = h("ul.pp-boxes", boxes) if boxes else h("p.pp-blank", Message("Answer:"))
    if question.is_exercise:
        room = h("p.pp-soft", Message("Play this one with real cards, or on a screen."))
    return h("div.pp-asked", h("p.pp-text", h("b", f"{number}. ", phrase(question.text))), room)
