"""The commands that serve, and their lasting addresses."""

import socket
from contextlib import suppress
from urllib.parse import urlsplit

from tests.classroom.phone import ClassServer, Phone, request
from tests.driver import Driver
from tests.harness import Server, until
from tests.released.common import HIGHEST, write

GAMES = {"seven": "Future", "biblical": "Fulfillment", "adventure": "Artifact"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def answer(port, path):
    """JupyterLab prints its address a moment before it listens."""
    with suppress(ConnectionRefusedError):
        return request(port, path).text
    return None


def test_serve(home, tmp_path, browser):
    port, bot = free_port(), write(tmp_path / "highest.py", HIGHEST)
    flags = ("--port", port, "--no-browser", "--bot", str(bot))
    with Server("serve", *flags, home=home) as server:
        assert server.url == f"http://127.0.0.1:{port}/"
        documents = {f"/rules?kind={kind}": words for kind, words in GAMES.items()}
        documents |= {"/": "Seven Prophecies", "/rules": "Future", "/sheet": "Future"}
        for path, words in documents.items():
            response = request(port, path, cookie=server.cookie)
            assert (response.status, words in response.text) == (200, True)
        page = browser.new_page()
        for path, words in (
            ("learn", "The future is face up"),
            ("play", "highest.py"),
            ("replay?kind=biblical", "biblical-close-race"),
        ):
            page.goto(server.at(path), timeout=120_000)
            until(lambda words=words: words in page.locator("body").inner_html(), 120)
        page.close()


def test_every_page_takes_a_kind():
    for section in ("learn", "play", "replay"):
        assert len({Driver(f"{section}?kind={kind}").text for kind in GAMES}) == 3
        assert Driver(section).text == Driver(f"{section}?kind=seven").text


def test_lab_copies_the_notebooks_and_overwrites_nothing(home, tmp_path):
    mine, port = write(tmp_path / "mine" / "lab.ipynb", "{}"), free_port()
    with Server("lab", str(mine.parent), "--port", port, "--no-browser", home=home) as server:
        listed = until(lambda: answer(port, f"/api/contents?{urlsplit(server.url).query}"))
    assert all(f"{name}.ipynb" in listed for name in ("lab", "play", "replay", "tutorial"))
    assert mine.read_text() == "{}"
    with Server("lab", "--port", free_port(), "--no-browser", home=home, cwd=tmp_path):
        assert "cells" in (tmp_path / "prophecies-notebooks" / "lab.ipynb").read_text("utf-8")


def test_classroom(home, tmp_path):
    data, port = tmp_path / "7b.sqlite", free_port()
    flags = ("--data", str(data), "--max-pupils", "1", "--bot-pause", "0")
    with ClassServer(home, *flags, port=port, every=True) as server:
        assert server.url.startswith(f"http://127.0.0.1:{port}/teach?key=")
        phone = Phone.join(server, "North")
        assert "You are in" in phone.text
        phone.close()
        assert "class is full" in request(port, "/", {"code": server.code, "name": "East"}).text
        teacher = request(port, f"/teach?key={server.key}").getheader("Set-Cookie").split(";")[0]
        assert request(port, "/projector", cookie=teacher).status == 200
        assert request(port, "/projector").status == request(port, "/teach").status == 403
    assert data.exists() and not (home / "classroom.sqlite").exists()


def test_the_path_of_a_classs_url_is_its_prefix(home):
    with ClassServer(home, "--url", "https://games.school.example/7b/", every=True) as server:
        assert "https://games.school.example/7b/" in server.log.read_text()
        joined = request(server.port, "/7b/", {"code": server.code, "name": "North"})
        cookie = joined.getheader("Set-Cookie").partition(";")[0]
        assert request(server.port, "/7b/class", cookie=cookie).status == 200
        assert request(server.port, f"/7b/teach?key={server.key}").status == 302
    assert (home / "classroom.sqlite").exists()
