"""Reading an uploaded file, and asking how its letters are stored when it does not say."""

from collections.abc import Callable, Mapping

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h
from prophecies.files import formats
from prophecies.pages.framework.controls import Action, Upload, button
from prophecies.records.text import ENCODINGS, EncodingError


def encoding_question(
    file: str, previews: Mapping[str, str], handler: Callable[[str], object]
) -> Html:
    """Offer a file's doubtful words in each encoding. A click calls `handler(encoding)`."""
    choices = (
        button(
            [h("bdi", words), h("span.pp-soft.pp-small", ENCODINGS[name])],
            handler,
            name,
        )
        for name, words in previews.items()
    )
    question = Message(
        "{file} does not say how its letters are stored. Which spelling is right?", file=file
    )
    return h("div.pp-alert.caution", h("b", question), h("div.pp-row", choices), role="alert")


class FileOpener:
    """Hands one uploaded file and its encoding to `use`, and shows what stands in the way.

    Give `upload` to an `upload_button`, and draw this below it. What `use` returns, such as a
    page, is the result of the click.
    """

    def __init__(self, use: Callable[[Upload, str | None], object]) -> None:
        self._use = use
        self._refusal: Words = ""
        self._doubt: tuple[Upload, Mapping[str, str]] | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether a file cannot be read until its encoding is chosen."""
        return self._doubt is not None

    def upload(self, action: Action) -> object:
        return self._open(action.uploads[0], None) if action.uploads else None

    def encoding(self, name: str) -> object:
        return self._open(self._doubt[0], name) if self._doubt else None

    def forget(self) -> None:
        self._refusal, self._doubt = "", None

    def _open(self, upload: Upload, encoding: str | None) -> object:
        self.forget()
        try:
            with formats.naming(upload.name):
                return self._use(upload, encoding)
        except EncodingError as error:
            self._doubt = upload, error.previews
        except RecordError as error:
            self._refusal = error.words
        return None

    def draw(self) -> Content:
        if self._doubt:
            return encoding_question(self._doubt[0].name, self._doubt[1], self.encoding)
        return self._refusal and h("p.pp-alert.pp-text", self._refusal, role="alert")
