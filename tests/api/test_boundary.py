"""Playing a game loads the engine alone. Each case needs a fresh process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import prophecies

PLAY = """
import json, sys
before = set(sys.modules)
import prophecies, random
game, rng = prophecies.new_game(**json.loads(sys.argv[1]), seed=1), random.Random(1)
while not game.finished and game.steps < 500:
    game.play(rng.choice(game.moves()))
game.copy()
print(json.dumps({
    name: getattr(module, "__file__", None)
    for name, module in sys.modules.items() if name not in before
}))
"""
ENGINE = {"api", "catalog", "core", "games", "kit", "records", "tables"}


@pytest.mark.parametrize(
    ("arguments", "most_lines"),
    [
        ({"players": 4}, 3_500),
        ({"players": 4, "bots": {"East": "easy", "South": "random"}}, 3_500),
        ({"players": 2, "game": "biblical", "bots": {"East": "expert"}}, 4_000),
        ({"players": 3, "game": "adventure", "bots": {"East": "expert"}}, 5_000),
    ],
)
def test_playing_loads_little_and_only_the_standard_library(arguments, most_lines):
    command = [sys.executable, "-c", PLAY, json.dumps(arguments)]
    root = Path(prophecies.__file__).parents[1]
    loaded = json.loads(subprocess.check_output(command, cwd=root))
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"prophecies"}
    ours = {name: Path(file) for name, file in loaded.items() if name.startswith("prophecies.")}
    assert {name.split(".")[1] for name in ours} <= ENGINE
    assert sum(file.read_bytes().count(b"\n") for file in ours.values()) < most_lines


def test_the_names_that_load_later_are_listed_and_a_typo_is_refused():
    assert set(prophecies.__all__) <= set(dir(prophecies))
    assert all(getattr(prophecies, name).__name__ == name for name in prophecies.__all__)
    with pytest.raises(AttributeError, match="lod"):
        prophecies.lod("night.json")
