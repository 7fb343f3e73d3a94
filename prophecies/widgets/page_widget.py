"""The base of every widget. It shows a session's frames, and hands it what the user does."""

import hashlib
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import anywidget
import traitlets

from prophecies.api.game import runner_of
from prophecies.core import wishes
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.languages import ENGLISH, speaking
from prophecies.core.messages import Words
from prophecies.drawing.theme import page_css, page_script, web_files
from prophecies.lessons import stored
from prophecies.pages.framework.controls import Action
from prophecies.pages.framework.page import Component
from prophecies.pages.framework.session import (
    LIMITS,
    Packet,
    Router,
    Session,
    charts_reply,
    for_the_tab,
)
from prophecies.tables.runner import Runner
from prophecies.widgets import saving
from prophecies.widgets.shared import loader, shared

_began: Counter[str] = Counter()  # how many of a served kernel's widgets have begun with each look


class Mirror(traitlets.TraitType[Any, Any]):
    """A trait that stands for the component's attribute of that name, which checks each value."""

    def __init__(self, read_only: bool = False) -> None:
        super().__init__(None, allow_none=True, read_only=read_only)

    def __set__(self, widget: Any, value: Any) -> None:
        if self.read_only:
            super().__set__(widget, value)  # which refuses
        with widget._changing():
            setattr(widget._source, str(self.name), value)


class Switch(Mirror, traitlets.Bool[Any, Any]):
    def __set__(self, widget: Any, value: Any) -> None:
        super().__set__(widget, self.validate(widget, value))


class PageWidget(anywidget.AnyWidget):
    """One widget for a whole component, which repaints far faster than many small ones."""

    _esm = traitlets.Unicode().tag(sync=True)
    frame: Any = traitlets.Dict(read_only=True).tag(sync=True)
    _styles: Any = traitlets.List().tag(sync=True)
    _limits: Any = traitlets.Dict(LIMITS).tag(sync=True)
    _has_language: Any = traitlets.Bool().tag(sync=True)  # or under Voilà it takes the browser's
    _kept_as = ""  # under Voilà, the tab's name for its trail
    _session: Session | None = None
    _runner: Runner | None = None
    _is_changing = False

    def __init__(
        self,
        component: Component,
        router: Router | None = None,
        notices: list[Words] | None = None,
        /,
        **traits: Any,
    ) -> None:
        for name in traits:  # ipywidgets lets a typo pass, and `playr=0` would show all hands
            if not self.has_trait(name):
                raise PropheciesError(f"{type(self).__name__} has no argument {quoted(name)}.")
        self._mirrors = [name for name, trait in self.traits().items() if isinstance(trait, Mirror)]
        wished = wishes.of_kernel()
        self._session = Session(component, router, notices)
        self._session.language, self._has_language = wished or ENGLISH, bool(wished)
        with self._locked():
            try:
                with self._changing():  # first, so that a refusal leaves no widget behind
                    for name in [name for name in traits if name in self._mirrors]:
                        setattr(self, name, traits.pop(name))
                super().__init__(_esm=loader(page_script() + web_files("widget.js")), **traits)
            except BaseException:
                self.close()
                raise
        if saving.is_served():  # a question with other words or cards must not get an old answer
            look = self.frame["address"]
            with self._locked(), self._session.guard(), speaking(ENGLISH):  # for any viewer
                look = look or component.frame().body
            look = hashlib.sha256(look.encode()).hexdigest()
            _began[look] += 1
            self._kept_as = f"{look}-{_began[look]}"
            kept = for_the_tab(self._kept_as, "", self._trail(self._session, self.frame["address"]))
            self.set_trait("frame", {**self.frame, "kept_in_cell": kept})
        self.on_msg(self._receive)
        saving.save_boxes_too()

    @property
    def _source(self) -> Any:
        if not self._session:
            raise PropheciesError("This widget is closed.")
        return self._mirrored(self._session)

    def _mirrored(self, session: Session) -> object:
        return session.component

    def _game_runner(self) -> Runner | None:
        game = self._session.component.game if self._session else None
        return runner_of(game) if game else None

    def _locked(self) -> AbstractContextManager[object]:
        runner = self._runner or self._game_runner()
        return runner.table.lock if runner else nullcontext()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Change the component within this. However much changes, one frame is sent, at the end."""
        with self._locked():
            is_inner, self._is_changing = self._is_changing, True
            try:
                yield
            finally:
                self._is_changing = is_inner
            self._show()

    def _receive(self, _: object, message: Packet, buffers: Sequence[bytes]) -> None:
        if not (session := self._session):
            return
        name, kit = message.get("name"), session.component.kit
        if name == "charts" and kit:  # play must not wait for them
            threading.Thread(
                target=lambda: self.send(*charts_reply(kit.stats.chart_module, message)),
                daemon=True,
            ).start()
        elif name == "file":
            session.collect(message, buffers)
        else:
            with self._changing():
                if download := session.act(message):
                    reply = {"name": "download", "file": download.name, "to": message.get("from")}
                    self.send(reply, [download.content])
                with session.guard():  # a user's observer may fail
                    self._mirror()

    def _trail(self, session: Session, address: str) -> Sequence[Action]:
        return session.component.trail() or ()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """`jslink` sets `step` in the browser. If it is refused, the browser gets the old one."""
        with self._changing():
            if self._session and "step" in sync_data and "step" in self._mirrors:
                with self._session.guard():
                    self._source.step = sync_data["step"]
                sync_data = sync_data | {"step": self._source.step}
            super().set_state(sync_data)

    def _follow(self) -> None:
        """Be told of each change to the game on show."""
        if (runner := self._game_runner()) is not self._runner:
            if self._runner:
                self._runner.watchers.remove(self._catch_up)
            if runner:
                runner.watchers.append(self._catch_up)
            self._runner = runner

    def _catch_up(self) -> None:
        if self._session:
            self._session.component.follow()
            self._show()

    def _show(self) -> None:
        with self._locked():
            if (session := self._session) and not self._is_changing:
                self._follow()
                frame = session.frame()
                if self._kept_as:
                    trail = self._trail(session, frame["address"])
                    frame["kept_in_cell"] = for_the_tab(self._kept_as, "", trail)
                styles = page_css(), web_files("widgets.css"), session.component.css()
                self._styles = [shared(css) for css in styles if css]
                self.set_trait("frame", frame)
            self._mirror()

    def _mirror(self) -> None:
        # Held, so that an observer of one trait finds the others up to date.
        with self.hold_trait_notifications():
            for name in self._mirrors if self._session else ():
                self.set_trait(name, getattr(self._source, name))

    def notify_change(self, change: Any) -> None:
        if self._session:  # observers expect a game, and a closed widget has none
            super().notify_change(change)

    def close(self) -> None:
        with self._locked():
            self._session = None
            self._follow()
            if self.has_trait("game"):
                self.set_trait("game", None)
        super().close()

    def __repr__(self) -> str:
        if not self._session:
            return "A closed widget."
        return f"{self._session.component.about()}\nRun this cell to use it."

    def _lesson_parts(self) -> list[stored.Part]:
        """Say what a class is to show in this widget's place."""
        return [{"kind": "live", "name": type(self).__name__}]

    def _for_saving(self) -> saving.Still | None:
        if not self._session:
            return None
        with self._session.speaking():
            return self._still(self._session.component)

    def _still(self, shown: Component) -> saving.Still:
        return saving.Still(str(shown.about()), shown.picture(), self._lesson_parts())

    def _repr_mimebundle_(self, **more: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**more) or ({}, {})
        return data | saving.bundle(self), metadata
