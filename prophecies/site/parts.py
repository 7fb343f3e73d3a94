"""What a browser loads, as named parts. Each is gzipped here, so that no host has to do it.

Python's sources go as bytecode, which more than halves the time to start. Only Pyodide's own
Python can write that, so Node runs it here. The same inputs give the same bytes.
"""

import gzip
import hashlib
import io
import json
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from prophecies.core.errors import PropheciesError
from prophecies.core.languages import ENGLISH, names
from prophecies.records.disk import write_bytes
from prophecies.site import runtime

Files: TypeAlias = Mapping[str, bytes]

LIBRARIES = (
    *("platformdirs", "voluptuous", "webencodings"),
    *("markdown-it-py", "mdurl", "latex2mathml"),
)
WORKBOOK_LIBRARIES = ("openpyxl", "et_xmlfile", "defusedxml", "xlrd")
COACH = ("*/coach/kernel/*", "*/coach/weights/*")
LANGUAGE = "language-{code}.zip"
PUZZLES = ("*/coach/puzzles/*",)

_OF_A_LANGUAGE = "prophecies/languages/{code}/*"
_PACKAGE = Path(__file__).parents[1]
_COMPILER = _PACKAGE / "site/web/compiling.mjs", _PACKAGE / "site/compiling.py"
_NOT_FOR_A_BROWSER = (
    *(f"prophecies/{name}/*" for name in ("_bundled", "server", "live", "widgets", "lab")),
    *("prophecies/cli.py", "prophecies/rl.py", "prophecies/__main__.py"),
    *("prophecies/site/web/*", "prophecies/site/notices/*", "*/__pycache__/*", "*/.*"),
    *("prophecies/languages/*.po", "prophecies/languages/*.md"),
)
UNUSED_IN_PYTHON = (
    *("_pyrepl/*", "unittest/*", "multiprocessing/*", "xmlrpc/*", "wsgiref/*", "dbm/*"),
    *("http/server.py", "http/cookie*"),  # latex2mathml imports http.client, by way of xml.sax
    *("pdb.py", "bdb.py", "doctest.py", "pydoc*", "*[Pp]rofile.py", "pstats.py", "trace.py"),
    *("_pyio.py", "_pydatetime.py", "pickletools.py", "optparse.py", "mailbox.py", "plistlib.py"),
    *("imaplib.py", "smtplib.py", "poplib.py", "ftplib.py", "socketserver.py"),
    *("argparse.py", "modulefinder.py", "tracemalloc.py", "wave.py", "sqlite3/*"),
)
_UNUSED_IN_NUMPY = (
    *(f"numpy/{name}/*" for name in ("f2py", "random", "fft", "testing", "polynomial", "ma")),
    *("*/tests/*", "*_tests.*", "*/include/*", "*.pyi", "*.pxd", "*.a", "*.dist-info/*"),
)


def matching(files: Files, *patterns: str) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if _matches(name, *patterns)}


def without(files: Files, *patterns: str) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if not _matches(name, *patterns)}


def _matches(name: str, *patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def package_files() -> Files:
    paths = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in _PACKAGE.rglob("*")}
    wanted = (name for name in paths if not _matches(name, *_NOT_FOR_A_BROWSER))
    return {name: paths[name].read_bytes() for name in wanted if paths[name].is_file()}


def library_files(*libraries: str) -> Files:
    """These are pure Python, so the installed copies serve."""
    files = (file for name in libraries for file in distribution(name).files or ())
    unused = ("../*", "*.dist-info/*", "*__pycache__/*", "*/tests/*", "*.pyi")
    # A library may read its own version from its METADATA, as latex2mathml does.
    used = (f for f in files if f.name == "METADATA" or not _matches(f.as_posix(), *unused))
    return {file.as_posix(): file.read_binary() for file in used}


def numpy_files() -> Files:
    return without(unzipped(runtime.numpy_wheel().read_bytes()), *_UNUSED_IN_NUMPY)


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """Only store them, since gzip does better on all at once."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as opened:
        for name in sorted(files):
            opened.writestr(zipfile.ZipInfo(name), files[name])
    return archive.getvalue()


def packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def python_parts(**code: Files) -> dict[str, bytes]:
    """Return Python and the package, less its coach, puzzles and languages, and more code."""
    pyodide = runtime.pyodide_files()
    lock = {**json.loads(pyodide["pyodide-lock.json"]), "packages": {}}
    code = {
        "python_stdlib": without(unzipped(pyodide["python_stdlib.zip"]), *UNUSED_IN_PYTHON),
        "libraries": library_files(*LIBRARIES),
        "prophecies": without(package_files(), *COACH, *PUZZLES, _OF_A_LANGUAGE.format(code="*")),
        **code,
    }
    plain = {**without(pyodide, "*.zip"), "pyodide-lock.json": json.dumps(lock).encode()}
    sources = {**plain, **{f"{name}.zip": zipped(files) for name, files in code.items()}}
    paths = {name: _cached_as(name, data) for name, data in sources.items()}
    parts = {name: path.read_bytes() for name, path in paths.items() if path.exists()}
    missing = without(sources, *parts)
    for name, data in {**missing, **_compiled(matching(missing, "*.zip"), pyodide)}.items():
        for stale in runtime.folder().glob(f"{name}-*.gz"):
            stale.unlink(missing_ok=True)
        write_bytes(paths[name], parts.setdefault(name, packed(data)))
    return dict(sorted(parts.items()))


def language_parts(more: Callable[[str], Files] = lambda code: {}) -> Files:
    """Give each language a part with its folder and `more`, which is loaded once it is spoken."""
    package = package_files()
    return {
        LANGUAGE.format(code=code): packed(
            zipped({**matching(package, _OF_A_LANGUAGE.format(code=code)), **more(code)})
        )
        for code in names()
        if code != ENGLISH
    }


def _cached_as(name: str, source: bytes) -> Path:
    recipe = runtime.PYODIDE.encode() + b"".join(path.read_bytes() for path in _COMPILER)
    return runtime.folder() / f"{name}-{hashlib.sha256(recipe + source).hexdigest()[:16]}.gz"


def _compiled(archives: Files, pyodide: Files) -> Files:
    if not archives:
        return {}
    with TemporaryDirectory() as scratch:
        (work := Path(scratch, "archives")).mkdir()
        for folder, files in ((work.parent, pyodide), (work, archives)):
            for name, data in files.items():
                (folder / name).write_bytes(data)
        command = [runtime.node(), *map(str, _COMPILER)]
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
        if done.returncode:
            raise PropheciesError(
                f"{done.stderr[-600:]}\nNode could not run Python. It must be version 18 or newer."
            )
        return {name: (work / name).read_bytes() for name in archives}
