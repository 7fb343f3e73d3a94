"""A question as the cells of a notebook, with the outputs that running them would give."""

import json
import secrets
from typing import Any

from prophecies.drawing import svg
from prophecies.drawing.svg_edits import stacked
from prophecies.kit.question import Question
from prophecies.lessons import stored

_IMPORTS = "import prophecies\nfrom prophecies.widgets import Question"


def question_words(question: Question) -> str:
    """Return what stands in a notebook whose reader shows no pictures."""
    return "\n".join([question.text, *(f"☐ {choice}" for choice in question.choices)])


def question_picture(question: Question) -> str:
    heading = svg.note(question.text, [f"○ {choice}" for choice in question.choices])
    return stacked([heading, question.picture()])


def _cell(kind: str, source: str, **more: object) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": secrets.token_hex(4), "metadata": {}, "source": source}
    run = {"execution_count": 1, "outputs": []} if kind == "code" else {}
    return cell | run | more


def _heading(level: int, title: str) -> dict[str, Any]:
    """The teacher typed text, so nothing in it may act as Markdown."""
    escaped = "".join(f"\\{c}" if c in "\\`*_[]<>#&$~|" else c for c in " ".join(title.split()))
    return _cell("markdown", f"{'#' * level} {escaped}")


def new_notebook(title: str, cells: list[dict[str, Any]]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [_heading(1, title), *cells]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}


def question_cells(title: str, part: stored.Part) -> list[dict[str, Any]]:
    """Write a question that asks for a move. Running the cells again gives the same question."""
    question = stored.question_from(part)
    record = json.dumps(part["record"], ensure_ascii=False, separators=(",", ":"))
    given = {
        key: part[key] for key in ("player", "accept", "feedback", "explanation") if key in part
    }
    arguments = [repr(part["text"]), "game", *(f"{key}={value!r}" for key, value in given.items())]
    shown = {
        stored.MIME: stored.packed([part]),
        "image/svg+xml": question_picture(question),
        "text/plain": question_words(question),
    }
    return [
        _heading(2, title),
        _cell(
            "code",
            f"# The position\n{_IMPORTS}\n\ngame = prophecies.loads({record!r})",
            metadata={"jupyter": {"source_hidden": True}},
        ),
        _cell(
            "code",
            "Question(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")",
            outputs=[{"output_type": "display_data", "data": shown, "metadata": {}}],
        ),
    ]
