"""Run the tutorials, the lessons, play.ipynb and replay.ipynb, and save them with their outputs.

python -m scripts.run_lessons [NOTEBOOK ...]
python -m scripts.run_lessons notebooks/tutorial.*.ipynb    # only the translations
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from prophecies import bundled
from prophecies.core import wishes
from prophecies.lessons.library import bundled_lessons
from prophecies.lessons.markup import image
from prophecies.lessons.stored import WIDGET


def run(path: Path) -> None:
    book, is_translation = nbformat.read(path, as_version=4), len(path.suffixes) > 1
    NotebookClient(book, store_widget_state=False, record_timing=False).execute()
    for cell in book.cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            # With this key, JupyterLab would show only text until the cell is run.
            data.pop(WIDGET, None)
            if picture := data.get("image/svg+xml"):
                # It shows no SVG output of a notebook that it does not trust yet, but an <img>.
                data["text/html"] = str(image("image/svg+xml", picture))
                if is_translation:  # only nbval needs the original, and it skips these
                    del data["image/svg+xml"]
    nbformat.write(book, path)
    print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    pages = [bundled.NOTEBOOKS / "play.ipynb", bundled.NOTEBOOKS / "replay.ipynb"]
    every = [*sorted(bundled.NOTEBOOKS.glob("tutorial*.ipynb")), *pages, *bundled_lessons()]
    with TemporaryDirectory() as empty:
        os.environ["PROPHECIES_HOME"] = empty  # or the Play page would picture your own game
        os.environ.pop(wishes.VARIABLE, None)  # a translation sets its own
        for notebook in list(map(Path, sys.argv[1:])) or every:
            run(notebook)
