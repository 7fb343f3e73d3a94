"""How a viewer gets their language, with no browser and no server."""

import re

import pytest

import prophecies
from prophecies import catalog
from prophecies.cli import main
from prophecies.core import languages, wishes
from prophecies.core.errors import PropheciesError
from prophecies.drawing.script_words import script_words
from prophecies.drawing.theme import page_script
from prophecies.pages import documents
from prophecies.widgets import Board
from tests import made_up
from tests.driver import Driver


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-AT", "de"),
        ("zz-CH, zz;q=0.9, es-419;q=0.8, en;q=0.7", "es"),
        ("en;q=0.5,JA", "ja"),
        ("de;q=0, es;q=0.1", "es"),
        ("zz, *;q=0.5", ""),
        ("../de;q=x", "de"),
        ("", ""),
    ],
)
def test_a_browser_gets_the_first_of_its_wishes_that_is_on_offer(header, code):
    assert wishes.of_browser(header) == code


def test_a_change_of_language_needs_no_token_and_loses_no_cube():
    game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    you, other = Driver(prophecies.play(game)).wait(), Driver("/learn")
    before = you.pick("cube:1", "cube:2").frame
    assert you.act("speak", "ja", token="stale").frame["language"] == "ja"
    assert you.frame["html"] != before["html"] and other.act("go", "play").frame["language"] == "en"
    assert you.act("speak", "../xx").frame["language"] == "ja"
    assert all(you.frame[key] == before[key] for key in ("token", "place", "address", "kept"))
    assert you.act("speak", "en").frame["html"] == before["html"]


def test_only_the_menu_follows_the_viewer_on_an_english_game():
    you = Driver("/play?kind=biblical&new=1").act("speak", "de")
    assert you.frame["language"] == "en"
    assert re.search('<details class="pp-languages" lang="de".*pp-only-english', you.frame["html"])
    you.act("go", "play?kind=seven&new=1")
    assert you.frame["language"] == "de" and "pp-only-english" not in you.frame["html"]


def test_the_variable_sets_the_language_of_widgets_and_their_pictures(monkeypatch):
    game = prophecies.sample("joint-finish")
    monkeypatch.setenv("PROPHECIES_LANGUAGE", "ja")
    board = Board(game, step=12)
    assert board.frame["language"] == "ja"
    assert "1位" in board._repr_mimebundle_()[0]["image/svg+xml"]
    assert "1位" in game.position(12)._repr_svg_() and 'lang="ja"' in game._repr_html_()
    monkeypatch.setenv("QUERY_STRING", "lang=es")  # a viewer's choice, under Voilà
    assert Board(game).frame["language"] == "es"


def test_a_wrong_code_in_the_variable_is_refused(monkeypatch):
    monkeypatch.setenv("PROPHECIES_LANGUAGE", "jp")
    with pytest.raises(PropheciesError, match=r'PROPHECIES_LANGUAGE.*"jp".*ja'):
        prophecies.play()


def test_the_command_writes_a_replay_in_a_language_and_a_sheet_as_ever(tmp_path):
    prophecies.setup(future="G", lead="East", cards="G9").save(game := tmp_path / "game.json")
    for name, code in (("ja.html", "ja"), ("ja.csv", "ja"), ("en.csv", "en")):
        assert main(["convert", str(game), str(tmp_path / name), "--language", code]) == 0
    assert '<html lang="ja">' in (tmp_path / "ja.html").read_text("utf-8")
    assert (tmp_path / "ja.csv").read_bytes() == (tmp_path / "en.csv").read_bytes()


def test_the_front_page_and_the_scripts_have_no_word_outside_the_catalogue():
    with made_up.offered(), languages.speaking(made_up.CODE):
        front = documents.front_page(list(map(catalog.kit_for, catalog.GAMES)))
        words = script_words()
    texts = re.sub(r"<code>.*?</code>|\{\w+\}", "", "<br>".join([front, *words.values()]))
    assert made_up.plain_words(texts.removeprefix("<!DOCTYPE html>")) == []
    assert set(re.findall(r'\bsay\("([^"]+)"', page_script())) < set(words)
