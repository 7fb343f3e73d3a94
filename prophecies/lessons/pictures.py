"""A notebook's pictures as addresses that hold them, small enough to send to a class's phones."""

import base64
import io
import re
from collections.abc import Mapping
from html import unescape
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote, unquote

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message
from prophecies.records import limits

SVG = "image/svg+xml"
KINDS = (SVG, "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp", "image/avif")
_INLINE = re.compile(rf"data:({'|'.join(map(re.escape, KINDS))}|image/jpg);base64,([\w+/=\r\n]++)")
_SMALL = 400_000  # characters of base64; such a picture is sent as it is
_LONGEST_SIDE = 1600  # pixels, which fill a projector


class Picture(NamedTuple):
    kind: str
    data: str  # base64

    @property
    def address(self) -> str:
        return f"data:{self.kind};base64,{self.data}"


def picture_in(bundle: Mapping[str, str]) -> Picture | None:
    """An SVG is kept as text in an output, but as base64 in most attachments."""
    if not (kind := next((kind for kind in KINDS if kind in bundle), None)):
        return None
    data = bundle[kind]
    if kind == SVG and "<" in data:
        data = base64.b64encode(data.encode()).decode()
    return Picture(kind, data.replace("\n", "").replace("\r", ""))


class Attachments:
    """The pictures that one cell or output carries."""

    def __init__(self, bundles: Mapping[str, Mapping[str, str]] | None = None) -> None:
        self._by_name = {name: picture_in(bundle) for name, bundle in (bundles or {}).items()}

    def lifted(self, text: str) -> str:
        """Take the pictures out of a text, and spell each name so that Markdown can read it."""

        def lift(found: re.Match[str]) -> str:
            if len(self._by_name) > limits.MAX_LESSON_PARTS:
                raise RecordError(Message("It holds too many pictures for a lesson. Delete some."))
            self._by_name[name := f"inline-{len(self._by_name)}"] = Picture(found[1], found[2])
            return f"attachment:{name}"

        if len(text := _INLINE.sub(lift, text)) <= limits.MAX_LESSON_TEXT:  # or it is refused
            for name in sorted(self._by_name, key=len, reverse=True):
                text = text.replace(f"attachment:{name}", f"attachment:{quote(name)}")
        return text

    def find(self, address: str) -> Picture | None:
        """`address` stands in HTML. A Mac may spell a name's accents apart from their letters."""
        name = unescape(address).removeprefix("attachment:")
        spellings = (normalize(form, unquote(name)) for form in ("NFC", "NFD"))
        return next(filter(None, map(self._by_name.get, (unquote(name), name, *spellings))), None)


class Gallery:
    """Bounds what one lesson's pictures cost to scale, and what they come to when shown."""

    def __init__(self) -> None:
        self._scaled: dict[Picture, Picture] = {}
        self._bytes = self._pixels = 0

    def address(self, picture: Picture) -> str:
        if len(picture.data) > _SMALL and picture.kind not in (SVG, "image/gif"):
            if picture not in self._scaled:
                self._scaled[picture] = self._scaled_down(picture)
            picture = self._scaled[picture]
        self.count(len(picture.data))
        return picture.address

    def count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.MAX_PICTURE_BYTES:
            raise RecordError(
                Message(
                    "Here the lesson's pictures pass the limit of {limit} MB. A picture counts "
                    "each time that it is shown. Delete some, or split the lesson.",
                    limit=limits.MAX_PICTURE_BYTES // 10**6,
                )
            )

    def _scaled_down(self, picture: Picture) -> Picture:
        from PIL import Image, ImageOps  # only a photo needs it

        file, formats = io.BytesIO(), ("JPEG", "PNG", "WEBP", "BMP", "AVIF")
        try:
            photo: Image.Image = Image.open(
                io.BytesIO(base64.b64decode(picture.data)), "r", formats
            )
            shrink = max(photo.size) / _LONGEST_SIDE
            photo.draft("RGB", (int(photo.width / shrink) + 1, int(photo.height / shrink) + 1))
            self._pixels += (pixels := photo.width * photo.height)
            if max(3 * pixels, self._pixels) > limits.MAX_PIXELS:
                raise Image.DecompressionBombError
            photo.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.HAMMING)
            photo = ImageOps.exif_transpose(photo).convert("RGBA")
        except Image.DecompressionBombError:
            raise RecordError(
                Message(
                    "Here the lesson's pictures have too many pixels to be scaled down. "
                    "Make them smaller, or split the lesson."
                )
            ) from None
        except (OSError, ValueError, SyntaxError):
            raise RecordError(Message("One of its pictures is damaged. Put it in again.")) from None
        paper = Image.new("RGB", photo.size, "white")
        paper.paste(photo, mask=photo)
        paper.save(file, "JPEG", quality=80)  # without where and when it was taken
        return Picture("image/jpeg", base64.b64encode(file.getvalue()).decode())
