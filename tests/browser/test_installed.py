"""Outside the checkout: from a wheel, from a git URL, and in JupyterLab."""

import os
import shutil
import site
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError, expect

from tests.harness import Server, until

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_its_notebooks_and_samples(source, visit, tmp_path, monkeypatch):
    tree = tmp_path / "tree"
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "dist"))
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", cwd=tree)  # by way of the sdist
        (target,) = (tree / "dist").glob("*.whl")
    else:
        who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for command in (("init",), ("add", "."), (*who, "commit", "-m", "test")):
            run("git", *command, cwd=tree)
        target = f"git+{tree.as_uri()}"
    # A new environment that borrows this one's dependencies, so that no network is needed.
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    own = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=tmp_path)
    Path(own.strip(), "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", *flags, target, cwd=tmp_path)
    tree.rename(tmp_path / "gone")
    assert own.strip() in run(
        python, "-c", "import prophecies; print(prophecies.__file__)", cwd=tmp_path
    )
    command = [python.with_name("prophecies")]
    with Server(
        "serve", "--port", "0", "--no-browser", home=tmp_path, command=command, cwd=tmp_path
    ) as server:
        you = visit(server.url + "replay?sample=joint-finish")
        you.sees("North and South place their last cubes")
        expect(you.page.locator(".pp-chart svg")).to_have_count(3)
        you.leave()


def test_the_play_and_replay_notebooks_work_in_jupyterlab(visit, tmp_path):
    def opened(notebook):
        you = visit(
            server.url.replace("/lab?", f"/lab/workspaces/{notebook}/tree/{notebook}.ipynb?"),
            1400,
            1000,
        )
        you.page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")

        def ran():
            """JupyterLab can drop a key press, or a run, while it is still starting."""
            you.page.locator(".jp-CodeCell .cm-content").first.click()
            you.page.keyboard.press("Control+Enter")
            with suppress(TimeoutError):
                return you.page.wait_for_selector(".pp-page[data-serial]", timeout=15_000)
            return None

        until(ran, 90)
        return you

    with Server(
        "lab", str(tmp_path / "mine"), "--port", "0", "--no-browser", home=tmp_path
    ) as server:
        you = opened("play")
        you.button("Start")
        you.pick("cube:1")
        you.key(*"122334", "s")  # keys reach the table, not JupyterLab's shortcuts
        you.page.wait_for_selector(".legal")
        expect(you.page.locator(".pp-chart svg")).to_have_count(1)
        you.leave()
        you = opened("replay")
        you.page.get_by_text("The later nine").click()
        expect(you.page.locator(".pp-chart svg")).to_have_count(3)
        you.leave()
