"""Which address the QR code names. The adapters are made up, and only loopback is listened on."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import segno

from prophecies.live.model import network
from tests.classroom.phone import ClassServer, request
from tests.classroom.test_club import Club
from tests.classroom.test_pages import Class

REAL = "3C-A9-F4-10-20-30"
WINDOWS = {
    "Ethernet 2": ("198.51.100.9", "0A-00-27-00-00-0C"),  # VirtualBox
    "VMware Network Adapter VMnet8": ("198.51.100.10", REAL),
    "vEthernet (WSL)": ("198.51.100.11", REAL),
    "Local Area Connection* 10": ("203.0.113.1", REAL),  # a hotspot
    "Ethernet": ("203.0.113.20", REAL),
    "WLAN": ("192.0.2.7", REAL),
    "Ethernet 3": ("169.254.3.4", REAL),
    "Loopback Pseudo-Interface 1": ("127.0.0.1", ""),
    "Unplugged": ("192.0.2.99", REAL),
}
WITH_ADAPTERS = """
from prophecies.live.model import network
from prophecies.cli import main
from prophecies.live.server import app
network.adapters = lambda: {"192.0.2.7": "WLAN", "203.0.113.20": "Ethernet"}
app.bound = lambda host, *ports, bound=app.bound: bound("127.0.0.1", *ports)
main()
"""


@pytest.fixture
def plugged(monkeypatch):
    cards = dict(WINDOWS)

    def addresses():
        families = (socket.AF_INET, psutil.AF_LINK)
        return {
            name: [SimpleNamespace(family=f, address=a) for f, a in zip(families, own, strict=True)]
            for name, own in cards.items()
        }

    stats = {name: SimpleNamespace(isup=name != "Unplugged") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    return cards


def invites_to(screen, address):
    link = f"http://{address}/?code={screen.page.room.settings.code}"
    code = segno.make(link).svg_inline(omitsize=True, light="#fff", border=3)
    return code in screen.frame["html"] and address in screen.text.split()


def test_real_adapters_come_first_whatever_windows_calls_the_others(plugged):
    assert list(network.adapters().values()) == [
        "WLAN",
        "Ethernet",
        "Local Area Connection* 10",
        "Ethernet 2",
        "VMware Network Adapter VMnet8",
        "vEthernet (WSL)",
    ]


def test_the_teacher_chooses_and_the_choice_lasts_while_its_network_does(
    home, teacher_page, plugged
):
    server = Class(home, [])
    assert "Look for networks" not in teacher_page().text  # as with --url, or without --lan
    network.look_again(server.room)
    assert invites_to(teacher_page().act("choose_address", "192.0.2.99"), "192.0.2.7:8899")
    teacher_page().act("choose_address", "203.0.113.1")
    assert invites_to(teacher_page(), "203.0.113.1:8899")
    assert invites_to(server.wall(), "203.0.113.1:8899")
    assert "203.0.113.1:8899 · code" in server.wall().text
    teacher_page().click("tab", "results").click("confirm", "erase").click("erase")
    assert invites_to(server.wall(), "203.0.113.1:8899")
    del plugged["Local Area Connection* 10"]
    assert invites_to(teacher_page().click("look_again"), "192.0.2.7:8899")
    plugged.clear()
    assert "on no network" in teacher_page().click("look_again").text


def test_the_host_of_a_club_chooses_too(home, plugged):
    night = Club(home)
    network.look_again(night.room)
    night.wall().click("manage", True).act("choose_address", "203.0.113.20")
    assert invites_to(Club(home, []).wall(), "203.0.113.20:8909")


def test_the_server_names_the_chosen_address_and_answers_to_it(home, teacher_page, plugged):
    network.look_again(Class(home, []).room)
    teacher_page().act("choose_address", "203.0.113.20")
    with ClassServer(home, "--lan", program=(sys.executable, "-c", WITH_ADAPTERS)) as server:
        host = f"203.0.113.20:{server.port}"
        assert f"join at http://{host}/" in server.log.read_text()
        joined = request(server.port, "/", {"code": server.code, "name": "North"}, Host=host)
        assert joined.status == 303
        assert request(server.port, f"/teach?key={server.key}", Host=host).status == 302
