import json
import re
from dataclasses import replace

from prophecies.core.events import Event
from prophecies.core.rules import Audience
from prophecies.files import saving
from tests.made import FOUR, read


def test_a_file_for_one_seat_is_the_same_whatever_the_others_held():
    known = read(FOUR).record
    swapped = read(FOUR.replace("Y4 Y9,Y11 Y6", "Y11 Y6,Y4 Y9")).record
    with_line = swapped.with_line(((5, 0),), (*swapped.events[:5], Event(2, "B4")))
    for viewer in (0, Audience.PUBLIC):
        assert saving.written(known, ".html", viewer) == saving.written(with_line, ".html", viewer)
    assert saving.written(known, ".html") != saving.written(swapped, ".html")
    assert b"Side line, South: Blue 4" in saving.written(with_line, ".html")


def test_a_game_that_has_not_begun_is_exported():
    assert b"Before the deal" in saving.written(replace(read(FOUR).record, events=()), ".html")


def test_a_button_that_many_frames_show_is_stored_once():
    page = saving.written(read(FOUR).record, ".html").decode()
    pieces = json.loads(re.search('id="game">(.*?)</script>', page)[1])["pieces"]
    with_buttons = [piece for piece in pieces if "<button" in piece]
    assert with_buttons and all(piece.rindex("<button") == 0 for piece in with_buttons)
    assert sum('data-key="Home"' in piece for piece in pieces) == 1
