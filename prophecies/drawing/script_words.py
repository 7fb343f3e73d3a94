"""What our scripts say by themselves, as `said(key)` of `words.js` finds it.

A frame brings these words. A page that needs them sooner, or has no frames, holds `words_script`.
"""

import json
from collections.abc import Mapping

from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message, Words, paragraph
from prophecies.drawing.html import Html, h
from prophecies.records.limits import MAX_FILES, MAX_UPLOAD_BYTES

RELOAD = Message("Reload")
NO_SERVER = Message("The server cannot be reached.")
START_AGAIN = Message("Start it again if it has stopped, and reload.")
_RELOAD_TO_GO_ON = Message("Reload to go on.")
_RELOAD_HERE = Message("Reload to go on here.")
_RECONNECTS = Message("This page will reconnect by itself.")

# By the kind of page and the state of its link: what went wrong on the way to Python, and what
# helps. The outcome stands between them.
_TROUBLES = {
    "socket down": (Message("There is no connection."), _RECONNECTS),
    "voila down": (NO_SERVER, START_AGAIN),
    "voila gone": (Message("This page's Python process has stopped."), _RELOAD_TO_GO_ON),
    "site down": (Message("This page has stopped working."), _RELOAD_TO_GO_ON),
    "notebook down": (
        Message("Jupyter's server cannot be reached."),
        Message("Start it again if it has stopped."),
    ),
    "notebook gone": (
        Message("The kernel has stopped or restarted."),
        Message("Run the cells again."),
    ),
}
# A value such as "{reason}" is left for the script to fill in.
_WORDS: Mapping[str, Words] = {
    **{key: paragraph(cause, "{outcome}", cure) for key, (cause, cure) in _TROUBLES.items()},
    "stands still": Message("This page stands still."),
    "not done": Message("That was not done."),
    "unanswered": Message("The last step got no answer."),
    "waiting": Message("No answer has come yet. The last step will show here if it goes through."),
    "dismiss": Message("OK"),
    "reload": RELOAD,
    "too much": Message.counted(
        "That is more than the limit of {count} file or {megabytes} MB at once.",
        "That is more than the limit of {count} files or {megabytes} MB at once.",
        count=MAX_FILES,
        megabytes=MAX_UPLOAD_BYTES // 10**6,
    ),
    "unread": Message("The file could not be read: {reason}", reason="{reason}"),
    "copied": Message("The link is copied."),
    "selected": Message("The link is selected. Copy it from there."),
    "offline": Message(
        "Connection lost. Your game is safe, and this page will reconnect by itself."
    ),
    # Why a class's server has closed a socket.
    "other tabs": paragraph(Message("This page is open in other tabs."), _RELOAD_HERE),
    "many messages": paragraph(Message("This page sent too many messages."), _RELOAD_HERE),
    "large upload": paragraph(Message("This page sent too large an upload."), _RELOAD_HERE),
}


@cache_by_language
def script_words() -> Mapping[str, str]:
    return {key: str(words) for key, words in _WORDS.items()}


def words_script(**more: Words) -> Html:
    """Hold the words in a page, with `more` for a script of its own. Put it before that script."""
    text = json.dumps({**script_words(), **{key: str(words) for key, words in more.items()}})
    return h("script", Html(text.replace("<", "\\u003c")), type="application/json", id="pp-words")
