"""A made-up language: English with an accent on every letter, and two fifths longer.

So a plain word on a page has missed the catalogue, unless a user wrote it.
"""

import gettext
import html
import json
import re
from contextlib import contextmanager
from functools import cache
from string import ascii_letters
from unittest.mock import patch

from prophecies.core import languages
from prophecies.drawing.html import Html
from prophecies.games.seven.board import rulebook
from prophecies.lessons import library
from prophecies.site import built_lessons

CODE = "qaa"  # ISO 639 keeps this one for private use
_ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_WORD = re.compile("[A-Za-z]{2}")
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


@cache
def _tutorial():
    lesson = json.loads(built_lessons.dumps(library.tutorial_of("seven", languages.ENGLISH)))
    for step in lesson["steps"]:
        step.update(title=made_up(step["title"]), body=made_up(step["body"]))
        _, asked = step["question"]
        for key in asked.keys() & {"text", "hint", "explanation", "otherwise"}:
            asked[key] = made_up(asked[key])
        if "feedback" in asked:
            asked["feedback"] = {key: made_up(text) for key, text in asked["feedback"].items()}
        if "choices" in asked:
            asked["labels"] = list(map(made_up, asked["choices"]))
    return built_lessons.loads(json.dumps(lesson | {"title": made_up(lesson["title"])}))


@contextmanager
def offered_whole():
    """Give it a tutorial and a Rules page too."""
    tutorial, read, rules = _tutorial(), library._bundled_lesson, rulebook.game_rulebook

    def read_ours(path):
        is_ours = languages.language() == CODE and path == library.tutorial_path("seven", CODE)
        return tutorial if is_ours else read(path)

    def our_rules(file):
        return Html(made_up(rules(file))) if languages.language() == CODE else rules(file)

    with (
        offered(),
        patch.object(library, "_bundled_lesson", read_ours),
        patch.object(rulebook, "game_rulebook", our_rules),
    ):
        yield


def plain_texts(texts, own=()):
    """List those that have a plain word outside users' `own` texts, which may be cut short."""
    starts = {f"{text[:end]}…" for text in own for end in range(2, len(text))}
    ways = sorted({*own, *starts}, key=len, reverse=True)
    theirs = re.compile("|".join([*map(re.escape, ways), "(?!)"]))
    return [text for text in texts if _WORD.search(text) and _WORD.search(theirs.sub(" ", text))]


def plain_words(markup, own=()):
    """List each text on show or said aloud that has a plain word outside users' `own` texts."""
    markup = re.sub(r"<(style|script|textarea|bdi)\b.*?</\1>", "<br>", markup, flags=re.DOTALL)
    markup = re.sub(r' translate="no">[^<]*', ">", markup)
    texts = [*re.split("<[^>]*>", markup), *re.findall(_SAID_ALOUD, markup)]
    return plain_texts((html.unescape(text).strip() for text in texts), own)
