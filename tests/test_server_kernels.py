"""Who may start a kernel, how many run, and a kernel's socket."""

import json
import re
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.classroom.phone import request
from tests.harness import Server

WITH_TWO_KERNELS = (
    "import mimetypes; mimetypes.add_type('text/plain', '.js'); "  # as Windows' registry may say
    "import runpy; from prophecies.server.kernels import KernelPage; KernelPage.max_kernels = 2; "
    "runpy.run_module('prophecies', run_name='__main__')"
)
FROM_ELSEWHERE = (
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
    {"Referer": "http://127.0.0.1:1/"},
    {"Origin": "null"},
)


def serving(home, *notebook):
    command = (sys.executable, "-c", WITH_TWO_KERNELS)
    return Server("serve", *notebook, "--port", "0", "--no-browser", home=home, command=command)


def assert_guarded(server, paths):
    """Return a page that did start."""
    for path in paths:
        for headers in FROM_ELSEWHERE:
            refused = request(server.port, path, cookie=server.cookie, **headers)
            assert (refused.status, f'href="{path}"' in refused.text) == (403, True)
    assert server.kernels() == []
    own = {"Sec-Fetch-Site": "same-origin", "cookie": server.cookie}
    with ThreadPoolExecutor(6) as pool:
        loads = list(pool.map(lambda path: request(server.port, path, **own), (paths * 6)[:6]))
    assert sorted(load.status for load in loads) == [200] * 2 + [503] * 4
    assert len(server.kernels()) == 2
    return next(load.text for load in loads if load.status == 200)


def test_the_dashboards_start_no_kernel_for_another_site_and_have_a_cap(home):
    with serving(home) as server:
        paths = ["/play?kind=biblical", "/replay", "/learn"]
        scripts = re.findall(r'src="(/[^"]+\.js)', assert_guarded(server, paths))
        replies = [request(server.port, script, cookie=server.cookie) for script in scripts]
        kinds = {reply.getheader("Content-Type") for reply in replies}
        assert kinds == {"text/javascript"}
        for path in ("/voila/render/lab.ipynb", "/voila/tree", "/voila/api/contents"):
            assert request(server.port, path, cookie=server.cookie).status == 404


@pytest.fixture
def notebook(tmp_path):
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Image(value=b'picture')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    return str(tmp_path / "mine.ipynb")


def message(kind, **content):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "version": "5.3"}
    parts = {"header": header, "parent_header": {}, "metadata": {"version": "1.0.0"}}
    return json.dumps({**parts, "channel": "shell", "content": {"comm_id": "all", **content}})


def test_a_notebook_is_guarded_too_and_sends_bytes_without_the_subprotocol(home, notebook):
    with serving(home, notebook) as server:
        kernel = re.search(r'"kernelId": "([\w-]+)"', assert_guarded(server, ["/"]))[1]
        address = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?session_id=test"
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, proxy=None)
        cookie = {"Cookie": server.cookie}
        with connect(address, additional_headers=cookie, proxy=None, open_timeout=60) as socket:
            assert socket.subprotocol is None
            socket.send(message("comm_open", target_name="jupyter.widget.control", data={}))
            socket.send(message("comm_msg", data={"method": "request_states"}))
            while isinstance(reply := socket.recv(20), str):
                pass
        assert deserialize_binary_message(reply)["buffers"] == [b"picture"]
