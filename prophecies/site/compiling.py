"""Pyodide runs this under Node. It turns the sources in each archive into bytecode."""

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

_HEADER = MAGIC_NUMBER + bytes(12)  # no source is there to compare a time or a size with
_READ_THEIR_DOCSTRINGS = ("pyodide/", "_pyodide/")


def compile_archive(path: Path) -> None:
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            if name.endswith(".py"):
                is_whole = name.startswith(("prophecies/", *_READ_THEIR_DOCSTRINGS))
                code = compile(data, name, "exec", dont_inherit=True, optimize=0 if is_whole else 2)
                name, data = f"{name}c", _HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data)


if __name__ == "__main__":
    for found in sorted(Path("/archives").iterdir()):
        compile_archive(found)
