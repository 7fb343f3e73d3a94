"""What a site holds, and how a build fails."""

import gzip
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from prophecies import cli
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import names
from prophecies.drawing.html import Html
from prophecies.lessons.reading import lesson_at
from prophecies.site import built_lessons, licences, parts, runtime
from tests.site.conftest import LESSON


def test_the_parts_before_the_first_move_and_the_one_file_are_small(built):
    sizes = {path.name: path.stat().st_size for path in built.folder.rglob("*.*")}
    assert sum(parts.without(sizes, "numpy*", "coach*").values()) <= 9_000_000
    assert built.file.stat().st_size <= 15_000_000


def test_a_language_is_only_in_its_own_part_and_has_no_source_file(built):
    found = {
        (path.name.partition(".")[0], name)
        for path in built.folder.glob("parts/*.zip-*")
        for name in parts.unzipped(gzip.decompress(path.read_bytes()))
        if re.match(r"prophecies/languages/.*/|tutorials/(?!en/)", name)
    }
    assert all(f"/{part.removeprefix('language-')}/" in name for part, name in found)
    assert {name.rpartition("/")[2] for _, name in found} <= {"messages.mo", "rules.html", "seven"}
    assert {part for part, _ in found} == {f"language-{code}" for code in names() if code != "en"}


def test_the_page_and_its_scripts_name_no_other_host(built):
    for name in ("index.html", "service.js", "manifest.json"):
        hosts = re.findall(r"https?://([\w.]+)", (built.folder / name).read_text("utf-8"))
        assert set(hosts) <= {"www.w3.org"}  # the name of SVG, which is never fetched


def test_nothing_that_is_shipped_imports_a_part_of_python_that_is_left_out():
    standard = parts.unzipped(runtime.pyodide_files()["python_stdlib.zip"])
    left_out = {re.split(r"[/.]", n)[0] for n in parts.matching(standard, *parts.UNUSED_IN_PYTHON)}
    files = {**parts.package_files(), **parts.library_files(*parts.LIBRARIES)}
    imported = re.compile(rf"^\s*(?:import|from) ({'|'.join(left_out)})\b".encode(), re.MULTILINE)
    sources = parts.without(parts.matching(files, "*.py"), "*/cli/*", "*/converter.py")
    assert {
        name: found for name, data in sources.items() if (found := imported.findall(data))
    } == {}


def test_every_library_has_its_licence(built):
    text = (built.folder / licences.FILE).read_text("utf-8")
    headings = " ".join(re.findall("^======== (.*)", text, re.MULTILINE))
    shipped = (*parts.LIBRARIES, *parts.WORKBOOK_LIBRARIES, "Pyodide", "Python", "numpy", "Vega")
    assert [name for name in shipped if name not in headings] == []


def test_a_lesson_is_the_same_in_the_browser_but_for_the_teachers_notes(built):
    lesson = lesson_at(LESSON)
    (content,) = built.folder.glob("parts/content*")
    data = parts.unzipped(gzip.decompress(content.read_bytes()))[f"lessons/{LESSON.stem}"]
    for ours, theirs in zip(lesson.steps, built_lessons.loads(data).steps, strict=True):
        assert (ours.title, ours.body, ours.game) == (theirs.title, theirs.body, theirs.game)
        if ours.question:
            assert ours.question.id == theirs.question.id
            assert ours.question.solutions == theirs.question.solutions
    noted = replace(lesson, steps=[replace(step, notes=Html("Psst.")) for step in lesson.steps])
    assert built_lessons.dumps(noted) == data


def test_another_sites_folder_and_two_lessons_of_one_name_are_refused(tmp_path, capsys):
    (index := tmp_path / "index.html").write_text("Mine.")
    assert cli.main(["site", str(tmp_path)]) == 1
    assert "index.html" in capsys.readouterr().err and index.read_text() == "Mine."
    twin = shutil.copy(LESSON, tmp_path)
    assert cli.main(["site", str(tmp_path / "out"), str(LESSON), twin]) == 1
    assert "same name" in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("npm", "why"),
    [
        (None, "Node.js"),
        ("exit('no answer')", "needs a network"),
        (f"open('pyodide-{runtime.PYODIDE}.tgz', 'w').write('other')", "wrong hash"),
    ],
)
def test_a_runtime_that_cannot_be_had_is_explained(npm, why, tmp_path, monkeypatch):
    monkeypatch.setenv("PROPHECIES_CACHE", str(tmp_path))
    monkeypatch.setattr(shutil, "which", lambda _: npm and "npm")
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda _, **more: run([sys.executable, "-c", npm], **more)
    )
    with pytest.raises(PropheciesError, match=why):
        runtime.pyodide_files()
    assert not list(runtime.folder().iterdir())
