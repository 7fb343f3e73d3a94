"""The migration of version 1 progress, which named a question by a hash of its words and moves.

A hash cannot be turned back, so a mark gets its id when its lesson is next opened. The words of
that time are in progress_1.json, and today's may differ.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from prophecies.kit.question import Question


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    lessons = {
        name: {"step": marks.pop("step", 1), "questions": {}, "version 1": marks}
        for name, marks in data["lessons"].items()
    }
    return {**data, "lessons": lessons}


def by_ids(own: dict[str, Any], lesson: str, questions: list[Question]) -> dict[str, Any]:
    """Move these questions' marks. Others wait, since all games' mistakes are one lesson."""
    then = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    own = dict(own)
    waiting, marks = dict(own.pop("version 1", {})), dict(own["questions"])
    for question in questions:
        record = question.situation and question.situation.record
        moves = [event.move for event in record.events] if record else []
        texts = (text.format(id=question.id) for text in then["puzzles and quizzes"])
        keys = {sha256(json.dumps([text, moves]).encode()).hexdigest()[:16] for text in texts}
        keys.add(then.get(lesson, {}).get(question.id))
        for key in keys & waiting.keys():
            marks[question.id] = waiting.pop(key)
    return {**own, "questions": marks, **({"version 1": waiting} if waiting else {})}
