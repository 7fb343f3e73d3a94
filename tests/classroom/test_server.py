"""The real server, as a process, with real websockets."""

import re
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from prophecies import cli
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from tests.classroom.phone import ClassServer, Phone, request
from tests.harness import until


def table_of(home):
    return next(iter(Room(Store(home / "classroom.sqlite")).tables.values()))


def play(phone, until_over=True):
    while phone.wait(lambda: phone.due() or phone.finished) and not phone.finished:
        for action in phone.due():
            phone.act(*action)
        if not until_over:
            return


def test_a_killed_server_loses_nothing_and_no_phone_is_ever_sent_a_secret(home):
    with ClassServer(home, "--bot-pause", "0") as first:
        phones = [Phone.join(first, name) for name in ("North", "East", "South")]
        first.teacher().click("tab", "tables").click("seat")
        with ThreadPoolExecutor() as pool:  # the bids race
            list(pool.map(lambda phone: play(phone, until_over=False), phones))
        mover = until(lambda: next((phone for phone in phones if phone.due()), None))
        ((_, card),), token = mover.due(), mover.frame["token"]
        second_tab = mover.again()
        mover.act("pick", card)
        second_tab.send("pick", card, token)  # the same click again
        second_tab.wait(lambda: second_tab.frame["answered"])
        assert second_tab.frame["notice"] == ""
        first.stop(kill=True)
    moves = [event.move for event in table_of(home).record.events]
    assert moves.count("2 2 3 0") >= 3 and moves.count(card) == 1
    with ClassServer(home, "--bot-pause", "0", port=first.port) as second:
        assert (second.code, second.key) == (first.code, first.key)
        back = [phone.again() for phone in phones]
        with ThreadPoolExecutor() as pool:
            list(pool.map(play, back))
    table = table_of(home)
    assert table.game.finished
    assert [event.move for event in table.record.events][: len(moves)] == moves
    secrets = [table.seed, first.key, *(p.cookie[-20:] for p in phones)]
    for before, after in zip(phones, back, strict=True):
        assert_only_own_view(before.name, before.traffic + after.traffic, table, secrets)


def assert_only_own_view(name, traffic, table, secrets):
    """Each message names only cards that the seat could see at one moment, and no sealed bid."""
    seat = table.names.index(name)
    sights = []
    for step in range(table.game.steps + 1):
        view = table.game.look(seat, step)
        sights.append({*view.hand, *(c for s in range(4) for c in view.round.played(s))})
    sights = [set(map(str, cards)) for cards in sights]
    cards, cubes = set(), set()
    for _, raw in traffic:
        raw = re.sub(r'"game_css": ".*|sv-fan.*?</div>', "", raw)  # the lobby's fan is decoration
        spelled = {suit[0] + n for suit, n in re.findall(r"(Red|Yellow|Green|Blue) (\d+)", raw)}
        named = spelled | set(re.findall(r"(?<![A-Za-z])[RYGB]\d+\b", raw))
        assert min((named - seen for seen in sights), key=len) == set(), raw
        cards |= named
        assert not any(secret in raw for secret in secrets)
        if "bidding\\u2026" in raw:
            cubes.update(re.findall(r'data-fly=\\"c(\d)', raw))
            assert not re.search(r'"bid": [1-7]|bids are shown', raw)
    # The seat's own are found, so the patterns above would find another's.
    assert cubes == {str(seat)} and sights[1] <= cards


def test_nobody_gets_in_where_they_do_not_belong(home):
    with ClassServer(home, "--max-pupils", "2") as server:
        port, code = server.port, server.code
        assert "--lan" in server.log.read_text()
        listening = [
            c.laddr.ip
            for c in psutil.Process(server.process.pid).net_connections()
            if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        pupil = Phone.join(server, "<img src=x>")
        assert "<img" not in pupil.frame["html"] and "<img src=x>" in pupil.text

        for path in ("/teach", "/teach?key=guess", "/teach?key=", "/projector"):
            assert request(port, path, cookie=pupil.cookie).status == 403
        for path in ("/voila/files/app.py", "/api/kernels/0", "/files/guess", "/play"):
            assert request(port, path, cookie=pupil.cookie).status == 404
        guess = f"{pupil.cookie.partition('=')[0]}=guess"
        assert request(port, "/class", cookie=guess).status == 302
        for path, cookie in (
            ("class/socket", guess),
            ("projector/socket", pupil.cookie),
            ("teach/socket", pupil.cookie),
        ):
            with (
                connect(
                    f"ws://127.0.0.1:{port}/{path}",
                    additional_headers={"Cookie": cookie},
                    proxy=None,
                ) as socket,
                pytest.raises(ConnectionClosed),
            ):
                socket.recv(30)
        teacher = server.teacher()
        with pytest.raises(InvalidStatus):  # another site's page, in the teacher's browser
            connect(
                f"ws://127.0.0.1:{port}/teach/socket",
                additional_headers={"Cookie": teacher.cookie, "Origin": "http://other.example"},
                proxy=None,
            )
        for action in (("go", "replay?sample=joint-finish"), ("erase", ""), ("download", "")):
            pupil.act(*action)
            assert "You are in" in pupil.text

        assert "taken" in request(port, "/", {"code": code, "name": "<IMG src=x>"}).text
        assert "visible" in request(port, "/", {"code": code, "name": "\u200b"}).text
        Phone.join(server, "Second")
        full = request(port, "/", {"code": code.lower(), "name": "Third"})
        assert (full.status, "class is full" in full.text) == (503, True)
        guesses = [request(port, "/", {"code": "WRONG", "name": "x"}).status for _ in range(40)]
        assert guesses == [403] * 40
        assert "taken" in request(port, "/", {"code": code, "name": "Second"}).text

        tabs = [pupil.again() for _ in range(3)]
        pupil.wait(lambda: pupil.closed)
        teacher.click("confirm", "remove 1").click("remove", 1)
        tabs[-1].wait(lambda: tabs[-1].closed)
        assert request(port, "/class", cookie=pupil.cookie).status == 302

        entered = request(port, f"/teach?key={server.key}")
        assert (entered.getheader("Location"), "HttpOnly" in entered.getheader("Set-Cookie")) == (
            "./teach",
            True,
        )
        assert server.kernels() == []


def test_two_classes_share_a_browser_and_no_file(home, capsys):
    with ClassServer(home / "a") as first, ClassServer(home / "b") as second:
        jar = {}
        for server in (first, second):
            for reply in (
                request(server.port, "/", {"code": server.code, "name": "North"}),
                request(server.port, f"/teach?key={server.key}"),
            ):
                name, _, value = reply.getheader("Set-Cookie").partition(";")[0].partition("=")
                jar[name] = value
        cookie = "; ".join(f"{name}={value}" for name, value in jar.items())
        for server in (first, second):
            for path in ("/class", "/projector"):
                assert request(server.port, path, cookie=cookie).status == 200
        taken = str(home / "a" / "classroom.sqlite")
        assert cli.main(["classroom", "--data", taken, "--port", "0", "--no-browser"]) == 1
        assert "in use by another server" in capsys.readouterr().err
        assert request(first.port, "/charts/os.json").status == 404
