"""Claims of docs/architecture.md that the import check cannot see."""

import re
from dataclasses import fields
from pathlib import Path

import jedi
import pytest

import prophecies
from prophecies import catalog
from prophecies.kit import Kit

PACKAGE = Path(prophecies.__file__).parent


def holding(pattern):
    paths = (p for p in PACKAGE.rglob("*.py") if re.search(pattern, p.read_text("utf-8")))
    return sorted(path.relative_to(PACKAGE).as_posix() for path in paths)


def test_the_store_owns_all_sql():
    owners = ["live/model/schema.py", "live/model/store.py"]
    assert holding(r"\b(SELECT|INSERT|UPDATE|DELETE) \S+ ") == owners


def test_only_the_picker_turns_picks_into_moves():
    assert holding(r"board\.choose\(") == ["tables/picker.py"]


def test_the_manual_names_every_field_of_the_kit():
    manual = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")
    kit = catalog.kit_for("seven")
    parts = (kit.engine, kit.board, kit.bots, kit.stats, kit.tutorial, kit.coach, kit.sheet)
    names = [*Kit.__annotations__, *(field.name for part in parts for field in fields(part))]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("prophecies.new_game(4).view().", "legal"),
        ("prophecies.new_game(4).view().hand[0].", "suit"),
        ("def play(view: prophecies.View):\n    for card in view.legal:\n        card.", "number"),
    ],
)
def test_an_editor_completes_views_and_cards(code, name):
    script = jedi.Script(f"import prophecies\n{code}", project=jedi.Project(PACKAGE.parent))
    assert name in [completion.name for completion in script.complete()]
