"""A game's title, which turns into a field to change it."""

from collections.abc import Callable

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Html, h
from prophecies.pages.framework.controls import Action, button, form_button, text_field
from prophecies.records.limits import MAX_NAME


class Renaming:
    def __init__(self, rename: Callable[[str], None]) -> None:
        self._rename = rename
        self.open_for: str | None = None  # which of a page's titles

    def rename(self, key: str) -> None:
        self.open_for = key

    def trail(self) -> list[Action]:
        return [] if self.open_for is None else [Action("rename", self.open_for)]

    def keep_title(self) -> None:
        self.open_for = None

    def save_title(self, action: Action) -> None:
        title = " ".join(action.fields.get("title", "").split())
        if len(title) > MAX_NAME:
            raise PropheciesError(
                Message("A title can have at most {most} characters.", most=MAX_NAME)
            )
        if title:
            self._rename(title)
        self.open_for = None

    def heading(self, title: Words, may_rename: bool, key: str = "", tag: str = "h3") -> Html:
        if self.open_for != key:
            label = Message("Rename {title}", title=title)
            rename = may_rename and button(
                Message("Rename"), self.rename, key, look=".link", aria_label=label
            )
            return h("div.pp-heading", h(tag, title, dir="auto"), rename)
        field = text_field(
            Message("Title"), "title", str(title), maxlength=MAX_NAME, autofocus=True
        )
        save = form_button(Message("Save"), self.save_title, ".main", data_submit=True)
        return h(
            "div.pp-row.pp-small.pp-rename", field, save, button(Message("Cancel"), self.keep_title)
        )
