"""A made-up language: English with an accent on every letter, and two fifths longer.

So a plain word on a page has missed the catalogue, unless a user wrote it.
"""

import gettext
import html
import re
from contextlib import contextmanager
from string import ascii_letters
from unittest.mock import patch

from prophecies.core import languages

CODE = "qaa"  # ISO 639 keeps this one for private use
_ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_SAID_ALOUD = r'\b(?:aria-label|aria-valuetext|title|placeholder|alt)="([^"]*)"'


def made_up(text):
    def word(match):
        longer = match[0] + "e" * round(len(match[0]) * 0.4)
        return longer.translate(_ACCENTED) if match[0].isalpha() else match[0]

    return re.sub(r"\{[^}]*\}|<[^>]*>|&\w+;|[A-Za-z]+", word, text)


class Catalogue(gettext.NullTranslations):
    def gettext(self, message):
        return made_up(message)

    def ngettext(self, one, many, count):
        return made_up(one if count == 1 else many)

    def pgettext(self, context, message):
        return made_up(message)


@contextmanager
def offered():
    real, ours = languages.catalogue, Catalogue()
    with patch.object(languages, "catalogue", lambda code: ours if code == CODE else real(code)):
        yield


def plain_words(markup, own=()):
    """List each text on show or said aloud that has a plain word outside users' `own` texts."""
    markup = re.sub(r"<(style|script|textarea|bdi)\b.*?</\1>", "<br>", markup, flags=re.DOTALL)
    markup = re.sub(r' translate="no">[^<]*', ">", markup)
    texts = [*re.split("<[^>]*>", markup), *re.findall(_SAID_ALOUD, markup)]
    theirs = "|".join([*map(re.escape, sorted(own, key=len, reverse=True)), "(?!)"])
    texts = (html.unescape(text).strip() for text in texts)
    return [text for text in texts if re.search(r"\b[A-Za-z]{2,}\b", re.sub(theirs, " ", text))]
