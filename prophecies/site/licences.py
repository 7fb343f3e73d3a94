"""The licences of all that a site or a homework carries."""

import re
from importlib.metadata import distribution
from pathlib import Path

from prophecies.core.languages import ENGLISH, language
from prophecies.core.messages import Message
from prophecies.drawing.html import Html, h
from prophecies.site import parts, runtime

FILE = "licences.txt"
_NAMED = re.compile(r"\.dist-info/(.*/)?[^/]*(LICEN[CS]E|COPYING)", re.IGNORECASE)


def text(is_whole_site: bool) -> str:
    """Only a whole site has the coach, the charts and workbooks."""
    # Packages that bring no licence of their own have theirs in this folder.
    notices = sorted(Path(__file__).with_name("notices").glob("*.txt"))
    found = [(path.stem, path.read_bytes()) for path in notices]
    more = (*parts.WORKBOOK_LIBRARIES, "vl-convert-python") if is_whole_site else ()
    for library in map(distribution, ("prophecies", *parts.LIBRARIES, *more)):
        files = (file for file in library.files or () if _NAMED.search(file.as_posix()))
        found += [(f"{library.name} {library.version}", file.read_binary()) for file in files]
    if is_whole_site:
        wheel = parts.unzipped(runtime.numpy_wheel().read_bytes())
        found += [(name, data) for name, data in wheel.items() if _NAMED.search(name)]
    return "\n".join(f"======== {name}\n\n{data.decode(errors='replace')}" for name, data in found)


def link() -> Html:
    return h("p.pp-small", h("a", Message("Licences"), href=FILE))


def folded(is_whole_site: bool) -> Html:
    """For one file, which can link to nothing. waiting.js moves the text to other languages."""
    held = h("pre", language() == ENGLISH and text(is_whole_site), lang=ENGLISH)
    return h("details.pp-small.pp-licences", h("summary", Message("Licences")), held)
