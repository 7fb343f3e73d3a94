"""`prophecies site`: a folder for any static host, or the same as one file."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

from prophecies import bundled, catalog
from prophecies.core.errors import PropheciesError
from prophecies.core.languages import ENGLISH
from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.html import Content, Html, h
from prophecies.kit.question import Lesson
from prophecies.lessons.library import tutorial_of
from prophecies.pages import documents
from prophecies.records.disk import write_bytes
from prophecies.site import built_lessons, licences, parts, shell
from prophecies.site.host import within_the_page
from prophecies.site.parts import Files

_SITE = {
    "entry": "prophecies.site.entry:opened",
    "archives": ["libraries.zip", "workbooks.zip", "prophecies.zip", "content.zip"],
    "store": "prophecies",
    "hasFront": True,
}
_PARTS, _SERVICE, _MANIFEST = "parts", "service.js", "manifest.json"
_PART = re.compile(r".+-[0-9a-f]{16}\.bin")
_NIGHT, _GOLD = "#14112b", "#f2c862"


def write(target: Path, lessons: Mapping[Path, Lesson]) -> int:
    """Write the site, with these lessons to practise. Return its size in bytes."""
    is_one_file = target.suffix.lower() in (".html", ".htm")
    if not is_one_file:
        _check_folder(target)
    named = _named(lessons)
    packed = _parts(named)
    if is_one_file:
        write_bytes(target, data := _page(named, packed))
        return len(data)
    files = _folder(named, packed)
    try:
        (target / _PARTS).mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            write_bytes(target / name, data)
        for old in (target / _PARTS).iterdir():
            if _PART.fullmatch(old.name) and f"{_PARTS}/{old.name}" not in files:
                old.unlink()
    except OSError as error:
        raise PropheciesError(f"{target} cannot be written: {error.strerror}.") from None
    return sum(map(len, files.values()))


def _check_folder(target: Path) -> None:
    """An earlier build is replaced, and nothing else is."""
    if target.is_file():
        raise PropheciesError(f"{target} is a file. Name a folder, or a file that ends in .html.")
    is_ours = any(_PART.fullmatch(path.name) for path in target.glob(f"{_PARTS}/*"))
    for name in ("index.html", "icon.png", licences.FILE, _SERVICE, _MANIFEST):
        if not is_ours and (target / name).exists():
            raise PropheciesError(
                f"{target} holds another site's {name}, which would be lost. Name a new folder."
            )


def _named(lessons: Mapping[Path, Lesson]) -> dict[str, Lesson]:
    """A lesson's address and its learners' progress go by its file's name."""
    paths: dict[str, Path] = {}
    for path in lessons:
        if (first := paths.setdefault(path.stem, path)).resolve() != path.resolve():
            raise PropheciesError(f"{first} and {path} have the same name. Rename one.")
    return {name: lessons[path] for name, path in paths.items()}


def _tutorials(code: str) -> Files:
    """A game that is only in English needs no tutorial in another language."""
    return {
        f"tutorials/{code}/{game}": built_lessons.dumps(tutorial_of(game, code), [code])
        for game in catalog.GAMES
        if code == ENGLISH or catalog.kit_for(game).is_translated
    }


def _parts(lessons: Mapping[str, Lesson]) -> Files:
    package, kits = parts.package_files(), list(map(catalog.kit_for, catalog.GAMES))
    charts = {kit.stats.chart_module: chart_assets(kit.stats.chart_module) for kit in kits}
    samples = "prophecies/_bundled/data/sample_games"
    content = {
        **parts.matching(package, *parts.PUZZLES),
        **{f"{samples}/{p.name}": p.read_bytes() for p in bundled.sample_paths().values()},
        **_tutorials(ENGLISH),
        **{f"lessons/{name}": built_lessons.dumps(lesson) for name, lesson in lessons.items()},
        **{f"charts/{name}.json": json.dumps(made.specs).encode() for name, made in charts.items()},
        "charts/runtime.js": charts[kits[0].stats.chart_module].runtime.encode(),
    }
    code = parts.python_parts(
        workbooks=parts.library_files(*parts.WORKBOOK_LIBRARIES),
        numpy=parts.numpy_files(),
        coach=parts.matching(package, *parts.COACH),
    )
    return {
        **code,
        **parts.language_parts(_tutorials),
        "content.zip": parts.packed(parts.zipped(content)),
    }


def _page(
    lessons: Mapping[str, Lesson], packed: Files, addresses: Mapping[str, str] | None = None
) -> bytes:
    kits = list(map(catalog.kit_for, catalog.GAMES))

    def front() -> Html:
        notices = licences.link() if addresses else licences.folded(is_whole_site=True)
        drawn = documents.front(kits, documents.lesson_doors(lessons), below=notices)
        return Html(within_the_page(drawn))

    head: Content = [
        h("link", rel="manifest", href=_MANIFEST),
        h("link", rel="apple-touch-icon", href="icon.png"),
        h("meta", name="theme-color", content=_NIGHT),
    ]
    return shell.page(
        kits[0].title,
        front,
        {**_SITE, "service": addresses and _SERVICE},
        packed,
        addresses,
        script=shell.web_file("thinker.js"),
        head=bool(addresses) and head,
        # The covers' styles go with the front page, since a game's page brings its own.
        front_css="".join(kit.board.css() for kit in kits),
    )


def _folder(lessons: Mapping[str, Lesson], packed: Files) -> Files:
    """List the files in the order to write them: nothing names a file that is yet to come."""
    # A part is named after its contents, so that no cache can mix two builds. Hosts leave a .bin
    # as it is, where some would unpack a .gz on the way.
    addresses = {
        name: f"{_PARTS}/{name}-{hashlib.sha256(data).hexdigest()[:16]}.bin"
        for name, data in packed.items()
    }
    files = {addresses[name]: data for name, data in packed.items()}
    checked = {address: _integrity(data) for address, data in files.items()}
    files |= {
        "icon.png": _icon(),
        _MANIFEST: _manifest(),
        licences.FILE: licences.text(is_whole_site=True).encode(),
        "index.html": _page(lessons, packed, addresses),
    }
    languages = [
        addresses[name] for name in parts.matching(packed, parts.LANGUAGE.format(code="*"))
    ]
    build = {
        "name": hashlib.sha256(b"".join(files.values())).hexdigest()[:16],
        "parts": {address: checked[address] for address in checked if address not in languages},
        "languages": {address: checked[address] for address in languages},
        "others": [name for name in files if name not in checked],
    }
    files["index.html"] += f"<!-- {build['name']} -->\n".encode()
    service = f"const BUILD = {json.dumps(build)};\n{shell.web_file('service.js')}"
    return {**files, _SERVICE: service.encode()}


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def _manifest() -> bytes:
    manifest = {
        "name": str(catalog.GAMES[catalog.DEFAULT_GAME]),
        "short_name": "Prophecies",
        "start_url": ".",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": [
            {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
        ],
    }
    return json.dumps(manifest, indent=1).encode()


def _icon() -> bytes:
    """Draw the bar's 7 in a disc, at four times the size for smooth edges."""
    pen = ImageDraw.Draw(picture := Image.new("RGB", (2048, 2048), _NIGHT))
    pen.ellipse((304, 304, 1744, 1744), fill=_GOLD)
    seven = [(710, 620), (1350, 620), (1350, 760), (1020, 1480), (830, 1480), (1150, 790)]
    pen.polygon([*seven, (710, 790)], fill=_NIGHT)
    picture.reduce(4).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
