"""Voilà's kernels and the two handlers that reach them, with the guards that they lack."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from prophecies.core import wishes
from prophecies.core.languages import speaking
from prophecies.core.messages import Message
from prophecies.drawing.html import h
from prophecies.pages.documents import notice_page
from prophecies.server.keys import is_cross_site
from prophecies.server.own_words import TRY_AGAIN
from prophecies.server.viewers import SpokenErrors, choice_of, language_of, remember_choice

START_SECONDS = 180


class PatientKernels(AsyncMappingKernelManager):
    """Jupyter takes a kernel that is slow to start for an idle one, and its page never opens."""

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        kernel: Any = self.get_kernel(kernel_id)
        is_starting = getattr(kernel, "execution_state", None) == "starting"
        if not is_starting or time.time() - kernel.last_activity.timestamp() > START_SECONDS:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


class KernelPage(SpokenErrors, TornadoVoilaHandler):  # type: ignore[misc]
    """A page that starts a kernel, unless another site asked for it or too many run."""

    max_kernels = 20

    def chosen_language(self) -> str:
        """Return the language that the kernel is to speak, whatever its cells set, if any."""
        return choice_of(self.request)

    async def get(self, path: str | None = None) -> None:
        remember_choice(self)
        if chosen := self.chosen_language():
            self.request.query += f"&lang={chosen}"
        with speaking(chosen or wishes.of_author() or language_of(self.request)):
            await super().get(path)  # type: ignore[misc]

    async def get_generator(self, path: str | None = None) -> AsyncIterator[str]:
        if is_cross_site(self.request):
            why = Message("Another site sent you here, so nothing has been started.")
            yield self._refusal(403, Message("Open this page?"), why, Message("Open it"))
            return
        parts = super().get_generator(path)
        # A kernel is listed only once it has started, which it has by the page's first part.
        async with self.settings.setdefault("kernel_turn", asyncio.Lock()):
            if len(self.kernel_manager.list_kernel_ids()) >= self.max_kernels:
                why = Message.counted(
                    "At most {count} page can run. Close another tab, or wait a minute.",
                    "At most {count} can run. Close another tab, or wait a minute.",
                    self.max_kernels,
                )
                first = self._refusal(503, Message("Too many pages are open"), why, TRY_AGAIN)
            else:
                first = await anext(parts, "")
        if first:
            yield first
        if self.get_status() == 200:
            async for part in parts:
                yield part

    def _refusal(self, status: int, title: Message, why: Message, onward: Message) -> str:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        again = h("a.pp-btn.main.big", onward, href=self.request.uri)
        return notice_page(title, h("p", why), h("p", again))


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """After one failure a page comes back without the v1 subprotocol.

    Voilà still reads each binary message as v1, and takes its first bytes for a count of billions.
    """

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if self.selected_subprotocol:
            return super().write_message(message, binary)
        if _is_code(message):  # which Voilà keeps from the browser
            return None
        return KernelWebsocketHandler.write_message(self, message, binary)


def _is_code(message: object) -> bool:
    if not isinstance(message, str) or '"execute_input"' not in message:
        return False
    return bool(json.loads(message)["header"]["msg_type"] == "execute_input")
