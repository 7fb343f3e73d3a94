"""JupyterLab on the user's own copies of the notebooks."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from prophecies import bundled
from prophecies.core.errors import PropheciesError
from prophecies.lessons.library import bundled_lessons


def copy_notebooks(folder: Path) -> list[str]:
    """Copy the notebooks that the folder lacks, and return their names."""
    copied = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lessons").mkdir(exist_ok=True)
        for notebook in [*sorted(bundled.NOTEBOOKS.glob("*.ipynb")), *bundled_lessons()]:
            name = notebook.relative_to(bundled.NOTEBOOKS)
            with suppress(FileExistsError), (folder / name).open("xb") as copy:
                copy.write(notebook.read_bytes())
                copied.append(name.as_posix())
    except OSError as error:
        raise PropheciesError(
            f"The notebooks cannot be copied to {folder}: {error.strerror}."
        ) from None
    return copied


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """This plugin asks whether to fetch news even when there is none, over the notebook."""
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page["disabledExtensions"], news]}


def run(folder: Path, port: int | None, open_browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    copied = copy_notebooks(folder)
    print(
        f"Copied {len(copied)} notebooks to {folder}. Any that were there are unchanged.",
        flush=True,
    )
    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",  # as in a container; the token still guards it
        "--MappingKernelManager.transport_encryption=auto",  # or any account could listen in
        f"--ServerApp.open_browser={open_browser}",
        f"--LabApp.open_browser={open_browser}",
        # These three would each call an outside host.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if port is not None:
        arguments += [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]
    server = LabApp.initialize_server(arguments)
    server.web_app.settings["page_config_hook"] = _without_news
    server.start()
