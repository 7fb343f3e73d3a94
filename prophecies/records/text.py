"""Bytes to text. Nothing is guessed, since a name or two is too little to tell an encoding by."""

import codecs
import re
from contextlib import suppress

import webencodings

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message

ENCODINGS = {
    "cp1252": Message.within("an encoding", "Western European"),
    "cp1250": Message.within("an encoding", "Central European"),
    "cp1251": Message.within("an encoding", "Cyrillic"),
    "cp1253": Message.within("an encoding", "Greek"),
    "cp1254": Message.within("an encoding", "Turkish"),
    "cp1255": Message.within("an encoding", "Hebrew"),
    "cp1256": Message.within("an encoding", "Arabic"),
    "cp1257": Message.within("an encoding", "Baltic"),
    "cp932": Message.within("an encoding", "Japanese (Shift-JIS)"),
    "iso2022_jp": Message.within("an encoding", "Japanese (JIS)"),
    "gb18030": Message.within("an encoding", "Simplified Chinese"),
    "cp950": Message.within("an encoding", "Traditional Chinese"),
    "cp949": Message.within("an encoding", "Korean"),
    "mac_roman": Message.within("an encoding", "Old Mac"),
    "cp850": Message.within("an encoding", "DOS"),
    "utf-16-le": Message.within("an encoding", "Unicode (UTF-16)"),
    "utf-16-be": Message.within("an encoding", "Unicode (UTF-16, big-endian)"),
}


class EncodingError(RecordError):
    """The encoding must be named. `previews` shows some of the file's words in each that fits."""

    def __init__(self, previews: dict[str, str]) -> None:
        choices = "".join(f"\n  --encoding {name:<10} {words}" for name, words in previews.items())
        super().__init__(
            'The file is not UTF-8, and a guess could garble its names. Save it as "CSV UTF-8", '
            f"or name its encoding with --encoding, or in Python with load(…, encoding=).{choices}"
        )
        self.previews = previews


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by the byte order mark, or else as told, or else as UTF-8."""
    # UTF-16 with no mark, and JIS, are valid UTF-8 that reads as nonsense.
    only_passes_as_utf8 = b"\0" in data[:2] or b"\x1b$B" in data or b"\x1b$@" in data
    try:
        if encoding or not only_passes_as_utf8:
            return _decoded(data, encoding or "utf-8")
    except LookupError:
        raise RecordError(f"There is no text encoding called {quoted(encoding)}.") from None
    except UnicodeError as error:
        if encoding:
            where = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
            raise RecordError(f"The file is not valid {encoding}{where}.") from None
    if previews := _previews(data):
        raise EncodingError(previews)
    raise RecordError(
        Message("This is not a workbook, nor text in any --encoding that can be read.")
    )


def _decoded(data: bytes, encoding: str) -> str:
    "".encode(encoding)  # refuses a codec that is not for text, such as hex
    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    text = webencodings.decode(data, codec, errors="strict")[0].lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text[:2]:  # the mark of UTF-32 begins with that of UTF-16
        raise UnicodeError
    text.encode()  # a few codecs can yield half a surrogate pair
    return text


def _previews(data: bytes) -> dict[str, str]:
    """Show the first line with accents in each encoding. Of those that read alike, show one."""
    readings: dict[str, str] = {}
    for name in ENCODINGS:
        with suppress(UnicodeError):
            text = _decoded(data, name).replace("\r", "\n")
            if "\n" in text and "\0" not in text and "\x1b" not in text:
                readings.setdefault(text, name)
    previews = {}
    for text, name in readings.items():
        lines = text.split("\n")
        line = next((line for line in lines if not line.isascii()), lines[0])
        words = [cell for cell in re.split(r"[,;\t]", line[:4096]) if not cell.isascii()]
        previews[name] = (", ".join(words) or line)[:40]
    return previews
