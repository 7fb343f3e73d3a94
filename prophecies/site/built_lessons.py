"""A lesson as the build hands it to the browser, whose Python cannot clean HTML or scale pictures.

It holds what learners see, and none of the teacher's notes. Only the same build reads it.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from prophecies.drawing.html import Html
from prophecies.kit.question import Figure, Lesson, Question, Step
from prophecies.lessons.stored import Part, question_from


def dumps(lesson: Lesson) -> bytes:
    steps = [
        {
            "title": step.title,
            "body": step.body,
            "figures": [figure.drawn for figure in step.figures],
            "game": step.game,
            "question": step.question and [step.question.id, step.question.stored],
        }
        for step in lesson.steps
    ]
    return json.dumps({"title": lesson.title, "steps": steps}).encode()


def loads(data: bytes, build: Callable[[Part], Question] = question_from) -> Lesson:
    built = json.loads(data)
    return Lesson(built["title"], [_step(step, build) for step in built["steps"]])


def _step(built: dict[str, Any], build: Callable[[Part], Question]) -> Step:
    asked = built["question"]
    return Step(
        title=built["title"],
        body=Html(built["body"]),
        question=asked and replace(build(asked[1]), id=asked[0]),
        figures=tuple(Figure(Html(drawn), Html()) for drawn in built["figures"]),
        game=built["game"],
    )
