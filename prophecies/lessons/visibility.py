"""What a pupil may see of a notebook. The class, the handout and served pages all ask here."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

# A note's first words may follow comments, tags, and signs such as "> **" or "## ".
_NOTE = re.compile(
    r"(?:<!--.*?-->|</?[a-z][^<>]*+>|[^\w<]|_)*+"
    r"(?:(?:notes?\s+)?for\s+(?:the\s+)?teachers?|notes?\s+to\s+(?:the\s+)?teachers?"
    r"|teacher(?:s|['’]s|s['’])?\s+notes?)(?![^\W_])",
    re.IGNORECASE | re.DOTALL,
)
# The tags with which Jupyter Book and nbconvert hide a cell or its output.
_HIDING_TAG = re.compile(r"(hide|remove)[-_](cell|outputs?)")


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
        or (not is_code and _NOTE.match(cell["source"]))
    )
    is_folded = (
        _setting(cell, "jupyter", "outputs_hidden" if is_code else "source_hidden")
        or (is_code and _setting(cell, "collapsed"))
        or any(map(_HIDING_TAG.fullmatch, tags))
    )
    if "jupyter-only" in tags:
        return Reach.SERVED if is_code and not (is_note or is_folded) else Reach.JUPYTER
    return Reach.TEACHER if is_note else Reach.FOLDED if is_folded else Reach.EVERYONE


def is_on_a_served_page(cell: Mapping[str, Any]) -> bool:
    return reach(cell) in (Reach.EVERYONE, Reach.SERVED)


def _tags(cell: Mapping[str, Any]) -> list[str]:
    return list(map(str, _setting(cell, "tags") or ()))


def _setting(cell: Mapping[str, Any], *keys: str) -> Any:
    """Any program may have written a cell's metadata, so none of it has a sure shape."""
    found = cell.get("metadata")
    for key in keys:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found
