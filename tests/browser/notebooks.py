"""Notebooks written for a test, and running them in JupyterLab."""

import re
import shutil
import time
import tomllib
from contextlib import suppress
from pathlib import Path

import nbformat
from playwright.sync_api import TimeoutError

from tests.harness import until


def write(path, *cells):
    """A text that begins with # is Markdown."""
    new = {True: nbformat.v4.new_markdown_cell, False: nbformat.v4.new_code_cell}
    made = [new[cell.startswith("#")](cell) if isinstance(cell, str) else cell for cell in cells]
    book = nbformat.v4.new_notebook(cells=made)
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(book, path)
    return path


def install_template(prefix):
    """Do as pip does, since an editable install keeps the template that it began with."""
    root = Path(__file__).parents[2]
    settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    for source, target in settings["tool"]["hatch"]["build"]["targets"]["wheel"][
        "shared-data"
    ].items():
        (prefix / target).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (root / source).is_dir() else shutil.copy)(
            root / source, prefix / target
        )


def has_run(notebook, last):
    """Wait for `last`. A run that was dropped leaves every prompt empty, and is not waited for."""
    prompts = notebook.locator(".jp-CodeCell .jp-InputPrompt", has_text=re.compile(r"[*\d]"))
    deadline = time.monotonic() + 45
    while not notebook.locator(last).count():
        try:
            prompts.first.wait_for(state="attached", timeout=2000)
        except TimeoutError:
            return False
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def run_in_lab(visit, server, name, last=".pp-page[data-serial]", width=1400, height=1000):
    """Open a notebook, and run all of it. `last` shows that it has run."""
    address = server.url.replace("/lab?", f"/lab/workspaces/{name}/tree/{name}.ipynb?")
    you = visit(address, width, height)
    you.page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")

    def ran():
        """JupyterLab can drop a click, or a run, while it is still starting."""
        with suppress(TimeoutError):
            you.page.get_by_role("menuitem", name="Run", exact=True).click(timeout=5000)
            you.page.locator(".lm-Menu [data-command='runmenu:run-all']").click(timeout=5000)
            return has_run(you.page, last)
        return None

    until(ran, 150)
    return you
