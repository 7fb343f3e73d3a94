"""The language that is being spoken, and each language's catalogue.

English is spoken unless something says otherwise, as a `Session` does for its viewer. So files,
the command and the messages of errors are English.
"""

import gettext
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "languages"

# It does not follow work into a pool, so workers return messages, never text.
_spoken = ContextVar("language", default=ENGLISH)
language: Callable[[], str] = _spoken.get
# The viewer's language on the pages of a game that is only in English, and otherwise "".
_passed_over = ContextVar("passed over", default="")
passed_over: Callable[[], str] = _passed_over.get


@contextmanager
def speaking(code: str, is_translated: bool = True) -> Iterator[None]:
    """Speak a language. What is not translated is wholly English, but for its language menu."""
    spoken = _spoken.set(code if is_translated else ENGLISH)
    passed = _passed_over.set("" if is_translated else code)
    try:
        yield
    finally:
        _spoken.reset(spoken)
        _passed_over.reset(passed)


@cache
def names() -> Mapping[str, str]:
    """Give each language's name for itself, by its code."""
    return dict(json.loads((FOLDER / "names.json").read_bytes()))


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    with (FOLDER / code / "messages.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def cache_by_language(draw: Callable[P, T], most: int | None = None) -> Callable[P, T]:
    """Like `functools.cache`, for a drawing that holds words. It keeps the `most` latest."""

    @lru_cache(most)
    def drawn(code: str, *args: P.args, **kwargs: P.kwargs) -> T:
        return draw(*args, **kwargs)

    @wraps(draw)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        return drawn(language(), *args, **kwargs)  # type: ignore[arg-type]

    return cached
