import re
from random import Random

import pytest

import prophecies
from prophecies import RecordError, catalog, lab
from prophecies.api.game import Game
from prophecies.core.rules import Audience
from prophecies.files import formats
from prophecies.pages.documents import rules_page
from prophecies.records.record import bare
from tests.driver import Driver
from tests.made import bot_game
from tests.shelf import stored

BID = ["cube:1", "cube:1", "cube:2", "cube:2", "cube:3", "cube:3", "cube:3", "seal"]


def start(**fields):
    return Driver("play?new=1").click("start", **fields).wait()


def cards_sent(page):
    spelled = re.findall(r"(Red|Yellow|Green|Blue) (\d+)", page.sent)
    return {
        *re.findall(r"(?<![A-Za-z])[RYGB]\d+\b", page.sent),
        *(suit[0] + number for suit, number in spelled),
    }


def assert_nothing_hidden_is_sent(page, seat):
    hands = page.page.table.look(Audience.ALL).hands
    hidden = {str(card) for other, hand in hands.items() if other != seat for card in hand}
    assert not hidden & cards_sent(page)


def step(page):
    """Do whatever the page waits for."""
    for action in ("resume", "uncover"):
        if offered := page.offered(action):
            return page.click(action, offered[0]).wait()
    view = page.page.table.look(page.page.viewer)
    return page.pick(*(BID if view.bidding else [view.legal[0]])).wait()


@pytest.mark.parametrize(
    "fields", [{}, {"who1": "person", "who2": "person"}], ids=["alone", "shared"]
)
def test_a_whole_game_sends_only_what_the_holder_may_see(fields):
    page = start(**fields)
    while not page.page.table.finished:
        assert_nothing_hidden_is_sent(page, page.page.viewer)
        step(page)
    assert "the game ends" in page.text.lower()
    assert not re.search(
        r"\+\d\w", re.sub("<[^>]*>", "", page.frame["html"].partition("sv-final")[2])
    )
    name, content = page.click("download").downloads[0]
    assert Game(formats.read(content).require_no_slips(name)).finished
    assert "Won by" in Driver("replay").text
    assert "New game" in Driver("play").text


def test_the_cover_hides_a_sealed_bid_and_returns_after_a_reload():
    page = start(who1="person")
    assert "Pass the device to North" in page.text and not cards_sent(page)
    page.click("uncover", 0).pick(*BID)
    assert "Pass the device to East" in page.text
    assert "no cubes shown" in page.click("uncover", 1).sent and "North 2 cubes" not in page.sent
    assert not cards_sent(page.reloaded())


def test_an_illegal_card_or_a_short_bid_says_why():
    page = start()
    assert "Place 6 more" in page.pick("cube:1", "seal").notice
    assert "Cards come later" in page.pick(page.page.table.look(0).hand[0]).notice
    page.pick("uncube:1", *BID).wait()
    while len((view := page.page.table.look(0)).legal) in (0, len(view.hand)):
        page = start() if page.page.table.finished else step(page)
    steps = page.page.table.steps
    assert "must play it" in page.pick(next(c for c in view.hand if c not in view.legal)).notice
    assert page.page.table.steps == steps


def test_a_second_click_on_an_old_frame_is_dropped():
    page = step(start())
    token, card = page.frame["token"], page.page.table.look(0).legal[0]
    page.pick(card).wait()
    steps = page.page.table.steps
    page.act("pick", page.page.table.look(0).legal[0], token=token)
    assert (page.page.table.steps, page.notice) == (steps, "")


def test_take_back_returns_to_before_my_move_and_is_saved():
    page = step(start())
    before = page.page.table.record
    step(page).click("take_back")
    assert page.page.table.record == before == page.reloaded().page.table.record
    assert Driver("play").page.table.record == before


def test_a_game_under_way_is_downloaded_and_replayed_without_hidden_cards():
    page = step(step(start()))
    _, content = page.click("download").downloads[0]
    hands = Game(formats.read(content).require_no_slips("download")).position().view.hands
    assert all(hands[0]) and not any(card for seat in (1, 2, 3) for card in hands[seat])
    moves = page.page.table.record.events
    replay = page.reloaded().click("replay").act("seek", 999)
    assert "Unknown card" in replay.sent
    replay.click("edit").click("comment", comment="Hm")
    assert bare(page.page.saved.stored().record.events) == moves


def test_two_tabs_cannot_undo_each_others_moves():
    first = start()
    second = first.reloaded()
    step(first)
    assert "another tab" in second.pick(*BID).notice
    assert second.page.table.record == first.page.table.record


def test_a_move_that_cannot_be_saved_is_not_made(monkeypatch):
    def refuse(path, data):
        raise RecordError("The disk is full.")

    page = start()
    steps = page.page.table.steps
    monkeypatch.setattr("prophecies.library.saved.write_bytes", refuse)
    assert page.pick(*BID).notice == "The disk is full."
    assert page.page.table.steps == steps


def test_a_fault_of_ours_shows_on_the_page():
    page = start()
    page.page.tick = lambda number: 1 / 0
    page.screen._receive(None, {"name": "tick", "token": page.frame["token"]}, [])
    assert "Something went wrong" in page.notice


@pytest.mark.parametrize("name", ["../../secret.json", "played-absent.json"])
def test_an_address_that_leads_nowhere_says_so(name):
    assert "no saved game" in Driver(f"play?game={name}").notice


def test_a_bot_file_takes_a_seat_and_its_fault_is_told(tmp_path):
    path = tmp_path / "easy.py"
    path.write_text(
        "def bid(view):\n    return (7, 0, 0, 0)\n\ndef play(view):\n    return 1 / 0\n"
    )
    page = Driver(prophecies.play(bots=[path])).click("start", who1="easy.py").wait().pick(*BID)
    assert page.page.table.look(0).bids[1] == (7, 0, 0, 0)
    while "Line 5" not in page.notice:
        tick = page.frame["tick"]
        page.act("tick", tick[1]) if tick else page.pick(page.page.table.look(0).legal[0])
    assert "needs the bot" in page.reloaded().notice


def test_names_are_checked_and_kept_when_the_count_changes():
    page = Driver("play?new=1").click("set_count", 3, name0="east")
    assert "Two players are called" in page.click("start").notice
    assert page.click("start", name0="Centre").page.names == ("Centre", "East", "South")


def test_a_bot_from_a_cell_is_offered_and_plays_on_in_a_given_game():
    mine = lab.make_bot("mine", bid=lambda view: (0, 0, 0, 7), play=lambda view: view.legal[0])
    page = Driver(prophecies.play(bots=[mine])).click("start", who1="mine (notebook)")
    assert page.wait().pick(*BID).page.table.look(0).bids[1] == (0, 0, 0, 7)
    game = prophecies.setup(lead=1, bots=dict.fromkeys([1, 2, 3], mine))
    page = Driver(prophecies.play(game)).pick(*BID).wait()
    assert len(game.view(0).table) == 3 and not page.notice


def test_the_coach_and_the_pace_last():
    page = Driver("play?new=1&kind=biblical").click("start")
    page.act("set_coach", "hints").act("set_pace", "fast").click("go", "rules").click("go", "play")
    for again in (page, Driver("play?kind=adventure").click("start")):
        assert "pace=fast&coach=hints" in again.frame["address"]
    assert "coach" not in page.act("set_coach", "off").reloaded().frame["address"]


def test_play_returns_to_the_unfinished_game_of_each_kind():
    pages = {kind: Driver(f"play?new=1&kind={kind}").click("start") for kind in catalog.GAMES}
    stored(bot_game())
    for kind, page in pages.items():
        assert Driver(f"play?kind={kind}").page.saved.key == page.page.saved.key
    assert Driver("play").page.kit.id == "adventure"


def test_the_rules_keep_their_game_in_their_links():
    links = re.findall(r'href="(/\w[^"]*)"', rules_page(catalog.kit_for("biblical")))
    assert len(links) == 5 and all(link.endswith("?kind=biblical") for link in links)


def test_play_again_seats_the_same_players():
    record = bot_game(3, names=("Centre", "South", "West"))
    saved = stored(record)
    page = Driver(f"play?game={saved.key}").click("play_again").reloaded()
    assert page.click("start").page.table.record.players == record.players


def test_a_hand_is_covered_again():
    page = start(who1="person").click("uncover", 0)
    assert cards_sent(page) and not cards_sent(page.click("cover"))
    assert "Only North may look" in page.text


@pytest.mark.parametrize("people", [(0, 1, 2), (0, 2)])
@pytest.mark.parametrize("kind", catalog.GAMES)
def test_the_device_is_passed_only_to_someone_else(kind, people):
    bots = {seat: "random" for seat in range(3) if seat not in people}
    game = prophecies.new_game(3, game=kind, bots=bots, seed=1)
    page, rng, last, passes = Driver(prophecies.play(game)).wait(), Random(0), None, 0
    for _ in range(40):
        if game.finished:
            break
        if seats := page.offered("uncover"):
            passes += "Pass the device" in page.text
            assert ("Pass the device" in page.text) == (int(seats[0]) != last)
            page.click("uncover", last := int(seats[0]))
        elif steps := page.offered("resume"):
            assert page.page.holder is None
            page.click("resume", steps[0])
        else:
            seat, before = page.page.viewer, game.steps
            assert seat in game.awaited
            page.pick(rng.choice(page.offered()))
            last = seat if game.steps > before else last
        page.wait()
    assert passes


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_people_take_a_move_back_by_agreement(kind):
    page = Driver(f"play?new=1&kind={kind}").click("start", who1="person").wait()
    page.click("uncover", seat := page.offered("uncover")[0])
    before = page.page.table.record
    page.pick(*(BID if kind == "seven" else page.offered()[:1])).wait()
    after = page.page.table.record
    assert f"Take back {after.names[int(seat)]}’s last move?" in page.click("ask_all").text
    assert page.page.viewer is Audience.PUBLIC and not page.frame["tick"]
    assert page.click("play_on").page.table.record == after != before
    page.click("ask_all").click("take_back")
    assert page.page.viewer is Audience.PUBLIC
    assert page.page.table.record == before == page.reloaded().page.table.record
