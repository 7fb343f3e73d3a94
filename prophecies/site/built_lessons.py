"""A lesson as the build hands it to the browser, whose Python cannot clean HTML or scale pictures.

It holds what learners see, and none of the teacher's notes. Only the same build reads it.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from prophecies.core.languages import language, names, speaking
from prophecies.drawing.html import Html
from prophecies.kit.question import BoardFigure, Figure, Lesson, Question, Step
from prophecies.lessons.stored import Part, question_from


def dumps(lesson: Lesson, languages: Sequence[str] = ()) -> bytes:
    """A board's record may hold hidden cards, so it goes as drawn, in these languages or in all."""

    def drawn(figure: Figure | BoardFigure, code: str) -> str:
        with speaking(code):
            return figure.drawn

    def stored(figure: Figure | BoardFigure) -> object:
        if isinstance(figure, Figure):
            return figure.drawn
        return {code: drawn(figure, code) for code in languages or names()}

    steps = [
        {
            "title": step.title,
            "body": step.body,
            "figures": list(map(stored, step.figures)),
            "game": step.game,
            "question": step.question and [step.question.id, step.question.stored],
        }
        for step in lesson.steps
    ]
    return json.dumps({"title": lesson.title, "steps": steps}).encode()


def loads(data: bytes, build: Callable[[Part], Question] = question_from) -> Lesson:
    built = json.loads(data)
    return Lesson(built["title"], [_step(step, build) for step in built["steps"]])


def _figure(drawn: str | dict[str, str]) -> Figure | BoardFigure:
    if isinstance(drawn, str):
        return Figure(Html(drawn), Html())
    first, *_ = drawn.values()
    return BoardFigure(lambda: Html(drawn.get(language(), first)), Html, None)


def _step(built: dict[str, Any], build: Callable[[Part], Question]) -> Step:
    asked = built["question"]
    return Step(
        title=built["title"],
        body=Html(built["body"]),
        question=asked and replace(build(asked[1]), id=asked[0]),
        figures=tuple(map(_figure, built["figures"])),
        game=built["game"],
    )
