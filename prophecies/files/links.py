"""A game as a text that fits into an address: its record, deflated and in URL-safe base64."""

import base64
import zlib

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message
from prophecies.core.rules import Viewer
from prophecies.records import storage
from prophecies.records.limits import MAX_BYTES, MAX_LINK, check_size
from prophecies.records.record import Player, Record, bare

_DAMAGED = Message(
    "It is damaged, or was cut short on its way. Ask for it again, or for the game's file."
)


def seen_by(record: Record, viewer: Viewer, steps: int) -> Record:
    """Return the game so far as one viewer saw it.

    Only what is listed here goes in. A title or a note can give a hand away, and a sheet's id is a
    hash of all its cards.
    """
    engine, rules = catalog.kit_for(record.game).engine, catalog.rules_for(record)
    events = (engine.conceal_all or engine.conceal)(rules, bare(record.events[:steps]), viewer)
    players = tuple(Player(player.name, player.bot) for player in record.players)
    return Record(record.game, players, events, record.revision, record.options, record.content)


def packed(record: Record) -> str:
    text = base64.urlsafe_b64encode(zlib.compress(storage.dumps(record), 9)).decode().rstrip("=")
    if len(text) > MAX_LINK:
        raise RecordError(
            Message(
                "With its notes, this game passes a link's limit of {most:,} characters. "
                "Download it, and send the file.",
                most=MAX_LINK,
            )
        )
    return text


def unpacked(text: str) -> bytes:
    """Return the file that a link holds. It is as little to be trusted as any other."""
    if len(text) > MAX_LINK:
        raise RecordError(
            Message("It is longer than the limit of {most:,} characters.", most=MAX_LINK)
        )
    inflating = zlib.decompressobj()
    try:
        data = inflating.decompress(base64.urlsafe_b64decode(f"{text}=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise RecordError(_DAMAGED) from None
    check_size(len(data))
    if not inflating.eof:  # only then has the checksum been compared
        raise RecordError(_DAMAGED)
    return data
