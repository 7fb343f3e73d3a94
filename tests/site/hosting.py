"""A static host that knows nothing of the site, and compresses nothing."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Files(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        target.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """The host has a `url`, and `sent` lists each answer's path and size."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
        host.url, host.sent = f"http://127.0.0.1:{host.server_port}/", []
        host.handle_error = lambda *_: None  # a page that is left hangs up
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
