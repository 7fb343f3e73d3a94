"""Every game's SVG: well formed, self-contained, small, true, and silent about secrets."""

import re
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest
import vl_convert
from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies.core.events import states_along
from prophecies.core.rules import Audience
from prophecies.drawing import svg
from prophecies.games.seven.kit import KIT
from prophecies.kit.board import Scene
from tests.games.seven import test_house_rules
from tests.games.test_laws import OTHER_SECRETS, every_game, played, some

ODD_NAMES = ["</text><script>", "\x00\x0b&amp;\uffff", "W" * 40, "東京 שלום", '"\ud800']
NAMES = ["North", "East", "South", "West", "Centre"]
TAGS = {"svg", "title", "desc", "defs", "g", "use", "rect", "circle", "ellipse", "path", "text"}


def read(picture):
    """Check what holds for every picture, and return its texts and its shapes by id."""
    root = ElementTree.fromstring(picture.encode())
    assert root[0].tag.endswith("title") and root[0].text
    assert {element.tag.rpartition("}")[2] for element in root.iter()} <= TAGS
    shapes = {e.get("id"): ElementTree.tostring(e) for e in root.iter() if e.get("id")}
    for element in root.iter():
        assert not any(name == "class" or name.startswith("on") for name in element.attrib)
        assert not any("url(" in value for value in element.attrib.values())
        assert element.get("href") is None or element.get("href").removeprefix("#") in shapes
    return [e.text for e in root.iter() if e.tag.endswith("text")], shapes


def pictures(kit, view, scene):
    drawers = [kit.board.picture, *(control.picture for control in kit.board.controls.values())]
    return [draw(view, scene) for draw in drawers]


@every_game
def test_pictures_are_well_formed_and_can_share_a_page(game, players):
    kit, rules, _, states = played(game, players)
    in_page = {}
    for state in [*states[:3], *some(states[3:], 8)]:
        for viewer in (0, *Audience):
            view = rules.view(state, viewer)
            scene = Scene(ODD_NAMES[:players], active=bool(rules.moves(view)))
            for picture in pictures(kit, view, scene):
                for name, shape in read(picture)[1].items():
                    assert in_page.setdefault(name, shape) == shape
    assert vl_convert.svg_to_png(kit.board.picture(view, scene)).startswith(b"\x89PNG")


@every_game
def test_a_picture_shows_the_viewers_secrets_and_no_others(game, players):
    kit, rules, _, states = played(game, players)
    rng, scene, shown = Random(0), Scene(NAMES[:players]), 0

    def seen(state, viewer):
        return pictures(kit, rules.view(state, viewer), scene)

    for state in [*states[:8], *some(states[8:], 4)]:
        other = OTHER_SECRETS[game](state, 0, rng)
        for viewer in (0, Audience.PUBLIC):
            assert seen(other, viewer) == seen(state, viewer)
        shown += seen(other, 1)[0] != seen(state, 1)[0]
    assert shown


@every_game
def test_a_seats_picture_is_small(game, players):
    kit, rules, _, states = played(game, players)
    scene = Scene(NAMES[:players])
    sizes = [len(kit.board.picture(rules.view(s, 0), scene).encode()) for s in some(states, 30)]
    assert max(sizes) < (26_000 if game == "adventure" else 20_000)


@pytest.mark.parametrize("options", [{}, {"open_hands": 1, "target": 25}])
@pytest.mark.parametrize("players", [3, 4])
def test_the_table_has_each_card_that_the_view_holds_once(players, options):
    _, rules, states = test_house_rules.played(players, **options)
    for state in states[1::5]:
        view = rules.view(state, 0)
        picture = KIT.board.picture(view, Scene(NAMES[:players]))
        faces = "".join(re.findall(r'<g font-size="2[26]"[^>]*>(.*?)</g>', picture))
        before_seats = view.table or (view.tricks[-1] if view.tricks else ())
        cards = [card for trick in (*view.tricks, before_seats) for _, card in trick]
        cards += [card for hand in view.hands.values() for card in hand]
        assert sorted(map(int, re.findall(r">(\d+)<", faces))) == sorted(c.number for c in cards)
        bids = [text for text in read(picture)[0] if re.match(r"bid \d", text)]
        assert bids == [f"bid {bid.words}" for bid in view.bids or view.sealed.values()]


def test_unknown_cards_marks_and_picks_are_drawn():
    record, rules, states = test_house_rules.played()
    hidden = states_along(rules, KIT.engine.conceal(rules, record.events[:1], 0))[-1]
    scene = Scene(record.names)
    picture = KIT.board.picture(rules.view(hidden, Audience.ALL), scene)
    (back,) = (name for name, shape in read(picture)[1].items() if b">?<" in shape)
    assert picture.count(f'"#{back}"') == 30

    view = rules.view(states[1], 0)
    marks = {"seat:1": "<1>", str(view.hand[0]): "best"}
    assert {*marks.values()} <= {*read(KIT.board.picture(view, replace(scene, marks=marks)))[0]}
    placing = replace(scene, active=True, picks=("cube:1", "cube:3"))
    table, cubes, _ = pictures(KIT, view, placing)
    assert table.count("<use") == KIT.board.picture(view, scene).count("<use") + 2
    assert "5 cubes to place" in read(cubes)[0]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=()), max_size=300))
def test_any_words_make_a_note_and_are_wrapped_to_fit(words):
    read(svg.note("A note", [words]))
    lines = svg.wrapped(words, 14, 100)
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert all(svg.width_of(line, 14) < 100.01 for line in [*lines, svg.fitted(words, 14, 100)])
