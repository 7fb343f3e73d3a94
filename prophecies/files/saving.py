"""A record to any kind of file."""

import re
from dataclasses import replace
from pathlib import Path

from prophecies import catalog
from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, Words
from prophecies.core.rules import Audience, Viewer
from prophecies.core.words import listed
from prophecies.files.formats import naming, sheet_count
from prophecies.records import storage
from prophecies.records.disk import clear_parts, read_bytes, write_bytes
from prophecies.records.grid import guarded, write_csv
from prophecies.records.notes import without_notes
from prophecies.records.record import Record
from prophecies.records.workbook import has_several_worksheets, is_workbook, write_workbook

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
WRITE_ENDINGS = (".json", *SHEET_ENDINGS, ".html")


def written(
    record: Record, ending: str, viewer: Viewer = Audience.ALL, notes: bool | None = None
) -> bytes:
    """Return the contents of a file with this ending.

    Comments can give a hand away, so a file for one viewer has them only if `notes` is true.
    """
    if notes is False:
        record = without_notes(record)
    elif not notes and viewer is not Audience.ALL:
        record = record.with_notes([replace(own, comment="") for own in record.all_notes])
    ending = ending.lower()
    if ending not in WRITE_ENDINGS:
        raise RecordError(
            f"The ending {quoted(ending)} names no format. Use {listed(WRITE_ENDINGS, 'or')}."
        )
    if ending == ".html":
        from prophecies.files.export import export  # loads the charts' runtime

        return export(record, viewer).encode()
    if viewer is not Audience.ALL:
        raise RecordError("Only an .html replay can be made for one player's view.")
    if ending == ".json":
        return storage.dumps(record)
    kit = catalog.kit_for(record.game)
    if kit.sheet is None:
        raise RecordError(f"{kit.title} has no score sheet. Use .json or .html.")
    if ending == ".xlsx":
        return write_workbook({"Score sheet": kit.sheet.write(record, lambda cell: cell)})
    return write_csv(kit.sheet.write(record, guarded), "\t" if ending == ".tsv" else ",")


def save(
    record: Record, path: Path, viewer: Viewer = Audience.ALL, notes: bool | None = None
) -> str:
    """Write a game to a file, and say what that kind of file cannot hold, if anything."""
    with naming(path.name):
        data = written(record, path.suffix, viewer, notes)
        if path.suffix.lower() in SHEET_ENDINGS and path.is_file():
            _check_replaceable(read_bytes(path))
    write_bytes(path, data)
    clear_parts(path.parent)
    return "" if notes is False else str(left_out(record, path.suffix))


def _check_replaceable(data: bytes) -> None:
    advice = "It is unchanged. Save under another name."
    try:
        count = sheet_count(data)
    except RecordError as error:
        raise RecordError(f"The file may hold other games. {error} {advice}") from None
    if count > 1:
        raise RecordError(f"The file holds {count} games, which this one would replace. {advice}")
    if is_workbook(data) and has_several_worksheets(data):
        raise RecordError(f"The file has several worksheets, which would be lost. {advice}")


def file_name(record: Record, ending: str) -> str:
    """Name a download for its game."""
    words = record.title or " ".join([*record.names, record.date])
    return (re.sub(r"\W+", "-", words.lower()).strip("-")[:60] or "game") + ending


def left_out(record: Record, ending: str) -> Words:
    """Say what a file with this ending cannot hold of a record, if anything."""
    if ending.lower() in SHEET_ENDINGS and (record.has_side_lines or record.notes.annotations):
        return Message(
            "A score sheet holds the main line only. For side lines and reviews, use .json."
        )
    return ""
