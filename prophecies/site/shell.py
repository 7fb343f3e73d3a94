"""The HTML page that starts Python and shows what it draws."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from prophecies.core.languages import ENGLISH, names, speaking
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, document, h
from prophecies.drawing.theme import framed, page_css, page_script
from prophecies.site import licences, parts
from prophecies.site.parts import Files

_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"  # so, no other host
# What the page says with no help from Python, by the id of the line that says it.
_LINES = {
    "unfit": Message(
        "This browser cannot run these pages. Use a recent Chrome, Edge, Firefox or Safari, "
        "with JavaScript turned on."
    ),
    "waiting": Message("Setting the table…"),
    "unkept": Message(
        "This browser is not keeping your work, so it will be lost when you leave. Download what "
        "you want to keep."
    ),
    "unloaded": Message(
        "A part of these pages could not be loaded. Check the network, and reload."
    ),
    "unspoken": Message(
        "The language that you chose could not be loaded. Check the network, and choose it again."
    ),
    "newer": Message("A newer version of these pages is ready. Reload to use it."),
}


def web_file(name: str) -> str:
    return (Path(__file__).with_name("web") / name).read_text("utf-8")


def _texts(code: str, title: Words, front: Callable[[], Html]) -> dict[str, str]:
    with speaking(code):
        said = {**_LINES, "title": title, "front": "" if code == ENGLISH else front()}
        return {key: str(words) for key, words in said.items()}


@speaking(ENGLISH)  # whoever builds it; waiting.js finds the viewer's language
def page(
    title: Words,
    front: Callable[[], Html],
    site: Mapping[str, Any],
    packed: Files,
    addresses: Mapping[str, str] | None = None,
    *,
    script: str = "",
    head: Content = None,
    front_css: str = "",
) -> bytes:
    """Build a page that holds its parts, or finds them at `addresses`.

    `front` draws what is on show while Python starts. `site` is the script's `SITE`, with at least
    the `entry` to call, the `archives` to unpack first, and the name of the browser's `store`.
    """
    worker = base64.b64encode(web_file("worker.js").encode()).decode()
    settings = {
        **site,
        "worker": f"data:text/javascript;base64,{worker}",  # on a disk, no other kind may start
        "parts": {
            name: {"size": len(data), "address": addresses and addresses[name]}
            for name, data in packed.items()
        },
    }
    own = [web_file("python.js"), web_file("keeper.js"), script, web_file("site.js")]
    code = "\n".join([f"const SITE = {json.dumps(settings)};", page_script(), *own])
    held = (
        h("script", Html(base64.b64encode(data).decode()), type="text/plain", id=f"part {name}")
        for name, data in ({} if addresses else packed).items()
    )
    texts = {code: _texts(code, title, front) for code in names()}
    # With no script, nobody knows which language to say it in.
    unfit = (h("p", said["unfit"], lang=code) for code, said in texts.items() if code != ENGLISH)
    listing = json.dumps(texts, ensure_ascii=False).replace("<", "\\u003c")
    return document(
        title,
        page_css() + web_file("site.css"),
        h(
            "div",
            h("p", _LINES["unfit"], id="unfit"),
            h("noscript", unfit),
            id="news",
            role="alert",
        ),
        h("div", h("style", Html(front_css)), h("div", front()), id="front"),
        h("div", id="screen"),
        h("label", h("span", id="waiting"), h("progress"), id="starting", hidden=True),
        h("script", Html(listing), type="application/json", id="languages"),
        h("script", Html(web_file("waiting.js"))),
        held,
        h("script", Html(re.sub("<(?=/script|!--)", r"\\x3c", code, flags=re.I)), type="module"),
        head=[h("meta", http_equiv="Content-Security-Policy", content=_POLICY), head],
    ).encode()


def one_file(title: Words, entry: str, files: Files, store: str, script: str = "") -> bytes:
    """Build one file that runs one component, with no coach, lesson, puzzle or sample.

    `entry` is "module:function", which turns a `host.Visit` into a session. It finds `files`
    under `host.APP`, and the browser keeps its home under the name `store`.
    """
    packed = {
        **parts.python_parts(),
        **parts.language_parts(),
        "content.zip": parts.packed(parts.zipped(files)),
    }
    archives = ["libraries.zip", "prophecies.zip", "content.zip"]
    site = {"entry": entry, "archives": archives, "store": store}

    def front() -> Html:
        return framed(
            h("main.pp-sheet.narrow", h("h1", title), licences.folded(is_whole_site=False))
        )

    return page(title, front, site, packed, script=script)
