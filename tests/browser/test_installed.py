"""Outside the checkout: from a wheel, from a git URL, and in JupyterLab."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.notebooks import has_run
from tests.harness import Server, until

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(target, folder):
    """Return the Python and the packages of a new environment, which borrows our dependencies."""
    venv.create(folder)
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    own = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=folder)
    Path(own.strip(), "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", *flags, "--no-compile", target, cwd=folder)
    return python, Path(own.strip())


def files_in(folder):
    found = {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    assert found
    return found


def test_a_wheel_and_git_install_one_copy_which_serves_its_samples(visit, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    tree = tmp_path / "tree"
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "dist"))
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*who, "commit", "-m", "test")):
        run("git", *command, cwd=tree)
    run(sys.executable, "-m", "build", "--no-isolation", cwd=tree)  # by way of the sdist
    (wheel,) = (tree / "dist").glob("*.whl")
    python, packages = installed(wheel, tmp_path / "wheel")
    other, from_git = installed(f"git+{tree.as_uri()}", tmp_path / "git")
    tree.rename(tmp_path / "gone")
    assert files_in(packages / "prophecies") == files_in(from_git / "prophecies")
    assert files_in(tmp_path / "wheel" / "share") == files_in(tmp_path / "git" / "share")
    assert "serve" in run(other.with_name("prophecies"), "--help", cwd=tmp_path)
    assert str(packages) in run(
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
    def opened(name):
        """Open a notebook from the file browser, run its cell, and return its panel."""
        you.page.locator(".jp-DirListing-item", has_text=re.compile(f"^{name}")).dblclick()
        panel = you.page.locator(".jp-NotebookPanel", has_text=f"prophecies.{name}()")
        panel.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()

        def ran():
            """JupyterLab can drop a key press, or a run, while it is still starting."""
            panel.locator(".jp-CodeCell .cm-content").first.click()
            you.page.keyboard.press("Control+Enter")
            return has_run(panel, ".pp-page[data-serial]")

        until(ran, 90)
        return panel

    with Server(
        "lab", str(tmp_path / "mine"), "--port", "0", "--no-browser", home=tmp_path
    ) as server:
        you = visit(server.url, 1400, 1000)
        panel = opened("play")
        you.button("Start")
        you.pick("cube:1")
        you.key(*"122334", "s")  # keys reach the table, not JupyterLab's shortcuts
        you.page.wait_for_selector(".legal")
        expect(panel.locator(".pp-chart svg")).to_have_count(1)
        panel = opened("replay")
        panel.get_by_text("The later nine").click()
        expect(panel.locator(".pp-chart svg")).to_have_count(3)
        you.leave()
