import pytest


@pytest.fixture(scope="session")
def browser():
    """Playwright can be started only once in a process."""
    from tests.harness import chromium

    with chromium() as started:
        yield started
