"""A club night: the friends' and the host's pages over one database, and the real server."""

import time

import pytest

import prophecies
from prophecies import PropheciesError, catalog
from prophecies.cli import main
from prophecies.core.rules import Audience, Over
from prophecies.live.model import club
from prophecies.live.model.dealer import RECAP_SECONDS
from prophecies.live.pages.club.friend import FriendPage
from prophecies.live.pages.club.host import HostPage
from prophecies.tables.runner import Runner
from tests.classroom.phone import ClassServer, Phone, request
from tests.classroom.test_pages import Class
from tests.classroom.test_server import assert_only_own_view, play
from tests.classroom.test_spoilers import cards_in
from tests.driver import WORKERS, Driver
from tests.harness import until
from tests.shelf import saved_games

NAMES = ["North", "East", "South"]


class Club(Class):
    def __init__(self, home, names=NAMES):
        super().__init__(home, names)
        club.begin(self.room)

    def phone(self, number):
        self.room.refresh()
        return Driver(FriendPage(self.room, number, WORKERS))

    def wall(self):
        self.room.refresh()
        return Driver(HostPage(self.room, "http://club:8909/", list))

    def table_for_two(self, game="seven"):
        opener = self.phone(1).click("open_table", game).act("seats", 3)
        for option in catalog.kit_for(game).engine.options:
            opener.click("rule", f"{option.name} {min(option.choices)}")
        self.phone(2).click("join", 1)
        opener.act("tick").click("deal")
        return self.settle()[0]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_is_opened_played_saved_once_and_played_again(home, game):
    night = Club(home)
    table = night.table_for_two(game)
    assert table.names == ["North", "East", "Bot 3"]
    assert night.phone(3).click("visit", 1).offered() == []
    night.play_out()
    for _ in range(2):
        club.save_finished(night.room)
        night.room.store.set_stage(1, "dealt")  # as after a crash between the file and the store
        night.room.refresh()
    (saved,) = saved_games()
    assert prophecies.load(saved.path).finished
    wins = {row.name: (row.wins, row.games) for row in club.standings(night.room)}
    assert wins == {NAMES[seat]: (table.game.winners.count(seat), 1) for seat in (0, 1)}

    night.phone(2).click("rematch")
    assert "Waiting for a rematch: East" in Club(home, []).phone(1).text
    assert "The rematch waits for North" in night.phone(2).text
    with pytest.raises(PropheciesError, match="kept for North"):
        club.sit(night.room, 3, night.room.tables[2], 0)
    night.phone(1).click("rematch")
    _, again = night.settle()
    assert (again.names, again.head.options) == (table.names, table.head.options)
    assert again.stage == "dealt" and again.seed != table.seed
    assert "Table 2" in night.phone(3).click("visit", again.id).text  # who watched the first


@pytest.mark.parametrize("is_read", [True, False])
def test_a_battle_stays_until_its_player_goes_on_or_the_time_is_up(home, is_read):
    night = Club(home)
    table = night.table_for_two("adventure")
    runner = Runner(table.kit, table.game)
    night.play_out(until=lambda _: len(runner.readers(Audience.PUBLIC)) == 1)
    (seat,), steps = runner.readers(Audience.PUBLIC), table.game.steps
    table.changed_at = time.time() - RECAP_SECONDS + 5
    own, other = night.phone(seat + 1), night.phone(2 - seat)
    assert night.settle() and table.game.steps == steps
    assert not (own.offered() or other.offered() or other.offered("resume"))
    if is_read:
        own.click("resume", steps)
    else:
        table.changed_at -= 5
    assert night.settle() and table.game.steps > steps


def test_seats_rules_and_bots_are_chosen_by_those_who_sit(home):
    night = Club(home)
    north = night.phone(1)
    token = north.frame["token"]
    north.click("open_table", "seven").act("open_table", "seven", token)  # a double tap
    east = night.phone(2).click("join", 1)
    north.act("tick")
    east.click("sit", 3)
    assert "Someone was quicker" in north.act("sit", 3).notice
    north.act("bot", "1 random").click("seats", 3).click("rule", "target 3")
    (table,) = night.settle()
    assert [(p.pupil and p.pupil.name, p.bot) for p in table.places] == [
        ("North", ""),
        (None, "random"),
        ("East", ""),
    ]
    assert (table.head.options, table.game.steps) == ({"target": 3}, 0)
    north.click("leave_table")
    night.phone(2).click("leave_table")
    assert night.settle() == []


def test_a_game_goes_on_without_one_and_waits_without_all(home):
    night = Club(home)
    table = night.table_for_two()
    night.connect(2, False)
    night.phone(1).click("stand_in", 2)
    until(lambda: night.settle() and table.game.awaited == (0,))
    north = night.phone(1).click("confirm", "leave").click("leave_table")
    assert night.settle() and table.game.awaited == (0,)
    assert "Table 1" not in night.phone(3).text
    north.click("open_table", "seven").click("leave_table").click("visit", 1)
    assert not table.places[0].bot and north.offered()
    assert cards_in(north.sent) == set(map(str, table.game.look(0).hand))


@pytest.mark.parametrize("has_seen_it", [False, True])
def test_a_late_rematch_joins_the_others_and_the_standings_cost_no_seat(home, has_seen_it):
    night = Club(home)
    night.table_for_two()
    night.play_out()
    north = night.phone(1).click("standings", True)
    east = night.phone(2).click("rematch").click("standings", True)
    assert all("pp-standings" in phone.sent for phone in (north, east))
    again = night.settle()[1]
    assert again.people == {2: 1} and club.kept_seats(night.room, again)[0].id == 1
    east.click("deal")
    if has_seen_it:
        assert north.act("tick").offered("rematch") == []
        north.click("join_late", again.id)
    else:
        north.click("rematch")
    assert len(night.settle()) == 2 and again.people == {1: 0, 2: 1} and not again.places[0].bot


def test_a_rematch_says_so_when_the_others_have_left(home):
    night = Club(home)
    night.table_for_two()
    night.play_out()
    assert "left" not in night.phone(1).frame["html"].partition("pp-stage")[0]
    night.phone(2).click("leave_table")
    assert (
        "have left" in night.phone(1).text and "have left" in night.phone(1).click("rematch").text
    )


def test_every_screen_names_the_winners_whom_the_standings_count(home):
    night = Club(home)
    table = night.table_for_two()
    night.phone(2).click("confirm", "leave").click("leave_table")
    assert night.settle() and table.labels[1] != "East" and table.labels[1] in night.phone(1).text
    night.play_out()
    night.phone(2).click("visit", table.id)
    table.game.turn = Over((0, 1))
    assert {row.name: row.wins for row in club.standings(night.room)} == {"North": 1, "East": 0}
    assert f"Won by North and {table.labels[1]}" in night.wall().text and table.labels[1] != "East"
    assert table.record.names[:2] == ("North", "East")


def test_the_host_removes_and_evenings_end(home, monkeypatch):
    night = Club(home)
    table = night.table_for_two()
    assert not cards_in(night.wall().click("watch", 1).sent)
    night.wall().click("manage", True).click("confirm", "remove 2").click("remove", 2)
    assert table.places[1].bot and list(night.room.pupils) == [1, 3]
    assert len(Club(home, []).room.tables) == 1
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "Open a table" in Club(home, []).phone(1).text and night.settle() == []


def test_a_class_is_not_opened_as_a_club(home, capsys):
    Class(home, NAMES)
    assert main(["club", "--data", str(home / "classroom.sqlite")]) == 1
    assert "holds a class" in capsys.readouterr().err


def test_a_killed_club_goes_on_and_no_phone_is_sent_a_secret(home):
    flags = ("--bot-pause", "0", "--data", str(home / "classroom.sqlite"))
    with ClassServer(home, *flags, command="club") as first:
        north, watcher = Phone.join(first, "North"), Phone.join(first, "East")
        for action in (("open_table", "seven"), ("rule", "rounds 1"), ("deal", "")):
            north.act(*action)
        watcher.sees("Watch")
        watcher.act("visit", 1)
        play(north, until_over=False)
        for path, status in (("/teach", 404), ("/projector", 403), ("/api/kernels/0", 404)):
            assert request(first.port, path, cookie=north.cookie).status == status
        assert not request(first.port, "/host?key=guess").getheader("Set-Cookie")
        first.stop(kill=True)
    with ClassServer(home, *flags, command="club", port=first.port):
        back, watching = north.again(), watcher.again()
        play(back)
        watching.wait(lambda: watching.finished)
        until(saved_games)
    (table,) = Club(home, []).room.tables.values()
    assert_only_own_view("North", north.traffic + back.traffic, table, [table.seed, first.key])
    played = [event.move for event in table.record.events[5:]]
    watched = [raw for _, raw in watcher.traffic + watching.traffic if "Lobby" in raw]
    named = [cards_in(raw.partition('"game_css"')[0]) for raw in watched]
    assert named[-1] == set(played) and all(cards == set(played[: len(cards)]) for cards in named)
