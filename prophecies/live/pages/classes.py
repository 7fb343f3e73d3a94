"""The host's list of classes, and a class's backup."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h
from prophecies.drawing.layout import panel
from prophecies.lessons.library import stem_for
from prophecies.live.model import classes, network
from prophecies.live.model.classes import MAX_BACKUP_BYTES, Classes, id_of, name_of
from prophecies.live.model.room import Room
from prophecies.live.model.store import Store
from prophecies.live.pages import displays
from prophecies.live.pages.chores import Chore, Chores
from prophecies.pages.framework.controls import (
    Action,
    Confirmation,
    Upload,
    button,
    form_button,
    text_field,
    upload_button,
)
from prophecies.pages.framework.page import Download, Frame, Page
from prophecies.records.record import name_key

_REFRESH_MS = 5000
_CODE = Message("The code to join")
_copies = count()


def _check_size(size: int) -> None:
    if size > MAX_BACKUP_BYTES:
        large = Message("The backup is larger than the limit of {most} MB.")
        raise RecordError(large.filled(most=MAX_BACKUP_BYTES // 10**6))


def _read(upload: Upload) -> Store:
    return classes.read_backup(upload.name, upload.read(_check_size))


def _reading(form: Action, then: Callable[[Store], object]) -> Chore | None:
    return Chore(partial(_read, form.uploads[0]), then) if form.uploads else None


def _backup_of(room: Room) -> Download:
    return Download(f"{stem_for(str(name_of(room)))}-{date.today()}.sqlite", room.store.copy())


def _put_back_button(handler: Callable[[Action], object]) -> Html:
    label = Message("Put back a backup")
    return upload_button(label, handler, accept=None, data_most=MAX_BACKUP_BYTES)


@dataclass
class BackupPanel:
    """On one class's page. A backup takes the place of that class, and can touch no other."""

    room: Room
    classes: Classes
    _chosen: Store | None = None

    def backup(self) -> Download:
        return _backup_of(self.room)

    def choose_backup(self, form: Action) -> Chore | None:
        return _reading(form, partial(setattr, self, "_chosen"))

    def keep_class(self) -> None:
        self._chosen = None

    def put_back(self) -> None:
        chosen, self._chosen = self._chosen, None
        if chosen:
            self.classes.put_back(self.room, chosen)

    def draw(self) -> Content:
        about = Message(
            "A backup is one file with all the names, answers and games. Keep it private."
        )
        tools = [
            button(Message("Download a backup"), self.backup),
            _put_back_button(self.choose_backup),
        ]
        if chosen := self._chosen:
            about = Message(
                "{file} will replace all that this class holds now. Pupils in it: {pupils}. "
                "Games in it: {games}.",
                file=chosen.path.name,
                pupils=len(chosen.pupils()),
                games=chosen.settings().sitting,
            )
            tools = [
                button(Message("Replace this class"), self.put_back, look=".danger"),
                button(Message("Cancel"), self.keep_class),
            ]
        return panel(Message("Backup"), h("p.pp-text", about), h("div.pp-row", tools))


class ClassesPage(Page):
    """Only for the host's key."""

    section = "classes"

    def __init__(self, classes: Classes, address: str, workers: Executor) -> None:
        self.classes, self._address = classes, address
        self.kit = catalog.kit_for(catalog.DEFAULT_GAME)
        self._chores, self._sure = Chores(workers), Confirmation()
        self._naming: str | None = None  # a class's id, or "" for a new one
        self._linked = ("", 0)  # the class whose link is on show, and which showing this is

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        if not action.is_for(self.tick):
            self._sure.forget()
            self._linked = ("", 0)
        return self._chores.after(action, handler(action))

    def _room(self, class_id: str) -> Room:
        if class_id not in self.classes.rooms:
            raise RecordError(Message("That class has been deleted."))
        return self.classes.rooms[class_id]

    def ask_name(self, class_id: str | None) -> None:
        self._naming = class_id

    def name(self, form: Action) -> None:
        if self._naming:
            self.classes.rename(self._room(self._naming), form.fields.get("called", ""))
        else:
            self.classes.create(form.fields.get("called", ""))
        self._naming = None

    def link(self, class_id: str) -> None:
        self._linked = class_id, next(_copies)

    def backup(self, class_id: str) -> Download:
        return _backup_of(self._room(class_id))

    def bring_back(self, form: Action) -> Chore | None:
        return _reading(form, self._brought_back)

    def _brought_back(self, backup: Store) -> None:
        name = name_of(self.classes.bring_back(backup))
        self.notice = Message("The backup is put back, as the class {name}.", name=name)

    def delete(self, class_id: str) -> None:
        self.classes.delete(self._room(class_id))

    def delete_unread(self, name: str) -> None:
        for path in [path for path in self.classes.unread if path.name == name][:1]:
            self.classes.delete_unread(path)

    def bar(self) -> Html:
        return displays.bar(Message("Your classes"))

    def _name_form(self, name: str, save: Message) -> Content:
        field = text_field(Message("Name of the class"), "called", name, autofocus=True)
        tools = [
            form_button(save, self.name, ".main", data_submit=True),
            button(Message("Cancel"), self.ask_name, None),
        ]
        return [h("label.pp-stack", Message("Name of the class"), field), h("div.pp-row", tools)]

    def _link(self, room: Room) -> Content:
        link = network.keyed_link(network.join_address(room, self._address), room.settings.key)
        field = h(
            "input.pp-input",
            type="text",
            value=link,
            readonly=True,
            aria_label=Message("Teacher's link"),
            data_copy=self._linked[1],
        )
        words = Message(
            "Whoever has this link can teach this class, and sees nothing else of yours."
        )
        return [field, h("p.pp-soft.pp-small", words)]

    def _tile(self, room: Room) -> Html:
        own, name, pupils = id_of(room), name_of(room), room.pupils.values()
        size = Message.counted("{count} pupil", "{count} pupils", len(pupils))
        online = sum(pupil.online for pupil in pupils)
        really = button(Message("Really delete"), self.delete, own, look=".danger")
        tools = [
            button(Message("Teacher's link"), self.link, own),
            button(Message("Rename"), self.ask_name, own),
            button(Message("Backup"), self.backup, own),
            self._sure.before(really, Message("Delete"), f"delete {own}"),
        ]
        parts: Content = [
            h("b", h("bdi", name)),
            h(
                "div.pp-row",
                h("span.pp-class-code", room.settings.code, title=_CODE, translate="no"),
                h("span.pp-soft", size),
                bool(online) and h("span.pp-here", Message("{count} here now", count=online)),
            ),
            h(
                "a.pp-btn.main",
                Message.within("a button that opens a class", "Open"),
                href=f"teach?class={own}",
            ),
            h("div.pp-row.pp-small", tools),
            self._linked[0] == own and self._link(room),
        ]
        if self._naming == own:
            parts = self._name_form(str(name), Message("Save"))
        return h("section.pp-tile", parts, data_id=own, aria_label=name)

    def _unread(self, path: Path, why: Words) -> Html:
        really = button(Message("Really delete"), self.delete_unread, path.name, look=".danger")
        delete = self._sure.before(really, Message("Delete this file"), f"file {path.name}")
        return h("div.pp-alert", why, h("div.pp-small", delete))

    def _list(self) -> Frame:
        rooms = sorted(self.classes.rooms.values(), key=lambda room: name_key(str(name_of(room))))
        new = button(Message("New class"), self.ask_name, "", look=".main")
        about = Message("Each class has its own pupils, code and results. All can play at once.")
        form = self._naming == "" and self._name_form("", Message("Create"))
        body = h(
            "div.pp-sheet",
            h("div.pp-row", new, _put_back_button(self.bring_back)),
            h("p.pp-soft", about),
            (self._unread(*each) for each in self.classes.unread.items()),
            h(
                "div.pp-tiles.pp-classes",
                form and h("section.pp-tile", form, data_id="new"),
                map(self._tile, rooms),
            ),
        )
        return Frame(body, tick=(_REFRESH_MS, 0))

    def frame(self) -> Frame:
        return self._chores.around(self._list)
