import pytest

from tests.browser.host import hosted
from tests.browser.visitor import Visitor
from tests.harness import Server, chromium


@pytest.fixture(scope="package")
def browser():
    """A worker runs this folder's files in a row, so they can share one."""
    with chromium() as started:
        yield started


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    with Server("serve", "--port", "0", "--no-browser", home=home) as started:
        yield started


@pytest.fixture
def host(home, caplog):
    """The same pages as `server`, with no kernel. An error that Python only logs fails the test."""
    with hosted() as started:
        yield started
    logged = caplog.get_records("call")
    assert [caplog.handler.format(entry) for entry in logged if entry.exc_info] == []


@pytest.fixture
def visit(browser, tmp_path_factory):
    """Open pages. Any script error, or any request to another host, fails the test."""
    visitors = []

    def open_page(url, width=1280, height=720):
        visitors.append(Visitor(browser, url, width, height))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.leave()
    for kept in tmp_path_factory.getbasetemp().glob("served*/*.json"):
        kept.unlink(missing_ok=True)  # or one test's coach and progress would last into the next
    assert [fault for visitor in visitors for fault in visitor.faults] == []
