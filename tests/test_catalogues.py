"""Each language is whole and up to date. `python -m scripts.catalogues` lists what is not."""

import ast
import io
import json
import sys
from contextlib import redirect_stderr
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog, pofile

from prophecies import bundled
from prophecies.core import languages, wishes
from scripts import catalogues
from tests.driver import Driver

FOLDER, CODES = languages.FOLDER, catalogues.codes()
ONE, MANY = "{name} has {count} cube.", "{name} has {count} cubes."


@pytest.fixture(scope="module")
def source():
    with redirect_stderr(io.StringIO()) as warnings:
        found = catalogues.template()
    assert warnings.getvalue() == ""
    return found


def catalogue_of(*entries, **more):
    made = Catalog("de")
    for text, translated in entries:
        made.add(text, translated, **more)
    return made


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_whole_and_compiled_as_it_stands(source, code):
    catalogue = catalogues.read(code)
    assert sorted(catalogues.faults(catalogue, source)) == []
    assert (FOLDER / code / "messages.mo").read_bytes() == catalogues.compiled(catalogue)


def test_the_names_and_terms_are_those_of_the_catalogues():
    assert {"de", "es", "ja"} <= set(CODES)
    assert json.loads((FOLDER / "names.json").read_bytes()) == catalogues.names()
    assert json.loads((FOLDER / "terms.json").read_bytes()) == catalogues.terms()


@pytest.mark.parametrize("code", CODES)
def test_a_language_has_its_rules_glossary_and_tutorial(code):
    tutorial = bundled.NOTEBOOKS / f"tutorial.{code}.ipynb"
    for path in (FOLDER / code / "rules.html", FOLDER / code / "glossary.md", tutorial):
        assert path.read_text("utf-8").strip()


def test_every_sentence_of_the_source_is_extracted(source):
    extracted = {entry.id[0] if entry.pluralizable else entry.id for entry in source}
    where = {"Message": 0, "Message.counted": 0, "Message.within": 1, "Term.within": 1}
    for path in catalogues.sources():
        text = path.read_text("utf-8")
        assert list(catalogues.hidden_sentences(text)) == [], path
        for call in ast.walk(ast.parse(text)):
            if isinstance(call, ast.Call) and (maker := ast.unparse(call.func)) in where:
                assert call.args[where[maker]].value in extracted, f"{path}:{call.lineno}"
    header, *entries = source
    assert not header.locations and all(entry.id for entry in entries)


@pytest.mark.parametrize(
    "line",
    [
        "Message(text)",
        'Message(f"Round {n}")',
        'Message("Win" if won else "Lose")',
        'Message.counted("One", many)',
        'Term.within("typed: a", text)',
        'partial(Message, "Play")',
    ],
)
def test_a_hidden_sentence_is_found(line):
    assert list(catalogues.hidden_sentences(f'Message("Fine")\n{line}')) == [2]


@pytest.mark.parametrize(
    ("text", "translated", "fault"),
    [
        ("{share:.0%} sure", "{share:.0%} sicher", None),
        ("{share:.0%} sure", "", "missing"),
        ("{share:.0%} sure", "sicher", "other values"),
        ("{share:.0%} sure", "{share} sicher", "other values"),
        ("{share:.0%} sure", "{share:.0%} {wie}", "other values"),
        ("{share:.0%} sure", "{share:.0% sicher", "other values"),
        ((ONE, MANY), ("{name}: einer", "{name}: {count}"), None),
        ((ONE, MANY), ("{name}: {count}", ""), "missing"),
        ((ONE, MANY), ("{count}", "{name}: {count}"), "other values"),
        ((ONE, MANY), ("{name}: {count}", "{name}: viele"), "other values"),
    ],
)
def test_a_faulty_entry_is_found_and_stays_english(text, translated, fault):
    held = catalogue_of((text, translated))
    found = list(catalogues.faults(held, catalogue_of((text, None))))
    assert [each.startswith(fault) for each in found] == ([True] if fault else [])
    compiled = GNUTranslations(io.BytesIO(catalogues.compiled(held)))
    said = compiled.gettext(text) if isinstance(text, str) else compiled.ngettext(*text, 1)
    assert (said in (text, ONE)) == bool(fault)


def test_a_stale_an_absent_and_a_doubted_entry_are_found():
    held = catalogue_of(("Old", "Alt"), ("Doubted", "Fraglich"), flags=["fuzzy"])
    found = catalogues.faults(held, catalogue_of(("New", None), ("Doubted", None)))
    assert sorted(found) == ["missing: 'Doubted'", "missing: 'New'", "stale: 'Old'"]


def test_an_edit_that_was_not_compiled_is_found():
    before, after = (catalogue_of(("Play", word)) for word in ("Spielen", "Spiel"))
    assert catalogues.compiled(before) != catalogues.compiled(after)


def test_a_new_language_needs_a_catalogue_and_no_code(tmp_path, monkeypatch, request):
    for module in (catalogues, languages):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "template", lambda: catalogue_of(("Language", None)))
    monkeypatch.setattr(sys, "argv", ["catalogues", "fr"])
    catalogues.main()
    (catalogue := catalogues.read("fr"))["Language"].string = "Langue"
    with (tmp_path / "fr" / "messages.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    catalogues.main()
    for cached in (languages.names, languages.catalogue):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)

    assert wishes.of_browser("fr-CA, en;q=0.5") == "fr"
    monkeypatch.setenv(wishes.VARIABLE, "fr")
    for address in ("learn", "rules", "play?new=1"):
        page = Driver(address)
        assert page.offered("speak") == ["en", "fr"] and "Français" in page.text
        assert page.frame["language"] == "fr" and 'aria-label="Langue"' in page.frame["html"]
