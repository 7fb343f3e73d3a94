"""The table, its narration, its pictures and its charts follow the viewer's language."""

import html
import json
import re
from itertools import pairwise

import pytest
import vl_convert
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies.core.languages import speaking
from prophecies.core.rules import Audience
from prophecies.drawing import svg
from prophecies.drawing.altair_base import CLASS_CHARTS
from prophecies.drawing.chart_words import WORDLESS, for_the_browser, worded
from prophecies.drawing.html import h
from prophecies.games.seven.board import charts, progress
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.kit import KIT
from prophecies.kit.board import Scene
from tests import made_up
from tests.driver import Driver
from tests.games.seven.test_house_rules import played

NAMES = ["North", "East", "South", "West"]


@pytest.fixture
def in_made_up():
    with made_up.offered(), speaking(made_up.CODE):
        yield


def all_that_shows(rules, before, after, viewer):
    board, view = KIT.board, rules.view(after, viewer)
    scene = Scene(NAMES, bool(rules.moves(view)), bots=[1])
    recap = board.recap(view, NAMES)
    said = [board.moment(view).label, board.prompt(view, scene), recap and recap.resume]
    said += board.news(rules.view(before, viewer), view, NAMES)
    drawn = [board.draw(view, scene), board.picture(view, scene), recap.drawn() if recap else ""]
    for control in board.controls.values():
        drawn += [control.draw(view, scene), control.picture(view, scene)]
    return "".join([*drawn, *(h("p", words) for words in said)])


def test_no_word_of_a_game_is_left_in_english_or_kept_for_another_viewer():
    _, rules, states = played(rounds=1, target=3)
    for n, (before, after) in enumerate(pairwise(states)):
        moment = rules, before, after, (0, 0, Audience.ALL, Audience.PUBLIC)[n % 4]
        english = all_that_shows(*moment)
        with made_up.offered(), speaking(made_up.CODE):
            assert made_up.plain_words(all_that_shows(*moment), NAMES) == []
        assert all_that_shows(*moment) == english


@pytest.mark.parametrize("move", ["7 7 0 0", "G1", "B11", "R5"])
def test_a_refusal_is_translated_for_a_page_and_english_for_python(in_made_up, move):
    game = prophecies.setup(
        hands={"East": "R7 G1", "West": "B11 R5"}, future="R", lead=0, cards="R2"
    )
    with pytest.raises(prophecies.IllegalMove) as refused:
        game.play(move)
    assert made_up.plain_words(str(refused.value))
    assert not made_up.plain_words(str(refused.value.words))


def test_offered_names_follow_the_language_and_typed_ones_stay():
    def names():
        return re.findall(r'<input[^>]* value="([^"]*)"', you.frame["html"])

    you = Driver("play?new=1").click("set_count", 3, name0="North", name1="Ada", name2="South")
    north, south = map(made_up.made_up, ("North", "South"))
    with made_up.offered():
        you.screen._session.language = made_up.CODE
        you.click("set_count", 3)
        assert names() == [north, "Ada", south]
        you.click("start", name0=north, name1="Ada", name2="")
    assert you.act("speak", "en").page.names == (north, "Ada", south)


def cached_spec(chart):
    with speaking(WORDLESS):
        made = chart()
    return made.to_dict(validate=False)


def test_every_title_and_tooltip_of_a_cached_chart_is_filled_in(in_made_up):
    def shown(part):
        if isinstance(part, dict):
            yield from (each.get("title", each["field"]) for each in part.get("tooltip", ()))
            yield part.get("title") or ""
        for inner in part.values() if isinstance(part, dict) else part:
            if isinstance(inner, dict | list):
                yield from shown(inner)

    offered = json.loads(for_the_browser())["words"]
    for chart in {**charts.CHARTS, **CLASS_CHARTS}.values():
        spec = cached_spec(chart)
        assert set(re.findall("«(.*?)»", str(spec))) <= offered.keys()
        assert made_up.plain_words("<br>".join(shown(worded(spec)["layer"]))) == []


def test_a_chart_says_places_and_shares_in_german_and_its_rows_stay_english():
    _, rules, states = played(rounds=1)
    with speaking("de"):
        rows = progress.bid_accuracy([(NAMES, rules.view(states[-1], Audience.PUBLIC))])
        spec = worded(cached_spec(charts.bid_accuracy)) | {"datasets": {"rows": rows}}
    texts = re.findall(r">([^<]+)</text>", html.unescape(vl_convert.vegalite_to_svg(spec)))
    assert rows[0]["place"] == "1st" and "1." in texts and "1st" not in texts
    assert any(re.fullmatch(r"\d+\s%", text) for text in texts)


def test_a_notebooks_chart_follows_the_notebooks_language(monkeypatch):
    game = prophecies.sample("joint-finish")
    english = game.chart("bids").to_dict()
    monkeypatch.setenv("PROPHECIES_LANGUAGE", "de")
    chart = game.chart("bids")
    german = chart.to_dict()
    assert [spec["config"]["locale"]["number"]["decimal"] for spec in (english, german)] == [
        ".",
        ",",
    ]
    assert german["data"] == english["data"]
    assert ">1.</text>" in vl_convert.vegalite_to_svg((chart | game.chart()).to_dict())


@given(
    st.lists(st.sampled_from(["予言", "。キ", "、色", "「赤」", "10位", "Ansage ", "ラー"])),
    st.integers(6, 20),
)
def test_japanese_is_wrapped_between_letters_but_not_before_a_stop(parts, ems):
    text = "手" + "".join(parts).replace(" 。", "。").replace(" 、", "、")
    lines = svg.wrapped(text, 10, ems * 10)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert sum(line.count("Ansage") for line in lines) == text.count("Ansage")
    for line in lines:
        assert svg.width_of(line, 10) <= ems * 10 + 1e-6
        assert line[0] not in "。、」ー位" and line[-1] != "「"


def test_only_japanese_lines_name_japanese_fonts():
    picture = svg.note("七つの予言", ["Seven Prophecies"])
    assert re.findall(r"Noto Sans CJK JP[^>]*><text[^>]*>([^<]*)", picture) == ["七つの予言"]


def test_a_bid_too_long_for_its_seat_in_a_picture_keeps_all_its_numbers():
    game = prophecies.setup(NAMES, bids=["2 1 1 3", "7 0 0 0"] * 2, seed=1)
    with speaking("de"):
        picture = KIT.board.picture(game.view(0), Scene(NAMES, False))
        assert "2 1 1 3" in picture and str(Bid((7, 0, 0, 0)).said) in picture
