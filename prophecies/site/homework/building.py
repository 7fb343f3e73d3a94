"""`prophecies homework`: one file that holds no answer, or a SCORM 1.2 package that holds all."""

import io
import json
import re
import zipfile
from dataclasses import replace
from html import escape
from itertools import count
from pathlib import Path

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.files.formats import naming
from prophecies.kit.question import Lesson
from prophecies.lessons.cells import bytes_at
from prophecies.lessons.reading import read_lesson
from prophecies.lessons.visibility import is_held, on_the_sheet
from prophecies.site import built_lessons, shell
from prophecies.site.homework.posing import NO_QUESTION, UNTITLED, Homework, digest, said
from prophecies.site.parts import Files

HOLDS_ANSWERS: Words = Message(
    "A SCORM package holds its answers, and a pupil who takes it apart can read them."
)
_NOT_XML = re.compile("[\0-\x1f\ufffe\uffff]")


def lesson_to_set(path: Path) -> Lesson:
    with naming(path.name):
        return read_lesson(bytes_at(path), UNTITLED)


def contents(homework: Homework) -> Files:
    """Return all that the file has of its lesson."""
    stamp = json.dumps(homework.stamp).encode()
    return {"lesson": built_lessons.dumps(homework.shown), "stamp": stamp}


def one_file(homework: Homework) -> bytes:
    entry, stamp = "prophecies.site.homework.page:opened", homework.stamp
    return shell.one_file(
        said(stamp.title), entry, contents(homework), f"homework {stamp.questions}"
    )


def package_contents(lesson: Lesson) -> Files:
    if not lesson.questions:
        raise RecordError(NO_QUESTION)
    numbers = map(str, count(1))
    steps = [
        replace(step, question=step.question and replace(step.question, id=next(numbers)))
        for step in lesson.steps
    ]
    pairs = enumerate(zip(lesson.steps, on_the_sheet(lesson), strict=True), 1)
    held = [number for number, pair in pairs if is_held(*pair)]
    stamp = json.dumps([_mark(lesson), held]).encode()
    return {"lesson": built_lessons.dumps(replace(lesson, steps=steps)), "stamp": stamp}


def package(lesson: Lesson) -> bytes:
    """Moodle knows no type for WebAssembly or a module, so the package has one page."""
    entry, script = "prophecies.site.homework.scorm_page:opened", shell.web_file("scorm.js")
    files = {
        "imsmanifest.xml": manifest(lesson),
        "index.html": shell.one_file(
            said(lesson.title), entry, package_contents(lesson), "", script
        ),
    }
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as opened:
        for name, data in files.items():
            (info := zipfile.ZipInfo(name)).external_attr = 0o644 << 16
            opened.writestr(info, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def manifest(lesson: Lesson) -> bytes:
    title = escape(_NOT_XML.sub(" ", lesson.title)[:100])
    return shell.web_file("imsmanifest.xml").format(mark=_mark(lesson), title=title).encode()


def _mark(lesson: Lesson) -> str:
    """A pupil's marks outlast a new package only if it asks the same."""
    return digest([[question.text, question.choices] for question in lesson.questions])
