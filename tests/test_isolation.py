"""The tests keep out of the user's home folder, and leave nothing to luck."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from platformdirs import user_cache_path

import prophecies
from prophecies.api.game import record_of
from prophecies.live.model.store import new_code
from tests import chance

ASK = """
import json, os
from IPython.paths import get_ipython_dir
from jupyter_core import paths
from jupyterlab.commands import get_user_settings_dir, get_workspaces_dir
from prophecies.library.home import Home

print(json.dumps({
    "browsers": os.environ["PLAYWRIGHT_BROWSERS_PATH"],
    "used": [
        os.path.expanduser("~"), str(Home().path), os.environ["PROPHECIES_CACHE"],
        get_ipython_dir(), get_user_settings_dir(), get_workspaces_dir(),
        paths.jupyter_runtime_dir(), *paths.jupyter_config_path(), *paths.jupyter_path(),
    ],
}))
"""
RUN = f"import conftest, subprocess, sys; subprocess.run([sys.executable, '-c', {ASK!r}])"
LEAD_HOME = (
    *("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "IPYTHONDIR"),
    *("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR"),
    *("PROPHECIES_HOME", "PROPHECIES_CACHE"),
)


@pytest.mark.slow
def test_a_child_process_finds_nothing_of_the_users_but_the_browsers(tmp_path, monkeypatch):
    (user := tmp_path / "user").mkdir()
    for name in LEAD_HOME:
        monkeypatch.setenv(name, str(user))
    monkeypatch.delenv("PLAYWRIGHT_BROWSERS_PATH")
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", RUN], cwd=Path(__file__).parents[1])
    )
    assert [path for path in found["used"] if Path(path).is_relative_to(user)] == []
    assert list(user.iterdir()) == []
    assert Path(found["browsers"]).parent == user_cache_path()


def test_what_nobody_seeds_follows_from_the_name_of_the_test():
    def drawn(name, codes_first=0):
        chance.seed(name)
        for _ in range(codes_first):
            new_code()
        games = [record_of(prophecies.new_game(4)) for _ in range(2)]
        assert games[0].id != games[1].id and games[0].events != games[1].events
        return games, new_code()

    assert drawn("one") == drawn("one") != drawn("another")
    assert drawn("one", codes_first=1)[0] == drawn("one")[0]
