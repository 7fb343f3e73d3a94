"""Bytes to text, without ever garbling a name in silence."""

import codecs
import re
from contextlib import suppress

from prophecies.core.errors import RecordError, quoted

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

LEGACY_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese (Shift-JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Mac",
    "cp850": "DOS",
}

_LOOK_ALIKE = ("cp1252", "cp1250", "cp1257")

# Statistical detectors cannot judge a file whose only evidence is four names. So Windows-1252
# is accepted only where each word is spelled as some Western language could spell it.
_ALPHABETS = [
    set(letters)
    for letters in (
        "äöüßé",
        "àâçéèêëîïôùûüÿœ",
        "áéíóúñüï",
        "áâãàçéêíóôõú",
        "àèéìíòóùúçï",
        "æøåéü",
        "åäöéü",
    )
]
# Where these letters stand when they are really ě, ń, ă, ő, ć, č, ā, ī or ē of another code page.
_OUT_OF_PLACE = re.compile(
    r"[ìù].|ñ(?![aeiouáéíóú])|ã(?![oes]|$)|õ(?!e)|æ$|[aeo]è(?!l)|è[aiouk]|[a-z]ø[ie]$|^ø[ie]|^è."
    r"|[aeiou]ò|(?<![ao])î(?![lm])|(?<![ao])û|[^\x00-\x7f]{3}"
)
_PUNCTUATION = re.compile(r"\xa0|^[‘“„«¿¡]+|[”“»…°®™]+$|’|(?<=\w)[–—](?=\w)|^[–—€£•·×§½]$")


class EncodingError(RecordError):
    """The encoding cannot be told. `previews` shows a doubtful word in each one that fits."""

    def __init__(self, message: str, previews: dict[str, str]) -> None:
        super().__init__(message)
        self.previews = previews


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by the byte order mark, else as told, else by whatever is beyond doubt."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or encoding or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
        text.encode()  # a few codecs can yield half a surrogate pair
    except LookupError:
        raise RecordError(f"There is no text encoding called {quoted(encoding)}.") from None
    except UnicodeError as error:
        if encoding:
            where = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
            raise RecordError(f"The file is not valid {encoding}{where}.") from None
        text = _legacy(data)
    if "\x1b$" in text and not encoding:
        raise _doubt(data, {"iso2022_jp": "Japanese (JIS)"})
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def doubts(data: bytes) -> tuple[str, ...]:
    """Warn of words that pass as Western, though their bytes also spell Czech, Polish or Baltic."""
    with suppress(UnicodeError):
        data.decode()
        return ()
    if b"\0" in data or data.startswith(tuple(mark for mark, _ in _MARKS)):
        return ()
    words = re.findall(r"\w+", data.decode("cp1252", errors="replace"))
    doubtful = next((word for word in words if not set(word.lower()).isdisjoint("âæèêëø")), None)
    if doubtful is None:
        return ()
    return (
        f'Read as Windows-1252. If {quoted(doubtful)} is misspelled, save the file as "CSV UTF-8", '
        "or name another --encoding.",
    )


def other_spellings(data: bytes) -> dict[str, str]:
    """For a file that `doubts` warns of, show its words in each encoding that could be meant."""
    if not doubts(data):
        return {}
    return _doubt(data, {name: LEGACY_ENCODINGS[name] for name in _LOOK_ALIKE}).previews


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy(data: bytes) -> str:
    if b"\0" in data:
        raise RecordError("This is not a text file, a workbook or a record.")
    text = data.decode("cp1252", errors="replace")
    # Splitting first keeps the search linear on a file that is one enormous word.
    words = {word for word in re.split(r"[^A-Za-z\x80-\U0010ffff]+", text) if not word.isascii()}
    if all(map(_is_western, words)):
        return text
    raise _doubt(data, LEGACY_ENCODINGS)


def _is_western(run: str) -> bool:
    def spelled_well(word: str) -> bool:
        accented = {letter for letter in word.lower() if not letter.isascii()}
        if not accented or word in ("à", "À", "é", "è", "È", "É", "å"):
            return True
        return (
            len(accented) < len(word)
            and any(accented <= alphabet for alphabet in _ALPHABETS)
            and (
                word.replace("ß", "").isupper() or all(c.isascii() or c.islower() for c in word[1:])
            )
            and not _OUT_OF_PLACE.search(word.lower())
        )

    return len(run) < 200 and all(map(spelled_well, _PUNCTUATION.sub(" ", run).split()))


def _doubt(data: bytes, candidates: dict[str, str]) -> EncodingError:
    number, line = next(
        (number, line[:4096])
        for number, line in enumerate(data.splitlines(), 1)
        if not line.isascii() or b"\x1b" in line
    )
    previews = {}
    for name in candidates:
        with suppress(UnicodeError):
            data.decode(name)  # an encoding that fails further down is no choice
            cells = re.split(r"[,;\t]", line.decode(name, errors="ignore"))
            previews[name] = ", ".join(cell for cell in cells if not cell.isascii())[:40]
    hint = "".join(f"\n  --encoding {name:<10} {words}" for name, words in previews.items())
    return EncodingError(
        f"row {number}: The text encoding cannot be told safely, and a wrong guess would garble "
        f'the names. Save the file as "CSV UTF-8", or name its encoding with --encoding.{hint}',
        previews,
    )
