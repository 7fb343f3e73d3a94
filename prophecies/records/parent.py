"""A child process that ends when its parent does, even if the parent is killed."""

import os
import time
from contextlib import suppress
from threading import Thread


def end_with(parent: int) -> None:
    import psutil

    def watch() -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(parent)
            while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
