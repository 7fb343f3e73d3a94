"""Copy a link, and opening one."""

import base64
import html
import random
import re
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies import bundled, catalog
from prophecies.core.errors import RecordError
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import Audience
from prophecies.files import formats, links
from prophecies.games.seven.engine.moves import Deal, parse_move
from prophecies.library.home import Home
from prophecies.pages.context import Context
from prophecies.pages.routes import open_page
from prophecies.records import storage
from prophecies.records.limits import MAX_BYTES, MAX_LINK
from prophecies.widgets.pages import Dashboard
from tests.driver import WORKERS, Driver
from tests.made import bot_game, stopped_anywhere

SITE = "https://school.example/games/"


def on_site(address, home=None):
    section, _, query = address.removeprefix(SITE).lstrip("#/").partition("?")
    context = Context(WORKERS, home=Home(home), site=SITE, writes_lessons=False)
    return Driver(Dashboard(context, open_page(context, section, dict(parse_qsl(query)))))


def copied(page):
    shown = page.click("copy_link").frame["html"]
    return html.unescape(re.search(r'value="([^"]*)"[^>]*data-copy', shown)[1])


def held(link):
    return links.unpacked(dict(parse_qsl(link.partition("?")[2]))["link"])


def as_link(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_only_a_site_offers_links_and_a_site_writes_no_lessons():
    for address in ("replay?sample=joint-finish", "play?new=1"):
        served, site = Driver(address), on_site(address)
        if "new" in address:
            served, site = served.click("start"), site.click("start")
        assert not served.offered("copy_link") and site.offered("copy_link")
    assert not on_site("replay?sample=joint-finish").offered("ask_this")


@pytest.mark.parametrize("name", ["joint-finish", "biblical-close-race", "adventure-final-battle"])
def test_a_link_holds_the_game_and_its_place_and_is_saved_only_by_a_note(name, tmp_path):
    record = replace(bundled.sample_records()[name], id="ours")
    page = on_site("replay").upload("upload", {"game.json": storage.dumps(record)})
    link = copied(page.act("seek", 9))
    friend = on_site(link, home := tmp_path / "friend")
    assert (friend.page.study.record, friend.page.study.step) == (record, 9)
    again = on_site(friend.act("seek", 11).frame["address"], home)
    assert (again.page.study.record, again.page.study.step) == (record, 11)
    assert not list(home.rglob("*.json"))
    again.click("edit").click("comment", comment="Bold.")
    assert "link=" not in again.frame["address"]
    assert on_site(again.frame["address"], home).page.study.record.all_notes[11].comment == "Bold."
    assert "data-copy" not in page.act("seek", 10).frame["html"]


@settings(max_examples=25)
@given(stopped_anywhere, st.sampled_from([0, 2, Audience.PUBLIC]))
def test_a_seats_link_names_just_the_cards_and_bids_that_the_seat_saw(record, viewer):
    rules = catalog.rules_for(record)
    seen = storage.loads(
        links.unpacked(links.packed(links.seen_by(record, viewer, len(record.events)))).decode()
    )
    true, told = (rules.view(states_along(rules, r.events)[-1], viewer) for r in (record, seen))
    assert (told.rounds, told.hands, told.sealed) == (true.rounds, true.hands, true.sealed)
    deals = [move for event in seen.events if isinstance(move := parse_move(event.move), Deal)]
    for deal, played in zip(deals, true.rounds, strict=True):
        for seat in {*range(true.players)} - {viewer}:
            assert set(filter(None, deal.hands[seat])) == set(played.played(seat))
    if true.rounds:
        bids = len(true.bids or true.sealed)
        cards = sum(len(true.round.played(seat)) for seat in range(true.players))
        assert seen.events[-1 - bids - cards].move == str(deals[-1])


@pytest.mark.parametrize("name", ["biblical-close-race", "adventure-first-artifact"])
def test_in_the_other_games_a_seats_link_is_its_concealed_game(name):
    page = on_site(f"replay?sample={name}&step=30&as=1")
    record, rules = page.page.study.record, page.page.study.rules
    friend = on_site(copied(page)).page.study
    assert friend.viewer == 1 and friend.step == friend.line.last
    expected = page.page.kit.engine.conceal(rules, record.events[:30], 1)
    assert [event.move for event in friend.record.events] == [event.move for event in expected]
    assert [event.move for event in expected] != [event.move for event in record.events[:30]]


def test_a_seats_link_has_no_title_id_note_side_line_or_later_move():
    plain = bot_game()
    noted = replace(plain, title="East holds Red 11", id="read-0123", date="2001")
    line = plain.events[8:12]
    noted = noted.with_notes(
        [
            Notes("Secret.", lines=(line,) * (n == 8), annotations={"x": "Secret."})
            for n in range(len(plain.events) + 1)
        ]
    )
    page = on_site("replay").upload("upload", {"game.json": storage.dumps(noted)})
    page.act("seek", 8).click("side_line", 0).act("watch_as", str(line[0].seat)).act("seek", 12)
    assert page.page.study.branches
    expected = links.seen_by(replace(plain, events=plain.events[:8]), line[0].seat, 8)
    assert held(copied(page)) == storage.dumps(expected)
    assert not expected.id and not expected.title


def test_a_players_link_holds_their_own_hand_alone():
    page = on_site("play?new=1").click("start").wait()
    (deal,) = formats.read(held(copied(page))).record.events  # the bots' bids are still sealed
    assert [any(hand) for hand in parse_move(deal.move).hands] == [True, False, False, False]


GOOD = links.packed(bot_game())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (GOOD[:-3], "cut short"),
        (GOOD[:40] + GOOD[41:], "damaged"),
        ("é", "damaged"),
        ("A" * (MAX_LINK + 1), "limit"),
        (as_link(b" " * (8 * MAX_BYTES)), "limit"),
        (as_link(b"[" * 100_000), "The link: "),
        (as_link(storage.dumps(bot_game()).replace(b'"seven"', b'"<b>go"')), "<b>go"),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_with_the_reason(text, why, home):
    page = on_site(f"replay?link={text}")
    assert why in page.notice and page.frame["address"] == "/replay"
    assert not list(home.rglob("*.json"))


@given(st.integers(0, len(GOOD) - 3), st.text("aZ0-_%=é", max_size=2))
def test_a_changed_link_is_refused_or_is_the_same_game(at, put):
    try:
        data = links.unpacked(GOOD[:at] + put + GOOD[at + 1 :])
    except RecordError:
        return
    assert data == links.unpacked(GOOD)


def test_a_game_too_long_for_a_link_is_refused():
    noise = random.Random(0).randbytes(MAX_LINK).hex()
    with pytest.raises(RecordError, match="limit"):
        links.packed(replace(bot_game(), notes=Notes(noise)))
