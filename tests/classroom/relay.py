"""A bad Wi-Fi network between a browser and a server, all on loopback."""

import asyncio
import threading
import time
from contextlib import suppress


class Relay:
    """All connections share one rate each way, and every byte is delayed."""

    def __init__(self, port, rate, delay):
        self.rate, self.delay, self._to = rate, delay, int(port)
        self.requests = []  # the first line of each
        self.received = 0  # bytes, by the browser
        self._is_down = False
        self._free_at = {True: 0, False: 0}
        self._open = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._wait(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.root = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"

    def _wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def asked(self, words):
        return sum(words in line for line in self.requests)

    def set_down(self, is_down):
        """While it is down, requests are noted and cut off."""

        async def change():
            self._is_down = is_down
            for writer in self._open if is_down else ():
                writer.close()

        self._wait(change())

    async def _connect(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to)
            self._open |= {writer, far_writer}
            await asyncio.gather(
                self._carry(reader, far_writer, False), self._carry(far_reader, writer, True)
            )

    async def _carry(self, reader, writer, to_browser):
        with suppress(OSError):
            while data := await reader.read(1500):
                if to_browser:
                    self.received += len(data)
                elif data.startswith((b"GET /", b"POST /")):
                    self.requests.append(data.partition(b"\r")[0].decode())
                if self._is_down:
                    break
                free_at = max(self._free_at[to_browser], time.monotonic()) + len(data) / self.rate
                self._free_at[to_browser] = free_at
                await asyncio.sleep(free_at - time.monotonic())
                self._loop.call_later(self.delay, self._deliver, writer, data)
        await asyncio.sleep(self.delay + 0.01)
        writer.close()

    @staticmethod
    def _deliver(writer, data):
        if not writer.is_closing():
            writer.write(data)

    def close(self):
        async def stop():
            self._server.close()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        self.set_down(True)
        self._wait(stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
