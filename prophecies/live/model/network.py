"""The addresses at which phones might reach this computer, and the one that they are given."""

import re
import socket
from dataclasses import replace
from urllib.parse import urlsplit

import psutil

from prophecies.live.model.room import Room

_VIRTUAL_NAME = re.compile(
    r"^(br-|veth|virbr|lxc|lxd|u?tun|tap|wg|zt|ppp)"
    r"|vmware|vmnet|virtual|vbox|hyper-v|docker|vpn|tailscale|zerotier|wireguard|bluetooth",
    re.IGNORECASE,
)
# Windows calls VirtualBox's adapter "Ethernet 2", so only its maker's number gives it away.
_VIRTUAL_MAKERS = ("0a0027", "005056", "00155d", "001c42")  # then VMware, Hyper-V and Parallels
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)


def adapters() -> dict[str, str]:
    """Name this computer's network adapters by their IPv4 address, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        numbers = (re.sub("[:-]", "", e.address) for e in entries if e.family == psutil.AF_LINK)
        is_virtual = bool(_VIRTUAL_NAME.search(name)) or any(
            number.lower().startswith(_VIRTUAL_MAKERS) for number in numbers
        )
        for host in (entry.address for entry in entries if entry.family == socket.AF_INET):
            if name in up and not host.startswith(("127.", "169.254.")):
                # A computer is number 1 on a network of its own making, and seldom on a school's.
                doubts = (is_virtual, host.endswith(".1"), not _WIRELESS_NAME.search(name))
                found.append((doubts, host, name))
    return {host: name for _, host, name in sorted(found, key=lambda each: each[0])}


def look_again(room: Room) -> None:
    room.change(replace(room.settings, adapters=adapters()))


def chosen_host(room: Room) -> str:
    """The choice holds for as long as this computer has that address."""
    hosts = room.settings.adapters or {}
    return room.settings.host if room.settings.host in hosts else next(iter(hosts), "")


def keyed_link(address: str, key: str, page: str = "teach") -> str:
    """A browser never sends what follows a "#", so the key reaches no proxy's log."""
    return f"{address}{page}#key={key}"


def join_address(room: Room, served: str) -> str:
    """Return the address for phones. `served` has the port, and stands if there is no adapter."""
    parts, host = urlsplit(served), chosen_host(room)
    return parts._replace(netloc=f"{host}:{parts.port}").geturl() if host else served
