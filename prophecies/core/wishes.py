"""Which language a viewer wishes for, as a browser or a kernel's environment tells it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import parse_qs

from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.languages import ENGLISH, language, names, speaking
from prophecies.core.messages import any_of, in_english

VARIABLE = "PROPHECIES_LANGUAGE"


def best(wishes: Iterable[str], otherwise: str = ENGLISH) -> str:
    """Return the first wish that is on offer. "de" serves for "de-AT"."""
    offered = {code.lower(): code for code in names()}
    for wish in wishes:
        tag = wish.strip().lower().replace("_", "-")
        if found := offered.get(tag) or offered.get(tag.partition("-")[0]):
            return found
    return otherwise


def of_browser(accept_language: str) -> str:
    """Read a header such as "fr, de-AT;q=0.8". Return "" if it wishes for nothing on offer."""
    found = re.findall(r"([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?", accept_language)
    weighed = sorted(((float(weight or 1), tag) for tag, weight in found), key=lambda w: -w[0])
    return best((tag for weight, tag in weighed if weight), "")


def in_address(query: str) -> str:
    return best(parse_qs(query).get("lang", [])[-1:], "")


def of_author() -> str:
    wish = os.environ.get(VARIABLE, "").strip()
    code = best([wish], "")
    if wish and not code:
        raise PropheciesError(
            f"{VARIABLE} is {in_english(quoted(wish))}, and there is no such language. "
            f"Set it to {in_english(any_of(names()))}."
        )
    return code


def of_kernel() -> str:
    """Return the language of a notebook's outputs, or "" if nobody has wished for one.

    Voilà passes the page's address on to its kernel, and our server adds the viewer's choice to it.
    """
    told = os.environ.get
    return (
        in_address(told("QUERY_STRING", ""))
        or of_author()
        or of_browser(told("HTTP_ACCEPT_LANGUAGE", ""))
    )


@contextmanager
def speaking_in_notebook(is_translated: bool = True) -> Iterator[None]:
    with speaking(of_kernel() or language(), is_translated):
        yield
