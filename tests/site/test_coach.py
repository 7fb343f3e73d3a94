"""The coach as a site ships it, in Pyodide under Node."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest

from prophecies.games.seven.coach.kernel import wasm
from prophecies.site import runtime
from scripts.build_wasm import source_digest
from tests.site.coach_answers import answers


@pytest.fixture(scope="module")
def in_pyodide(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    for part in (built.folder / "parts").iterdir():
        (folder / part.name.rpartition("-")[0]).write_bytes(gzip.decompress(part.read_bytes()))
    asked = ("tests.site.coach_answers:answers", "tests.site.coach_limits:refusals")
    command = [runtime.node(), Path(__file__).with_name("in_pyodide.mjs"), *asked]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def test_the_kernel_was_built_from_this_source():
    is_fresh = source_digest().encode() in wasm.BINARY.read_bytes()
    assert is_fresh, "The kernel's source has changed. Run: python -m scripts.build_wasm"


def test_it_answers_as_numba_does(in_pyodide):
    there, here = in_pyodide[0], answers()
    assert there.keys() == here.keys() and len(here) > 40
    assert [question for question in here if there[question] != here[question]] == []


def test_what_does_not_fit_is_a_clean_error_that_changes_nothing(in_pyodide):
    assert in_pyodide[1] == {
        "arguments too large": "MemoryError",
        "no room for its own arrays": "MemoryError",
        "an index outside its memory": "RuntimeError",
        "NumPy's 32-bit default": "TypeError",
        "strided": "TypeError",
        "overlapping": "ValueError",
        "an error of its own": "RuntimeError",
    }
