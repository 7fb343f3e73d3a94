"""What a pupil may see of a notebook. The class, the handout and served pages all ask here."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import Any

from prophecies.core.terms import Term, folded
from prophecies.kit.question import Lesson, Step

# A note's first words may follow comments, tags, and signs such as "> **" or "## ".
_LEAD_IN = re.compile(r"(?:<!--.*?-->|</?[a-z][^<>]*+>|[^\w<]|_)*+", re.IGNORECASE | re.DOTALL)
# Translators: A lesson's cell that begins with one of these is hidden from pupils. List every usual
# way to begin such a note, such as 先生へ, Für die Lehrkraft or Para el docente, in each gender and
# number. A space or a sign must follow, so list longer forms whole, such as 先生へのメモ.
NOTE = Term.within("typed: the first words of a teacher's note", "For the teacher|Teacher notes")
_MORE_IN_ENGLISH = (
    r"(?:notes? )?for (?:the )?teachers?|notes? to (?:the )?teachers?"
    r"|teacher(?:s|['’]s|s['’])? notes?"
)
# The tags with which Jupyter Book and nbconvert hide a cell or its output.
_HIDING_TAG = re.compile(r"(hide|remove)[-_](cell|outputs?)")
_COMMENT_OR_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][\w-]*+)([^<>]*+)>", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_HIDING_STYLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden")
_HAS_NO_END = ("img", "br", "hr", "input")


class Reach(Enum):
    """Who sees a cell's text or its outputs. No pupil is ever shown its code."""

    EVERYONE = auto()
    SERVED = auto()  # code that needs its kernel: on a served page, but not in class or on paper
    TEACHER = auto()  # a note: on the teacher's page, and in the teacher's copy
    FOLDED = auto()  # nobody, as its author has hidden it
    JUPYTER = auto()  # only those who open the notebook itself


def reach(cell: Mapping[str, Any]) -> Reach:
    """The cell's source is one text, as nbformat reads it."""
    is_code, tags = cell["cell_type"] == "code", _tags(cell)
    is_note = (
        "teacher" in tags
        or _setting(cell, "slideshow", "slide_type") == "notes"
        or (not is_code and _begins_a_note(cell["source"]))
    )
    is_folded = (
        _setting(cell, "jupyter", "outputs_hidden" if is_code else "source_hidden")
        or (is_code and _setting(cell, "collapsed"))
        or any(map(_HIDING_TAG.fullmatch, tags))
    )
    if "jupyter-only" in tags:
        return Reach.SERVED if is_code and not (is_note or is_folded) else Reach.JUPYTER
    return Reach.TEACHER if is_note else Reach.FOLDED if is_folded else Reach.EVERYONE


@cache
def _openings() -> re.Pattern[str]:
    return re.compile(rf"(?:{NOTE.pattern()}|{_MORE_IN_ENGLISH})(?![^\W_])")


def _begins_a_note(text: str) -> bool:
    return bool(_openings().match(folded(_LEAD_IN.sub("", text, count=1)[:200])))


def is_on_a_served_page(cell: Mapping[str, Any]) -> bool:
    return reach(cell) in (Reach.EVERYONE, Reach.SERVED)


def visible_html(html: str) -> str:
    """Take out the comments, and each element that a browser would not show."""
    kept, at = [], 0
    hider, depth = "", 0  # the hidden element's name, and how many of that name are open
    for tag in _COMMENT_OR_TAG.finditer(html):
        is_end, name, attributes = (group.lower() for group in tag.groups(""))
        if depth:
            depth += (name == hider) * (-1 if is_end else 1)
        elif not name or _hides(attributes):
            kept.append(html[at : tag.start()])
            hider, depth = name, int(name not in ("", *_HAS_NO_END))
        else:
            continue
        at = tag.end()
    return "".join(kept if depth else [*kept, html[at:]])


def _hides(attributes: str) -> bool:
    given = dict(_ATTRIBUTE.findall(attributes))
    return "hidden" in given or bool(_HIDING_STYLE.search(given.get("style", "")))


def on_the_sheet(lesson: Lesson) -> list[Step | None]:
    """Return what the pupils' sheet prints of each step, if anything.

    A class holds back all that follows a question, since it may tell the answer. Paper cannot wait.
    So after the first question it keeps only what poses another: that question's own cell, and
    whatever leads up to it from a heading.
    """
    printed: list[Step | None] = []
    is_asked = False  # so far
    for section in _sections(lesson.steps):
        asking = next((n for n, step in enumerate(section) if step.question), None)
        free = asking + 1 if asking is not None else 0 if is_asked else len(section)
        printed += [*section[:free], *(step.own_cell for step in section[free:])]
        is_asked |= asking is not None
    return printed


def is_held(whole: Step, on_sheet: Step | None) -> bool:
    """Say whether the sheet leaves off any of a step's text or pictures."""
    return not on_sheet or (on_sheet.body, on_sheet.figures) != (whole.body, whole.figures)


def _sections(steps: Sequence[Step]) -> list[Sequence[Step]]:
    starts = [n for n, step in enumerate(steps) if step.is_headed or not n]
    return [steps[start:end] for start, end in pairwise([*starts, len(steps)])]


def _tags(cell: Mapping[str, Any]) -> list[str]:
    return list(map(str, _setting(cell, "tags") or ()))


def _setting(cell: Mapping[str, Any], *keys: str) -> Any:
    """Any program may have written a cell's metadata, so none of it has a sure shape."""
    found = cell.get("metadata")
    for key in keys:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found
