"""The form before a game: a teacher's own deck, and playing again."""

import re
from dataclasses import replace

from prophecies import catalog
from prophecies.records.record import Player
from tests.driver import Driver
from tests.made import FIXTURES, bot_game
from tests.shelf import saved_games, stored

PAIRS = (FIXTURES / "biblical/own-pairs.csv").read_text("utf-8")
FOUR_PAIRS = "\n".join(PAIRS.splitlines()[::2])


def with_deck(data):
    return Driver("play?kind=biblical&new=1").upload("use_cards", {"own.csv": data})


def newest():
    return saved_games()[0].stored().record


def again(record):
    saved = stored(record)
    Driver(f"play?new=1&like={saved.key}").reloaded().click("start")
    return newest()


def test_a_target_beyond_the_deck_is_refused_and_blank_verses_are_named():
    page = with_deck(FOUR_PAIRS.encode())
    assert "The verse is blank" in page.text and "Joel 2:32" in page.text
    assert "4 pairs, so nobody can reach 6" in page.click("start", **{"option:target": "6"}).notice
    assert saved_games() == []
    page.click("built_in_cards").click("start")
    assert (newest().options, len(newest().content["pairs"])) == ({"target": 6}, 45)


def test_a_target_that_was_left_alone_suits_the_deck_and_a_chosen_one_stays():
    usual = re.search(
        'value="([^"]*)" selected[^>]*>4<', Driver("play?kind=biblical&new=1").frame["html"]
    )
    for chosen, target in ((usual[1], 2), ("3", 3)):
        with_deck(FOUR_PAIRS.encode()).click("start", **{"option:target": chosen})
        assert newest().options == {"target": target}


def test_a_deck_in_a_doubtful_encoding_is_asked_about():
    page = with_deck(PAIRS.replace("Isaiah,", "Исаия,").encode("cp1251"))
    assert "Исаия Cyrillic" in page.text and "--encoding" not in page.text
    assert "Choose the spelling" in page.click("start").notice
    page.click("encoding", "cp1251").click("start")
    assert newest().content["pairs"][0]["prophet"] == "Исаия"


def test_playing_again_keeps_the_seats_the_settings_and_the_deck():
    with_deck(PAIRS.encode()).click("set_count", 2).click(
        "start", name0="Up", who0="random", name1="Down", who1="person", **{"option:target": "2"}
    )
    first = newest()
    second = again(first)
    assert len(saved_games()) == 3
    assert (second.players, second.options) == (first.players, {"target": 2})
    assert second.content == first.content != catalog.kit_for("biblical").engine.content()


def test_playing_again_keeps_house_rules_and_replaces_a_bot_file_that_is_gone():
    players = (Player("Up"), Player("Left", "mine.py"), Player("Right", "expert"))
    record = again(replace(bot_game(3), players=players, options={"target": 9, "open_hands": 1}))
    assert [player.bot for player in record.players] == ["", "easy", "expert"]
    assert record.options == {"target": 9, "open_hands": 1}
