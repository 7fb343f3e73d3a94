"""A question as the cells of a notebook, with the outputs that running them would give."""

import json
import re
import secrets
from typing import Any

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, paragraph
from prophecies.drawing import svg
from prophecies.drawing.svg_edits import stacked
from prophecies.kit.question import Question
from prophecies.lessons import stored
from prophecies.lessons.cells import SAVE_AGAIN, cell_id

_POSITION = """# The position
import prophecies
from prophecies.widgets import Question

game = prophecies.loads("""


def question_words(question: Question) -> str:
    """Return what stands in a notebook whose reader shows no pictures."""
    return "\n".join(
        [str(question.text), *(f"☐ {question.say(each)}" for each in question.choices)]
    )


def question_picture(question: Question) -> str:
    choices = [f"○ {question.say(each)}" for each in question.choices]
    return stacked([svg.note(str(question.text), choices), question.picture()])


def _cell(kind: str, source: str, **more: object) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": secrets.token_hex(4), "metadata": {}, "source": source}
    run = {"execution_count": 1, "outputs": []} if kind == "code" else {}
    return cell | run | more


def _heading(level: int, title: str) -> dict[str, Any]:
    """The teacher typed text, so nothing in it may act as Markdown."""
    signs = "\\`*_[]<>#&$~|"  # with a backslash before them, some would begin a formula
    escaped = "".join(f"&#{ord(c)};" if c in signs else c for c in " ".join(title.split()))
    return _cell("markdown", f"{'#' * level} {escaped}")


def new_notebook(title: str, cells: list[dict[str, Any]]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [_heading(1, title), *cells]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}


def saved(notebook: dict[str, Any]) -> bytes:
    """Write a notebook as Jupyter does, in the version of the format that it already has."""
    import nbformat  # it takes over a second

    for number, cell in enumerate(notebook["cells"], 1):
        cell["id"] = cell_id(number, cell)  # or nbformat would make one up, and marks be lost
        if notebook.get("nbformat_minor") in range(5):  # these versions allow no id
            del cell["id"]
    try:
        text = nbformat.v4.writes(nbformat.from_dict(notebook), split_lines=False)
    except (AttributeError, KeyError, TypeError):
        raise RecordError(paragraph(Message("The notebook is damaged."), SAVE_AGAIN)) from None
    return f"{text}\n".encode()


def _asking(part: stored.Part) -> str:
    given = (key for key in ("player", "accept", "feedback", "explanation") if key in part)
    arguments = [repr(part["text"]), "game", *(f"{key}={part[key]!r}" for key in given)]
    return "Question(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def is_heading(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "markdown" and bool(re.fullmatch(r"##? .*", cell["source"]))


def is_position(cell: dict[str, Any]) -> bool:
    """Whether `question_cells` wrote this cell, and no line has been added to it."""
    source: str = cell["source"]
    return source.startswith(_POSITION) and "\n" not in source[len(_POSITION) :].strip()


def part_written_in(cell: dict[str, Any]) -> stored.Part | None:
    """Return the question of a lesson's cell, if its code is just what `question_cells` writes."""
    source, bundles = cell["source"], [output["data"] for output in cell["outputs"]]
    match [part for b in bundles if stored.MIME in b for part in stored.unpacked(b[stored.MIME])]:
        case [{"ask": stored.MOVE, "text": _, "accept": _} as part]:
            # The file has the keys sorted, and the code has them in the coach's order.
            said = sorted(part.get("feedback", {}).items(), key=lambda e: source.find(f"{e[0]!r}:"))
            found = part | ({"feedback": dict(said)} if said else {})
            return found if _asking(found) == source else None
    return None


def question_cells(title: str, part: stored.Part) -> list[dict[str, Any]]:
    """Write a question that asks for a move. Running the cells again gives the same question."""
    question = stored.question_from(part)
    record = json.dumps(part["record"], ensure_ascii=False, separators=(",", ":"))
    shown = {
        stored.MIME: stored.packed([part]),
        "image/svg+xml": question_picture(question),
        "text/plain": question_words(question),
    }
    return [
        _heading(2, title),
        _cell(
            "code",
            f"{_POSITION}{record!r})",
            metadata={"jupyter": {"source_hidden": True}},
        ),
        _cell(
            "code",
            _asking(part),
            outputs=[{"output_type": "display_data", "data": shown, "metadata": {}}],
        ),
    ]
